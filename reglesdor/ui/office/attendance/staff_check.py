"""The attendance export, and who has not attended."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from markupsafe import Markup

from reglesdor.attendance import erasing, shelf
from reglesdor.attendance.erased import Erased
from reglesdor.attendance.export import export_attendance
from reglesdor.attendance.matching import Check, Finding, Status, check_staff
from reglesdor.attendance.staff import STAFF, StaffList, read_staff
from reglesdor.errors import UserError
from reglesdor.files.mapping import Choice
from reglesdor.files.table_reader import Limits
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.reading_check import ColumnMenus, tally_html
from reglesdor.ui.window import Files, Window

_TABLES = ".xlsx,.csv,.ods,.txt"
_ROWS_SHOWN = 200
_NOTES_SHOWN = 5
_LINK = "rd-small rd-quiet"


@dataclass
class _Staff:
    name: str
    data: bytes
    chosen: dict[str, Choice] = field(default_factory=dict)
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
        window.on_change(self._since, lambda _day: self._refresh())
        self._sources, self._result = widgets.row(classes="rd-people-files"), widgets.column()
        export = self._export_sheet = widgets.row(
            widgets.html(
                _introduction(
                    _("Export des présences"),
                    _("Un fichier nominatif : une ligne par personne et par partie, sans score."),
                ),
                "rd-grow",
            ),
            window.button(_("Télécharger les présences"), self._export),
            classes="rd-sheet rd-middle",
        )
        introduction = _introduction(
            _("Qui n’est pas encore venu ?"),
            _("La liste du personnel est oubliée quand cette page se ferme. Les présences ajoutées restent."),
        )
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
        self._refresh()

    def _export(self) -> None:
        name = _("presences-{date}.xlsx").format(date=date.today())
        self._window.prepare_download(
            name, partial(_exported, self._window.folder), _("Export des présences…")
        )

    def _set_staff(self, files: Files) -> None:
        name, data = files[0]
        read_staff(data, name)  # an unreadable file does not replace the list
        _staff[self._window] = _Staff(name, data)
        self._refresh()

    def _drop_staff(self) -> None:
        _staff.pop(self._window, None)
        self._refresh()

    def _add(self, files: Files) -> None:
        refusals = shelf.add(self._window.folder, files, Erased(self._window.store))
        self._refresh()
        if refusals:
            raise UserError("\n".join(refusals))

    def _remove(self, key: str) -> None:
        shelf.kept(self._window.folder).remove(key)
        self._refresh()

    def _refresh(self) -> None:
        staff, button = _staff.get(self._window), self._window.button
        widgets.show(self._export_sheet, not staff or bool(staff.accepted))  # room to check the reading
        files = [
            (Path(file.name).stem, [button(_("Retirer"), partial(self._remove, file.key), _LINK)])
            for file in shelf.kept(self._window.folder).files()
        ]
        if staff:
            again = (
                [button(_("Vérifier la lecture"), partial(self._reopen, staff), _LINK)]
                if staff.accepted
                else []
            )
            files.insert(0, (staff.name, [*again, button(_("Retirer"), self._drop_staff, _LINK)]))
        widgets.replace(
            self._sources,
            [widgets.row(widgets.html(name), *acts, classes="rd-middle") for name, acts in files],
        )
        # A box for each state, so that a comparison still running ends with it.
        widgets.replace(self._result, [])
        if staff and staff.accepted:
            widgets.replace(self._result, [waiting := widgets.column()])
            task = partial(_checked, self._window.folder, staff.accepted, self._since.value)
            self._window.run(task, self._show, screen=waiting, failed=self._refuse, busy=_("Comparaison…"))
        elif staff:
            self._check_reading(staff)

    def _reopen(self, staff: _Staff) -> None:
        staff.accepted = None
        self._refresh()

    def _check_reading(self, staff: _Staff) -> None:
        def read() -> None:
            listed = read_staff(staff.data, staff.name, menus.choices)
            menus.show(listed.layouts)
            widgets.set_html(tally, tally_html(listed.tally))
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
            self._refresh()

        menus = ColumnMenus(self._window, STAFF, read, staff.chosen)
        tally, next_step = widgets.html(), widgets.row()
        title = widgets.html(Markup("<h3>{}</h3>").format(_("Vérifier la lecture")), "rd-grow")
        widgets.replace(
            self._result, [widgets.row(title, next_step, classes="rd-middle"), tally, menus.widget]
        )
        read()

    def _refuse(self, message: str) -> None:
        widgets.replace(self._result, [widgets.html(message, "rd-problem")])

    def _show(self, check: Check, status: Status = Status.ABSENT) -> None:
        button, notes = self._window.button, list(map(str, check.notes))
        if months := erasing.retention_months(self._window.store):
            notes.insert(0, _("Cet ordinateur a oublié les présences de plus de {n} mois.").format(n=months))
        filters = [
            button(
                f"{each.label} ({len(check.having(each))})",
                partial(self._show, check, each),
                "rd-small rd-selected" if each == status else "rd-small",
            )
            for each in Status
        ]
        download = button(_("Télécharger le bilan"), partial(self._download, check), "rd-main")
        bar = widgets.row(*filters, widgets.html(classes="rd-grow"), download, classes="rd-middle")
        warnings = [widgets.html(note, "rd-note") for note in notes[:_NOTES_SHOWN]]
        if (more := len(notes) - _NOTES_SHOWN) > 0:
            warnings.append(widgets.html(_rest(more), "rd-note"))
        widgets.replace(self._result, [*warnings, bar, widgets.html(_table(check.having(status)))])

    def _download(self, check: Check) -> None:
        name = _("bilan-des-presences-{date}.xlsx").format(date=date.today())
        self._window.prepare_download(name, check.file, _("Mise en page…"))


def _checked(folder: Path, listed: StaffList, since: date | None) -> Check:
    erasing.open_purged(folder).close()  # the retention period reaches the added files before they are read
    return check_staff(folder, listed, shelf.contents(folder), since)


def _exported(folder: Path) -> tuple[bytes, str]:
    data, attendance = export_attendance(folder)
    return data, "\n".join(map(str, attendance.notes))


def _introduction(title: str, text: str) -> Markup:
    return Markup("<h3>{}</h3><p class='rd-muted'>{}</p>").format(title, text)


def _table(findings: list[Finding]) -> Markup:
    if not findings:
        return Markup("<p>{}</p>").format(_("Personne."))
    titles = _("Nom"), _("Matricule"), _("Site"), _("Dernière séance"), _("Précision")
    rows = Markup("<tr>" + "<th>{}</th>" * 5 + "</tr>").format(*titles)
    for _status, person, site, day, detail in findings[:_ROWS_SHOWN]:
        cells = person.name, person.staff_number, site, formatting.short_day(day) if day else "", detail
        rows += Markup("<tr>" + "<td>{}</td>" * 5 + "</tr>").format(*cells)
    table = Markup("<table class='rd-table'>{}</table>").format(rows)
    if (more := len(findings) - _ROWS_SHOWN) > 0:
        table += Markup("<p class='rd-note'>{}</p>").format(_rest(more))
    return table


def _rest(count: int) -> str:
    return ngettext("Et {n} autre, dans le bilan.", "Et {n} autres, dans le bilan.", count).format(n=count)
