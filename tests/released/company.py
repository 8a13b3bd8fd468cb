"""The folders and files of format-5/, laid out as the released version left them."""

import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

FILES = Path(__file__).with_name("format-5")
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
GAMES = EXPECTED["games"]  # each session's id, by the label that the README gives it
_DATABASE = "reglesdor.sqlite"
_ROOT = "@ROOT@/"  # stands for the folder that holds them all


@dataclass(frozen=True)
class Company:
    depot: Path
    head_office: Path
    shared: Path
    names: Path
    exports: Path
    saved: Path  # the depot's « Sauvegarder » file


def lay_out(root: Path) -> Company:
    """`root` must not exist yet."""
    shutil.copytree(FILES, root, ignore=shutil.ignore_patterns("expected.json"))
    names = "depot", "head-office", "shared", "names", "exports", "depot.reglesdor-sauvegarde"
    company = Company(*(root / name for name in names))
    for laptop in (company.depot, company.head_office):
        for dump in list(laptop.glob("database*.sql")):
            _load_dump(dump, root)
        for path in (laptop / "sync").glob("*.json"):
            path.write_text(_with_root(path.read_text(encoding="utf-8"), root), encoding="utf-8")
        _date_deposits(laptop / "sync" / "results.json", company.shared / "resultats")
        _date_deposits(laptop / "sync" / "names.json", company.names)
    _move_saved_folders(company.saved, root)
    return company


def _with_root(json_text: str, root: Path) -> str:
    return json_text.replace(_ROOT, json.dumps(f"{root}{os.sep}").strip('"'))


def _load_dump(dump: Path, root: Path) -> None:
    database = dump.with_name(dump.stem.replace("database", _DATABASE))
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    dump.unlink()
    _move_folders(database, root)


def _move_folders(database: Path, root: Path) -> None:
    with closing(sqlite3.connect(database)) as connection, connection:
        sql = "UPDATE settings SET value = replace(value, ?, ?)"
        connection.execute(sql, (_ROOT, _with_root(_ROOT, root)))


def _date_deposits(ledger: Path, folder: Path) -> None:
    """The ledger knows its files by their dates, which git does not keep."""
    for deposit in json.loads(ledger.read_text(encoding="utf-8"))["deposits"]:
        if deposit["path"]:
            os.utime(folder / deposit["path"], ns=(deposit["modified"], deposit["modified"]))


def _move_saved_folders(saved: Path, root: Path) -> None:
    with zipfile.ZipFile(saved) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    database = root / _DATABASE
    database.write_bytes(members[_DATABASE])
    _move_folders(database, root)
    members[_DATABASE] = database.read_bytes()
    database.unlink()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
