"""What the dashboard runs in a subprocess. Importing this module loads no pandas."""

from collections.abc import Sequence

from reglesdor.errors import UserError
from reglesdor.paths import StrPath
from reglesdor.store import Store


def export_bytes(folder: StrPath, session_ids: Sequence[str] | None, kind: str) -> bytes:
    """These games, or all, as a workbook ("xlsx") or as a zip of CSV files ("csv")."""
    from reglesdor.results.tables import Results
    from reglesdor.results.workbook import workbook_bytes
    from reglesdor.results.writing import zip_bytes

    with Store(folder, read_only=True) as store:
        results = Results.from_store(store, session_ids)
    if results.sessions.empty and len(results.problems):
        raise UserError(results.problems["reason"].iloc[0])
    return {"xlsx": workbook_bytes, "csv": zip_bytes}[kind](results)
