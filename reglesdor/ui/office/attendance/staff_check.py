"""The attendance export, and who has not attended."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from markupsafe import Markup

from reglesdor.attendance import retention, shelf
from reglesdor.attendance.erased import Erased
from reglesdor.attendance.export import export_attendance
from reglesdor.attendance.findings import Check
from reglesdor.attendance.matching import check_staff
from reglesdor.attendance.staff import STAFF, StaffList, read_staff
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.files.table_reader import Limits
from reglesdor.i18n import _
from reglesdor.jobs import Stalled, with_deadline
from reglesdor.sync.folders import names_folder
from reglesdor.ui import widgets
from reglesdor.ui.office.attendance.staff_result import StaffResult
from reglesdor.ui.reading_check import Chosen, ColumnMenus, tally_html
from reglesdor.ui.window import Files, Window

_TABLES = ".xlsx,.csv,.ods,.txt"
_LINK = "rd-small rd-quiet"


@dataclass
class _Staff:
    name: str
    data: bytes
    chosen: Chosen = field(default_factory=Chosen)
    accepted: StaffList | None = None


# In memory only, for as long as the page is open.
_staff = WeakKeyDictionary[Window, _Staff]()


class StaffCheck:
    def __init__(self, window: Window) -> None:
        self._window = window
        today = date.today()
        periods = [
            (_("Toutes les séances"), None),
            (_("Depuis le 1er janvier"), date(today.year, 1, 1)),
            (_("Depuis un an"), today - timedelta(days=365)),
        ]
        self._since = widgets.dropdown(_("Période"), periods)
        window.on_change(self._since, lambda _day: self.refresh())
        self._sources, self._result = widgets.row(classes="rd-people-files"), widgets.column()
        export = self._export_sheet = widgets.row(
            widgets.html(
                _introduction(
                    _("Export des présences"),
                    _("Les noms saisis sur cet ordinateur, par personne et par séance, sans score."),
                ),
                "rd-grow",
            ),
            window.button(_("Télécharger les présences"), self._export),
            classes="rd-sheet rd-middle",
        )
        kept = _(
            "La liste du personnel est oubliée quand cette page se ferme. Les présences ajoutées restent."
        )
        if shared := names_folder(window.store):
            kept += " " + _("Celles du dossier {folder} sont lues à chaque comparaison.").format(
                folder=shared
            )
        introduction = _introduction(_("Qui n’est pas encore venu ?"), kept)
        inputs = widgets.row(
            window.upload(
                _("Choisir la liste du personnel"), self._set_staff, accept=_TABLES, max_bytes=Limits.size
            ),
            window.upload(_("Ajouter les présences d’autres PC"), self._add, accept=_TABLES, multiple=True),
            self._since,
        )
        check = widgets.column(
            widgets.html(introduction), inputs, self._sources, self._result, classes="rd-sheet"
        )
        self.widget = widgets.column(export, check)
        self.refresh()

    def _export(self) -> None:
        name = _("presences-{date}.xlsx").format(date=date.today())
        self._window.prepare_download(
            name, partial(_exported, self._window.folder), _("Export des présences…")
        )

    def _set_staff(self, files: Files) -> None:
        name, data = files[0]
        read_staff(data, name)  # an unreadable file does not replace the list
        _staff[self._window] = _Staff(name, data)
        self.refresh()

    def _drop_staff(self) -> None:
        _staff.pop(self._window, None)
        self.refresh()

    def _add(self, files: Files) -> None:
        refusals = shelf.add(self._window.folder, files, Erased(self._window.store))
        self.refresh()
        if refusals:
            raise UserError("\n".join(refusals))

    def _remove(self, key: str) -> None:
        shelf.kept(self._window.folder).remove(key)
        self.refresh()

    def refresh(self) -> None:
        staff, button = _staff.get(self._window), self._window.button
        widgets.show(self._export_sheet, not staff or bool(staff.accepted))  # room to check the reading
        files = [
            (Path(file.name).stem, [button(_("Retirer"), partial(self._remove, file.key), _LINK)])
            for file in shelf.kept(self._window.folder).files()
        ]
        if staff:
            again = []
            if staff.accepted:
                again.append(button(_("Vérifier la lecture"), partial(self._reopen, staff), _LINK))
                if names_folder(self._window.store):
                    again.append(button(_("Comparer de nouveau"), self.refresh, _LINK))
            files.insert(0, (staff.name, [*again, button(_("Retirer"), self._drop_staff, _LINK)]))
        widgets.replace(
            self._sources,
            [widgets.row(widgets.html(name), *acts, classes="rd-middle") for name, acts in files],
        )
        widgets.replace(self._result, [])
        if staff and staff.accepted:
            self._compare(staff.accepted, names_folder(self._window.store))
        elif staff:
            self._check_reading(staff)

    def _compare(self, listed: StaffList, shared: Path | None) -> None:
        # A box for each comparison, so that one still running ends with it.
        widgets.replace(self._result, [waiting := widgets.column()])
        task = partial(_checked, self._window.folder, listed, self._since.value, shared)
        self._window.run(task, self._show, screen=waiting, failed=self._refuse, busy=_("Comparaison…"))

    def _reopen(self, staff: _Staff) -> None:
        staff.accepted = None
        self.refresh()

    def _check_reading(self, staff: _Staff) -> None:
        def read() -> None:
            listed = read_staff(staff.data, staff.name, menus.choices)
            menus.show(listed.layouts)
            widgets.set_html(tally, tally_html(listed.tally))
            widgets.set_html(copied, listed.copy_notice)
            if listed.doubts:
                step = widgets.html(_("Choisissez ce que contient chaque colonne en jaune."), "rd-note")
            elif not listed.employees:
                step = widgets.html(
                    _("Indiquez quelle colonne contient les noms ou les matricules."), "rd-note"
                )
            else:
                step = self._window.button(_("Comparer aux présences"), partial(accept, listed), "rd-main")
            widgets.replace(next_step, [step])

        def accept(listed: StaffList) -> None:
            menus.remember()
            staff.accepted = listed
            self.refresh()

        menus = ColumnMenus(self._window, STAFF, read, staff.chosen)
        tally, copied, next_step = widgets.html(), widgets.html(classes="rd-muted"), widgets.row()
        title = widgets.html(Markup("<h3>{}</h3>").format(_("Vérifier la lecture")), "rd-grow")
        widgets.replace(
            self._result, [widgets.row(title, next_step, classes="rd-middle"), tally, copied, menus.widget]
        )
        read()

    def _refuse(self, message: str) -> None:
        widgets.replace(self._result, [widgets.html(message, "rd-problem")])

    def _show(self, check: Check) -> None:
        widgets.replace(self._result, [StaffResult(self._window, check).widget])


def _checked(folder: Path, listed: StaffList, since: date | None, shared: Path | None) -> Check:
    retention.open_purged(folder).close()  # the retention period reaches the added files before they are read
    files, problems = Files(), list[Problem]()
    try:
        if shared:
            files, problems = with_deadline(partial(_read_names_folder, shared))
    except (OSError, UserError) as error:
        absent = _("Il est absent, ou vous n’avez pas le droit de le lire.")
        cause = _("Il ne répond pas.") if isinstance(error, Stalled) else absent
        message = _("Bilan incomplet : le dossier des présences, {folder}, n’a pas été lu. {cause}")
        problems = [Problem("", message.format(folder=shared, cause=cause))]
    return check_staff(folder, listed, [*shelf.contents(folder), *files], since, problems)


def _read_names_folder(folder: Path) -> tuple[Files, list[Problem]]:
    from reglesdor.results.people.finder import AttendanceFinder

    next(folder.iterdir(), None)
    finder = AttendanceFinder()
    finder.add_paths([folder])
    return list(finder.contents()), finder.problems


def _exported(folder: Path) -> tuple[bytes, str]:
    data, attendance = export_attendance(folder)
    return data, "\n".join(map(str, attendance.notes))


def _introduction(title: str, text: str) -> Markup:
    return Markup("<h3>{}</h3><p class='rd-muted'>{}</p>").format(title, text)
