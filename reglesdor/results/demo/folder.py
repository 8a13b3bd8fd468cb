"""The demonstration: a made-up company's two years, laid out as head office would have them."""

from datetime import date, timedelta
from pathlib import Path

from reglesdor.attendance.export import local_attendance
from reglesdor.attendance.presences import file_bytes
from reglesdor.content.editions import Editions
from reglesdor.content.formats.archive import write_archive
from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.files.table_writer import table_bytes
from reglesdor.i18n import _
from reglesdor.results.demo.company import Company
from reglesdor.results.merge.merger import load_results
from reglesdor.results.report import report_html
from reglesdor.results.result_set import Results
from reglesdor.results.schema import SYNTHETIC_PREFIX
from reglesdor.sharing import layout, receive, site_list
from reglesdor.store import Setting, Store
from reglesdor.store.database import FILE_NAME

GAMES = 600
REPORT = "rapport.html"
EXPORTS = "exports"
SHARED = "partage"
NAMES = "presences"
STAFF = "personnel.xlsx"


def write_demo(folder: Path, count: int = GAMES) -> None:
    """A data folder for the dashboard, and in it the files named above. Real games are never touched."""
    folder = Path(folder).absolute()
    _check_separate(folder)
    with Store(folder) as store:
        for name in (EXPORTS, SHARED, NAMES):
            layout.make_folder(folder / name)
        # Also keeps made-up games out of the real folders, where an installer has preset some.
        store.set_setting(Setting.SHARED_FOLDER, str(folder / SHARED))
        store.set_setting(Setting.NAMES_FOLDER, str(folder / NAMES))
        if not (folder / STAFF).exists():  # which an earlier version's demonstration lacks too
            _write_company(store, Company(_last_day(date.today())), count)
        results = Results.from_store(store)
    for site in results.sessions["site"].unique():
        results.filter(site=site).to_excel(export := folder / EXPORTS / f"{site}.xlsx")
        write_file(folder / SHARED / layout.RESULTS / export.name, export.read_bytes())
    write_file(folder / NAMES / "presences.xlsx", file_bytes(local_attendance(folder).rows, ".xlsx"))
    write_file(folder / REPORT, report_html(load_results(folder / SHARED)).encode())


def _last_day(today: date) -> date:
    """Two calendar years, of which the second is at least half over."""
    return today - timedelta(days=1) if today.month > 6 else date(today.year - 1, 12, 31)


def _write_company(store: Store, company: Company, count: int) -> None:
    with store.database.transaction():
        for session_id in store.session_ids(set_aside=True):
            store.delete(session_id)
        company.play(store, count)
    shared = store.folder / SHARED
    layout.prepare(shared)
    editions = Editions(store.folder)
    for pack in company.editions:
        editions.add(write_archive(pack), pack.title)
    editions.state(editions.founding_statement().claimed(company.first_day))
    editions.put_in_force(company.editions[0].id)
    site_list.put_site_list(shared, company.sites)
    receive.exchange(store.folder, shared)
    layout.prepare_names(store.folder / NAMES)
    headings = _("Matricule"), _("Nom"), _("Prénom"), _("Site"), _("Métier")
    staff = (employee for employees in company.staff for employee in employees)
    write_file(store.folder / STAFF, table_bytes(".xlsx", _("Personnel fictif"), headings, staff))


def _check_separate(folder: Path) -> None:
    """The folder is new, empty, or an earlier demonstration."""
    if (folder / FILE_NAME).exists():
        with Store(folder, read_only=True) as store:
            ids = store.session_ids(set_aside=True)
        taken = not ids or not all(key.startswith(SYNTHETIC_PREFIX) for key in ids)
    else:
        taken = folder.is_dir() and any(folder.iterdir())
    if taken:
        message = _("Le dossier {folder} sert déjà. Donnez un dossier neuf à la démonstration.")
        raise UserError(message.format(folder=folder))
