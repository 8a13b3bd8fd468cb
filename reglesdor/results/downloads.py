"""What the dashboard runs in a subprocess. Importing this module loads no pandas."""

from collections.abc import Sequence

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.sites import site_key
from reglesdor.store import Setting, Store
from reglesdor.text import tidy

TIP_GAMES = 200


def export_bytes(folder: StrPath, session_ids: Sequence[str] | None, kind: str) -> bytes:
    """These games, or all, as a workbook ("xlsx") or as a zip of CSV files ("csv")."""
    from reglesdor.results.export.table_files import zip_bytes
    from reglesdor.results.export.workbook import workbook_bytes
    from reglesdor.results.result_set import Results

    with Store(folder, read_only=True) as store:
        results = Results.from_store(store, session_ids)
    if results.sessions.empty and len(results.problems):
        raise UserError(results.problems["reason"].iloc[0])
    return {"xlsx": workbook_bytes, "csv": zip_bytes}[kind](results)


def site_tip(folder: StrPath, site: str, pack_id: str) -> list[str]:
    """Which rules this site tends to miss, from its latest games here. Never empty."""
    from reglesdor.results.report import advice
    from reglesdor.results.result_set import Results

    if not tidy(site):
        return [_("Indiquez d’abord le site.")]
    with Store(folder, read_only=True) as store:
        sql = "SELECT id, site FROM sessions WHERE rehearsal = 0 ORDER BY started_at DESC"
        games, names = store.database.execute(sql), store.setting(Setting.SITE_NAMES, {})
        wanted = site_key(names.get(tidy(site), site))
        spellings = {name for name in {row[1] for row in games} if site_key(names.get(name, name)) == wanted}
        ids = [key for key, name in games if name in spellings][:TIP_GAMES]
        return advice.site_tip(Results.from_store(store, ids).filter(pack=pack_id))
