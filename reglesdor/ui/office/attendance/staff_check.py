"""The attendance export, and who has not attended."""

from datetime import date, timedelta
from functools import partial
from pathlib import Path

from markupsafe import Markup

from reglesdor.attendance import erasing
from reglesdor.attendance.export import export_attendance
from reglesdor.attendance.matching import Check, Finding, Status, check_staff
from reglesdor.files.table_reader import Limits
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.window import Files, Window

_TABLES = ".xlsx,.csv,.ods,.txt"
_ROWS_SHOWN = 200


class StaffCheck:
    """The uploaded files stay in memory, and go with the screen."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._staff: tuple[str, bytes] | None = None
        self._exports: Files = []
        today = date.today()
        periods = [
            (_("Toutes les séances"), None),
            (_("Depuis le 1er janvier"), date(today.year, 1, 1)),
            (_("Depuis un an"), today - timedelta(days=365)),
        ]
        self._since = widgets.dropdown(_("Période"), periods)
        window.on_change(self._since, lambda _day: self._compare())
        self._sources, self._result = widgets.html(classes="rd-muted"), widgets.column()
        export = widgets.row(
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
            _("Un .xlsx ou un .csv avec une colonne « Nom » ou « Matricule ». Il n’est pas conservé."),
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

    def _export(self) -> None:
        name = _("presences-{date}.xlsx").format(date=date.today())
        self._window.prepare_download(
            name, partial(_exported, self._window.folder), _("Export des présences…")
        )

    def _set_staff(self, files: Files) -> None:
        self._staff = files[0]
        self._compare()

    def _add(self, files: Files) -> None:
        self._exports += [file for file in files if file not in self._exports]  # two laptops, one file name
        self._compare()

    def _compare(self) -> None:
        names = [name for name, _data in ([self._staff] if self._staff else []) + self._exports]
        widgets.set_html(self._sources, " · ".join(names))
        if self._staff:
            widgets.replace(self._result, [])
            task = partial(check_staff, self._window.folder, self._staff, self._exports, self._since.value)
            self._window.run(
                task, self._show, screen=self.widget, failed=self._refuse, busy=_("Comparaison…")
            )

    def _refuse(self, message: str) -> None:
        widgets.replace(self._result, [widgets.html(message, "rd-problem")])

    def _show(self, check: Check, status: Status = Status.ABSENT) -> None:
        button, notes = self._window.button, list(map(str, check.notes))
        if months := erasing.retention_months(self._window.store):
            notes.append(_("Cet ordinateur a oublié les présences de plus de {n} mois.").format(n=months))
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
        warnings = [widgets.html(note, "rd-note") for note in notes[:10]]
        widgets.replace(self._result, [*warnings, bar, widgets.html(_table(check.having(status)))])

    def _download(self, check: Check) -> None:
        name = _("bilan-des-presences-{date}.xlsx").format(date=date.today())
        self._window.prepare_download(name, check.file, _("Mise en page…"))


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
        rest = ngettext("Et {n} autre, dans le bilan.", "Et {n} autres, dans le bilan.", more)
        table += Markup("<p class='rd-note'>{}</p>").format(rest.format(n=more))
    return table
