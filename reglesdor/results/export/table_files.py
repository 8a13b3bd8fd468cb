"""Results as files."""

from __future__ import annotations

import csv
import io
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reglesdor.errors import UserError
from reglesdor.files.cell_values import guard
from reglesdor.files.disk import write_file
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.dataframes import file_rows
from reglesdor.results.schema import TABLES

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

_CSV_SPELLINGS: dict[str, Callable[[Any], object]] = {
    "text": guard,
    "float": lambda number: repr(float(number)).removesuffix(".0").replace(".", ","),
    "bool": lambda value: "TRUE" if value else "FALSE",
    "date": lambda day: day.date(),
}


def csv_bytes(results: Results, name: str) -> bytes:
    table, content = TABLES[name], io.BytesIO()
    spellings = [_CSV_SPELLINGS.get(column.base) for column in table.columns]
    with io.TextIOWrapper(content, encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text, delimiter=";")
        writer.writerow(table.names)
        writer.writerows(
            [spell(v) if spell and v is not None else v for spell, v in zip(spellings, row, strict=True)]
            for row in file_rows(name, results.tables[name])
        )
        text.flush()
        return content.getvalue()


def zip_bytes(results: Results) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in TABLES:
            archive.writestr(f"{name}.csv", csv_bytes(results, name))
    return content.getvalue()


def write_excel(results: Results, path: StrPath) -> None:
    from reglesdor.results.export.workbook import workbook_bytes

    write_file(path, workbook_bytes(results))


def write_csv(results: Results, folder: StrPath) -> None:
    if Path(folder).suffix.lower() == ".zip":
        write_file(folder, zip_bytes(results))
    else:
        _write_folder(folder, "csv", lambda name: csv_bytes(results, name))


def write_parquet(results: Results, folder: StrPath) -> None:
    if not find_spec("pyarrow"):
        raise UserError(_("Le format Parquet demande un module de plus : python -m pip install pyarrow"))
    _write_folder(folder, "parquet", lambda name: results.tables[name].to_parquet(index=False))


def _write_folder(folder: StrPath, suffix: str, content: Callable[[str], bytes]) -> None:
    paths = {name: Path(folder, f"{name}.{suffix}") for name in TABLES}
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        # Find a file that Excel has locked before any other is replaced.
        for path in filter(Path.exists, paths.values()):
            path.open("r+b").close()
    except OSError as error:
        message = _(
            "Impossible d’écrire {path}. Fermez ce fichier s’il est ouvert dans Excel, "
            "ou choisissez un autre dossier. Rien n’a été modifié."
        )
        raise UserError(message.format(path=error.filename)) from error
    for name, path in paths.items():
        write_file(path, content(name))
