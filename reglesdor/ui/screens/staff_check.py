"""The attendance export, and who has not attended: totals by site, then the people of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Limits
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.jobs import Stalled, with_deadline
from reglesdor.people import added_attendance, retention
from reglesdor.people.attendance_export import export_attendance
from reglesdor.people.erased import Erased
from reglesdor.people.matching import check_staff
from reglesdor.people.staff import STAFF, StaffList, read_staff
from reglesdor.people.staff_report import Check, Finding, Status, Total, report_bytes
from reglesdor.sharing.folders import names_folder
from reglesdor.text import fold
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.table_review import Chosen, Review, problems_html
from reglesdor.ui.window import Files, Window

_ROWS_SHOWN = 200
_NOTES_SHOWN = 5
_ALL_SITES = 0  # a menu takes None for « nothing chosen », and "" is the people with no site


class StaffResult:
    """A list may hold pay or health: of its other columns, only the one asked for reaches the page."""

    def __init__(self, window: Window, check: Check) -> None:
        self._window, self._check, self._totals = window, check, check.totals()
        self._status: Status | None = None
        self._site: str | None = None
        self._column = ""
        self._view = widgets.column()
        whole = self._totals[-1]
        headline = ngettext(
            "{n} personne venue sur {staff} ({share})",
            "{n} personnes venues sur {staff} ({share})",
            whole.present,
        ).format(
            n=formatting.number(whole.present),
            staff=formatting.number(whole.staff),
            share=formatting.percent(whole.share),
        )
        summary = Markup("<h3>{}</h3><p class='rd-muted'>{}</p>").format(headline, Total.caption())
        download = window.button(_("Télécharger le bilan"), self._download, "rd-main")
        self.widget = widgets.column(
            *(widgets.html(note, "rd-note") for note in self._notes()),
            widgets.row(widgets.html(summary, "rd-grow"), download, classes="rd-middle"),
            self._view,
        )
        self._open(None if len(self._totals) > 1 else Status.ABSENT)

    def _notes(self) -> list[str]:
        notes = list(map(str, self._check.notes[:_NOTES_SHOWN]))
        if (more := len(self._check.notes) - _NOTES_SHOWN) > 0:
            notes.append(_rest(more))
        if months := retention.months(self._window.store):
            notes.append(_("Cet ordinateur a oublié les présences de plus de {n} mois.").format(n=months))
        return notes

    def _open(self, status: Status | None) -> None:
        """None is the totals by site."""
        self._status = status
        views: dict[Status | None, str] = {None: _("Par site")} if len(self._totals) > 1 else {}
        views |= {
            each: f"{each.label} ({formatting.number(len(self._check.having(each)))})" for each in Status
        }
        buttons = [
            self._window.button(
                label, partial(self._open, each), "rd-small rd-selected" if each == status else "rd-small"
            )
            for each, label in views.items()
        ]
        self._table = widgets.html()
        menus = [widgets.row(*self._menus(status))] if status else []
        widgets.replace(self._view, [widgets.row(*buttons), *menus, self._table])
        self._fill()

    def _menus(self, status: Status) -> Iterable[Widget]:
        sites = sorted({finding.site for finding in self._check.having(status)}, key=fold)
        self._site = self._site if self._site in sites else None
        if len(sites) > 1:
            options = [(_("Tous les sites"), _ALL_SITES), *((labels.site(site), site) for site in sites)]
            yield (menu := widgets.dropdown(_("Site"), options, self._site))
            self._window.on_change(menu, self._choose_site)
        if columns := self._check.other_columns:
            options = [(_("Aucune"), ""), *((column, column) for column in columns)]
            yield (menu := widgets.dropdown(_("Autre colonne de la liste"), options, self._column))
            self._window.on_change(menu, self._choose_column)
            yield widgets.html(_("Le bilan téléchargé les contient toutes."), "rd-muted rd-people-aside")

    def _choose_site(self, site: str | int) -> None:
        self._site = site if isinstance(site, str) else None
        self._fill()

    def _choose_column(self, column: str) -> None:
        self._column = column
        self._fill()

    def _fill(self) -> None:
        if self._status:
            findings = [each for each in self._check.having(self._status) if self._site in (None, each.site)]
            widgets.set_html(self._table, _people(findings, self._column))
        else:
            widgets.set_html(self._table, _sites(self._totals))

    def _download(self) -> None:
        name = _("bilan-des-presences-{date}.xlsx").format(date=date.today())
        self._window.prepare_download(name, partial(report_bytes, self._check), _("Mise en page…"))


def _sites(totals: Sequence[Total]) -> Markup:
    gauge = Markup("<span class='rd-people-gauge'><span style='width: {:.0%}'></span></span><span>{}</span>")
    rows = [
        (
            each.site,
            *map(formatting.number, each.counts),
            gauge.format(each.share, formatting.percent(each.share)),
        )
        for each in totals
    ]
    return _table(Total.headings(), rows, "rd-people-totals")


def _people(findings: Sequence[Finding], column: str) -> Markup:
    if not findings:
        return Markup("<p>{}</p>").format(_("Personne."))
    titles = [_("Nom"), _("Matricule"), _("Site"), column, _("Dernière séance"), _("Type de séance")]
    titles += [_("Règles abordées"), _("Précision")]
    rows = [_cells(finding, column) for finding in findings[:_ROWS_SHOWN]]
    filled = [
        index for index in range(len(titles)) if any(row[index] for row in rows) or (index == 3 and column)
    ]
    table = _table([titles[index] for index in filled], [[row[index] for index in filled] for row in rows])
    if (more := len(findings) - _ROWS_SHOWN) > 0:
        table += Markup("<p class='rd-note'>{}</p>").format(_rest(more))
    return table


def _cells(finding: Finding, column: str) -> tuple[str, ...]:
    who = finding.person.name, finding.person.staff_number, finding.site, finding.others.get(column, "")
    if not (reached := finding.reached):
        return *who, "", "", "", finding.detail
    rules = formatting.out_of(reached.rules_covered, reached.rules)
    return *who, formatting.short_day(reached.day), reached.label, rules, finding.detail


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]], classes: str = "") -> Markup:
    def line(cell: str, texts: Sequence[str]) -> Markup:
        return Markup("<tr>{}</tr>").format(join(map(Markup(cell).format, texts)))

    return Markup("<table class='rd-table rd-people-found {}'>{}{}</table>").format(
        classes, line("<th>{}</th>", titles), join(line("<td>{}</td>", row) for row in rows)
    )


def _rest(count: int) -> str:
    more = ngettext("Et {n} autre, dans le bilan.", "Et {n} autres, dans le bilan.", count)
    return more.format(n=formatting.number(count))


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
            (_("Toutes les séances"), date.min),
            (_("Depuis le 1er janvier"), date(today.year, 1, 1)),
            (_("Depuis un an"), today - timedelta(days=365)),
        ]
        self._since = widgets.dropdown(_("Période"), periods)
        window.on_change(self._since, lambda _day: self.refresh())
        self._sources, self._result = widgets.row(classes="rd-people-files"), widgets.column()
        export = widgets.row(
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
        self._sheets, self._checking = (
            widgets.column(export, check),
            widgets.column(classes="rd-staff-review"),
        )
        self.widget = widgets.column(self._checking, self._sheets)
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
        refusals = added_attendance.add(self._window.folder, files, Erased(self._window.store))
        self.refresh()
        if refusals:
            raise UserError("\n".join(refusals))

    def _remove(self, key: str) -> None:
        added_attendance.kept(self._window.folder).remove(key)
        self.refresh()

    def refresh(self) -> None:
        staff, button = _staff.get(self._window), self._window.button
        widgets.show(self._sheets, not staff or bool(staff.accepted))  # room to check the reading
        widgets.replace(self._checking, [])
        files = [
            (Path(file.name).stem, [button(_("Retirer"), partial(self._remove, file.key), _LINK)])
            for file in added_attendance.kept(self._window.folder).files()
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
        since = None if self._since.value == date.min else self._since.value
        task = partial(_checked, self._window.folder, listed, since, shared)
        self._window.run(task, self._show, screen=waiting, failed=self._refuse, busy=_("Comparaison…"))

    def _reopen(self, staff: _Staff) -> None:
        staff.accepted = None
        self.refresh()

    def _check_reading(self, staff: _Staff) -> None:
        def read() -> None:
            listed = read_staff(staff.data, staff.name, review.choices)
            review.show(
                listed.layouts,
                listed.tally,
                _("Comparer aux présences"),
                partial(accept, listed),
                remarks=problems_html(listed.notes) + paragraph(listed.copy_notice, "rd-muted"),
                obstacle="" if listed.employees else _("Aucune ligne n’est retenue."),
            )

        def accept(listed: StaffList) -> None:
            staff.accepted = listed
            self.refresh()

        cancel = self._window.button(_("Annuler"), self._drop_staff, "rd-quiet")
        review = Review(self._window, STAFF, staff.name, read, [cancel], staff.chosen)
        widgets.replace(self._checking, [review.widget])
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
    return check_staff(folder, listed, [*added_attendance.contents(folder), *files], since, problems)


def _read_names_folder(folder: Path) -> tuple[Files, list[Problem]]:
    from reglesdor.results.attendance_finder import AttendanceFinder

    next(folder.iterdir(), None)
    finder = AttendanceFinder()
    finder.add_paths([folder])
    return list(finder.contents()), finder.problems


def _exported(folder: Path) -> tuple[bytes, str]:
    data, attendance = export_attendance(folder)
    return data, "\n".join(map(str, attendance.notes))


def _introduction(title: str, text: str) -> Markup:
    return Markup("<h3>{}</h3><p class='rd-muted'>{}</p>").format(title, text)
