"""A comparison with the staff list: totals by site, then the people of each status."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.attendance import retention
from reglesdor.attendance.findings import Check, Finding, Status, Total
from reglesdor.attendance.report import report_bytes
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.text import fold
from reglesdor.ui import widgets
from reglesdor.ui.markup import join
from reglesdor.ui.window import Window

_ROWS_SHOWN = 200
_NOTES_SHOWN = 5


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
            options = [(_("Tous les sites"), None), *((labels.site(site), site) for site in sites)]
            yield (menu := widgets.dropdown(_("Site"), options, self._site))
            self._window.on_change(menu, self._choose_site)
        if columns := self._check.other_columns:
            options = [(_("Aucune"), ""), *((column, column) for column in columns)]
            yield (menu := widgets.dropdown(_("Autre colonne de la liste"), options, self._column))
            self._window.on_change(menu, self._choose_column)
            yield widgets.html(_("Le bilan téléchargé les contient toutes."), "rd-muted rd-people-aside")

    def _choose_site(self, site: str | None) -> None:
        self._site = site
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
