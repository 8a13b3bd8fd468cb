"""Results as CSV, Parquet and workbook files on the disk."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, write_file
from reglesdor.files.overwriting import write_together
from reglesdor.files.writer import csv_bytes
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.dataframes import file_rows
from reglesdor.results.schema import FILE_TABLES

if TYPE_CHECKING:
    import pandas as pd

    from reglesdor.results.result_set import Results


def exported(results: Results) -> dict[str, pd.DataFrame]:
    # Most exports have neither, and the first release would list their empty files as strays.
    frames = results.tables | {"withdrawn": results.withdrawn}
    return {name: frame for name, frame in frames.items() if len(frame) or name not in ("notes", "withdrawn")}


def _csv(name: str, frame: pd.DataFrame) -> bytes:
    table = FILE_TABLES[name]
    codes = [column.name for column in table.columns if column.base in ("id", "instant", "category")]
    return csv_bytes(table.names, file_rows(table, frame), verbatim=codes)


def zip_bytes(results: Results) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, frame in exported(results).items():
            archive.writestr(f"{name}.csv", _csv(name, frame))
    return content.getvalue()


def write_csv(results: Results, folder: StrPath) -> None:
    if Path(folder).suffix.lower() == ".zip":
        write_file(folder, zip_bytes(results))
    else:
        _write_folder(results, folder, "csv", _csv)


def write_parquet(results: Results, folder: StrPath) -> None:
    if not find_spec("pyarrow"):
        raise UserError(_("Le format Parquet demande un module de plus : python -m pip install pyarrow"))
    _write_folder(results, folder, "parquet", lambda _name, frame: frame.to_parquet(index=False))


def _write_folder(
    results: Results, folder: StrPath, suffix: str, content: Callable[[str, pd.DataFrame], bytes]
) -> None:
    frames = exported(results)
    paths = table_paths(results, folder, suffix)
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
    write_together(
        {
            path: partial(content, name, frames[name]) if name in frames else None
            for name, path in paths.items()
        }
    )


def is_exported_table(name: str, data: bytes) -> bool:
    """A table has no place for a seal. CSV names its columns on its first line, and Parquet at its end."""
    table = FILE_TABLES[name]
    heading = data[-100_000:] if data.startswith(b"PAR1") else data[:2000].partition(b"\n")[0]
    return all(column.encode() in heading for column in table.names if column not in table.defaults)


def table_paths(results: Results, folder: StrPath, suffix: str) -> dict[str, Path]:
    """The files to write, and any that only the earlier export had, which goes with it."""
    paths, names = {name: Path(folder, f"{name}.{suffix}") for name in FILE_TABLES}, exported(results)

    def left_over(name: str) -> bool:
        try:
            return is_exported_table(name, read_file(paths[name], 100 * MB))
        except UserError:
            return False

    return {name: path for name, path in paths.items() if name in names or left_over(name)}
