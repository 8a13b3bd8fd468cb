"""Head office's list of sites: its file in the shared folder, and each laptop's copy."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, remove_file, write_file
from reglesdor.files.problems import Problem
from reglesdor.files.table_writer import table_bytes
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.sharing.layout import FORMER_LISTS, SITE_LIST, make_folder
from reglesdor.sharing.site_table import LIMITS, Site, SiteList, read_site_list

__all__ = [
    "LIMITS",
    "Site",
    "SiteList",
    "another_list",
    "find_site_list",
    "keep",
    "kept",
    "load_site_list",
    "put_site_list",
    "read_site_list",
    "site_list_bytes",
    "site_list_names",
    "site_list_paths",
]

_SUFFIXES = ("xlsx", "xlsm", "ods", "csv", "xls")  # the last is refused, with the way out
# What follows the name in a copy: « sites (1) », « sites-PC-LYON », « sites.xlsx.xlsx ».
_FILE = re.compile(rf"{SITE_LIST}((?:(?!/)[\W_][^/]*)?)\.({'|'.join(_SUFFIXES)})", re.IGNORECASE)
_COPY = "sites.json"


def load_site_list(path: StrPath) -> SiteList:
    path = Path(path).expanduser()
    return read_site_list(read_file(path, LIMITS.size), path.name)


def site_list_bytes(sites: Iterable[Site], suffix: str) -> bytes:
    return table_bytes(suffix, _("Sites"), [_("Site"), _("Effectif")], sites)


def site_list_names(names: Iterable[str]) -> list[str]:
    """The files that may be the list, the one to read first. Dates play no part: they differ by laptop."""
    found = filter(None, map(_FILE.fullmatch, names))
    ranked = [(len(each[1]), _SUFFIXES.index(each[2].lower()), each[0]) for each in found]
    return [name for *_rank, name in sorted(ranked)]


def site_list_paths(shared: Path) -> list[Path]:
    """OSError if the folder cannot be listed, which is not the same as its having no list."""
    paths = (shared / name for name in site_list_names(path.name for path in shared.iterdir()))
    return [path for path in paths if not path.is_dir()]


def find_site_list(shared: Path) -> Path | None:
    """The one that is read. « Dossier partagé » and the report name the others."""
    return next(iter(site_list_paths(shared)), None)


def put_site_list(shared: Path, sites: Sequence[Site]) -> None:
    """As it was checked, so that every laptop reads it alike, or none. Former lists are kept aside."""
    former, target = site_list_paths(shared), None
    moment = datetime.now().strftime("%Y-%m-%d %Hh%Mm%S")
    for path in former:
        make_folder(shared / FORMER_LISTS)
        write_file(shared / FORMER_LISTS / f"{moment} {path.name}", read_file(path, LIMITS.size))
    if sites:
        name = f"{SITE_LIST}.xlsx"
        # « Sites.xlsx » is that very file on Windows, and another one elsewhere.
        target = next((path for path in former if path.name.lower() == name), shared / name)
        write_file(target, site_list_bytes(sites, ".xlsx"))
    for path in former:
        if path != target:
            remove_file(path)


def another_list(name: str, chosen: str) -> Problem:
    message = _("Cette autre liste des sites n’est pas lue : {name} fait foi. Ne gardez que la bonne.")
    return Problem(name, message.format(name=chosen))


def keep(data_folder: Path, sites: Sequence[Site]) -> None:
    """The laptop's copy, for the days when the shared folder is out of reach."""
    if not sites:
        remove_file(data_folder / _COPY)
    elif list(sites) != kept(data_folder):
        write_file(data_folder / _COPY, json.dumps(list(sites)).encode())


def kept(data_folder: Path) -> list[Site]:
    """Empty if the copy is missing or damaged: the next exchange writes it again."""
    try:
        sites = [Site(*row) for row in json.loads(read_file(data_folder / _COPY, LIMITS.size))]
    except (UserError, ValueError, TypeError):
        return []
    sound = all(isinstance(site, str) and isinstance(count, int | None) for site, count in sites)
    return sites if sound else []
