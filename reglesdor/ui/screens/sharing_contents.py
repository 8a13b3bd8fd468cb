"""What the shared folder holds: the editions, and the list of sites with the check of its reading."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import Box
from markupsafe import Markup

from reglesdor.files.problems import Problem
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.results.schema import EditionRow
from reglesdor.sharing import layout
from reglesdor.sharing.site_list import (
    LIMITS,
    SITES,
    Site,
    SiteList,
    detail_headings,
    keep,
    kept,
    names_nobody,
    put_site_list,
    read_site_list,
    site_list_bytes,
    with_details,
)
from reglesdor.site_names import listed_spellings
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon, syncing
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.sharing_role import RoleSheet, Survey, on_folder, preparing_question, survey
from reglesdor.ui.table_review import Review, problems_html
from reglesdor.ui.window import Files, Window

_NAMED = 5


def check_list(
    window: Window,
    box: Box,
    shared: Path,
    name: str,
    data: bytes,
    current: Sequence[Site],
    deposited: Callable[[], object],
) -> None:
    """Fills `box` until the list is deposited or given up. An unreadable file leaves it empty."""

    def read() -> None:
        found = read_site_list(data, name, review.choices)
        offer(detail_headings(found.sites))
        review.show(
            found.layouts,
            found.tally,
            _("Déposer cette liste"),
            partial(deposit, found),
            remarks=Markup("<p>{}</p>").format(_effect(found.sites, current)) + problems_html(found.notes),
            obstacle="" if found.sites else _("Aucune ligne n’est retenue."),
        )

    def offer(headings: Sequence[str]) -> None:
        boxes = [
            widgets.checkbox(each, shared_columns.setdefault(each, names_nobody(each))) for each in headings
        ]
        for heading, tick in zip(headings, boxes, strict=True):
            window.on_change(tick, partial(shared_columns.__setitem__, heading))
        question = _("Colonnes à déposer aussi, pour vos analyses. Tous les animateurs pourront les lire :")
        widgets.replace(other_columns, [widgets.html(question), *boxes] if boxes else [])

    def deposit(found: SiteList) -> None:
        sites = with_details(found.sites, [heading for heading, ticked in shared_columns.items() if ticked])

        def done(_none: None) -> None:
            keep(window.folder, sites)
            widgets.replace(box, [])
            window.notify(_("La liste des sites est dans le dossier partagé."))
            deposited()

        window.run(
            on_folder(put_site_list, shared, sites),
            done,
            screen=review.widget,
            failed=partial(window.notify, error=True),
            busy=_("Dépôt de la liste…"),
            abandoned=_("Le dépôt de la liste des sites a été interrompu : vérifiez-la."),
        )

    cancel = window.button(_("Annuler"), partial(widgets.replace, box, []), "rd-quiet")
    review = Review(window, SITES, name, read, [cancel])
    shared_columns: dict[str, bool] = {}
    other_columns = widgets.column()
    top, *rest = review.widget.children
    review.widget.children = (top, other_columns, *rest)
    read()
    widgets.replace(box, [review.widget])


def _effect(sites: Sequence[Site], current: Sequence[Site]) -> str:
    if not sites:
        return ""
    counts = [each.headcount for each in sites if each.headcount]
    text = ngettext(
        "{n} site sera proposé à tous les animateurs.",
        "{n} sites seront proposés à tous les animateurs.",
        len(sites),
    ).format(n=len(sites))
    if counts:
        text += " " + _("Effectif total : {n}.").format(n=formatting.number(sum(counts)))
    names = [each.site for each in current]
    staying = listed_spellings(names, [each.site for each in sites])
    if gone := [name for name in names if name not in staying]:
        listed = ", ".join(gone[:_NAMED]) + ("…" if len(gone) > _NAMED else "")
        message = ngettext(
            "{n} site de la liste actuelle n’y est plus : {sites}",
            "{n} sites de la liste actuelle n’y sont plus : {sites}",
            len(gone),
        )
        text += " " + message.format(n=len(gone), sites=listed)
    return text


class Contents:
    def __init__(self, window: Window, shared: Path, checking: Box) -> None:
        """`checking` is lent to « Vérifier la lecture »."""
        self._window, self._shared, self._checking = window, shared, checking
        self._sites = kept(window.folder)
        self._notice = widgets.row(classes="rd-problem rd-middle rd-hidden")
        self._site_title, self._site_view = widgets.html(classes="rd-grow"), widgets.html()
        self._edition_view = widgets.html(_muted(_("Lecture du dossier…")))
        self._download = window.button("", self._download_list, "rd-small rd-quiet")
        question = _("Retirer la liste ? Les animateurs écriront le nom de leur site eux-mêmes.")
        ask = partial(window.confirm, question, _("Oui, la retirer"), self._remove_list)
        self._remove = window.button(_("Retirer"), ask, "rd-small rd-quiet rd-danger")
        self._upload = window.upload(
            _("Choisir une liste"), self._check, accept=".xlsx,.csv,.ods,.txt", max_bytes=LIMITS.size
        )
        tools = widgets.row(self._site_title, self._download, self._remove, self._upload, classes="rd-middle")
        edition_title = widgets.html(Markup("<h3>{}</h3>").format(_("Éditions")))
        sheets = widgets.row(
            widgets.column(tools, self._site_view, classes="rd-sheet rd-grow"),
            widgets.column(edition_title, self._edition_view, classes="rd-sheet rd-grow"),
            classes="rd-halves",
        )
        self._role = RoleSheet(window, shared, self._retry)
        self.widget = widgets.column(self._notice, self._role.widget, sheets)
        self._busy = False
        self._show_sites([])
        self._look()
        syncing(window).watch(self.widget, self._follow)

    def _follow(self) -> None:
        """An exchange may have put an edition there, or found that the folder is back."""
        if not syncing(self._window).running and not self._busy:
            self._look()

    def _look(self) -> None:
        self._run(on_folder(survey, self._window.folder, self._shared), self._show)

    def _run(self, task: Callable[[], Any], then: Callable[[Any], object], busy: str = "") -> None:
        def ended(action: Callable[[Any], object], outcome: Any) -> None:
            self._busy = False
            action(outcome)

        self._busy = True
        done, failed = partial(ended, then), partial(ended, self._unreachable)
        self._window.run(task, done, screen=self.widget, busy=busy, failed=failed)

    def _show(self, found: Survey) -> None:
        self._sites = found.sites
        self._role.show(found.statement, reached=found.prepared)
        self._show_sites(found.site_problems)
        widgets.set_html(
            self._edition_view, _editions(found.editions) + problems_html(found.edition_problems)
        )
        if found.prepared:
            widgets.show(self._notice, False)
        else:
            question = preparing_question(self._shared)
            ask = partial(self._window.confirm, question, _("Oui, le préparer"), self._prepare)
            self._warn(_("Ce dossier n’est pas préparé : rien n’y est déposé."), _("Le préparer"), ask)

    def _unreachable(self, why: str) -> None:
        widgets.set_html(self._edition_view, _muted(_("Les éditions déjà reçues restent jouables.")))
        self._warn(why, _("Réessayer"), self._retry)

    def _retry(self) -> None:
        if not self.widget.comm:  # a claim outlives the screen
            return
        widgets.show(self._notice, False)
        widgets.set_html(self._edition_view, _muted(_("Lecture du dossier…")))
        sync_soon(self._window)
        self._look()

    def _warn(self, text: str, label: str, action: Callable[[], object]) -> None:
        button = self._window.button(label, action, "rd-small")
        widgets.replace(self._notice, [widgets.html(text, "rd-grow"), button])
        widgets.show(self._notice, True)

    def _prepare(self) -> None:
        task = on_folder(layout.prepare, self._shared)
        self._run(task, lambda _none: self._retry(), _("Vérification du dossier…"))

    def _remove_list(self) -> None:
        syncing(self._window).stop()  # or it might put the list back
        keep(self._window.folder, [])
        self._run(on_folder(put_site_list, self._shared, []), lambda _none: self._retry())

    def _show_sites(self, problems: Sequence[Problem]) -> None:
        count = len(self._sites)
        title = ngettext("{n} site", "{n} sites", count).format(n=count) if count else _("Sites")
        widgets.set_html(self._site_title, Markup("<h3>{}</h3>").format(title))
        widgets.set_html(self._site_view, problems_html(problems) + _sites(self._sites))
        self._download.description = _("Télécharger") if count else _("Télécharger un modèle")
        may_change = not self._role.belongs_to_another
        widgets.show(self._upload, may_change)
        widgets.show(self._remove, may_change and count > 0)

    def _download_list(self) -> None:
        task = partial(site_list_bytes, self._sites, ".xlsx")
        self._window.prepare_download(f"{layout.SITE_LIST}.xlsx", task, _("Préparation du fichier…"))

    def _check(self, files: Files) -> None:
        check_list(self._window, self._checking, self._shared, *files[0], self._sites, self._retry)


def _muted(text: str) -> Markup:
    return paragraph(text, "rd-muted")


def _sites(sites: Sequence[Site]) -> Markup:
    if not sites:
        return _muted(
            _(
                "Avec une liste, les animateurs choisissent leur site dans un menu, et le rapport nomme ceux "
                "qui n’ont pas joué. Il suffit d’une colonne « Site » ; une colonne « Effectif » donne "
                "en plus la part du personnel touchée."
            )
        )
    rows = (
        Markup("<li>{}<span>{}</span></li>").format(site, "" if count is None else formatting.number(count))
        for site, count in sites
    )
    return Markup('<ul class="rd-found rd-site-list">{}</ul>').format(join(rows))


def _editions(editions: Sequence[EditionRow]) -> Markup:
    if not editions:
        return _muted(_("Aucune pour l’instant. Le siège les publie depuis « Contenus », avec « Publier »."))
    in_force = max((row for row in editions if row.in_force), key=lambda row: row[2:], default=None)
    mark = Markup(' <b class="rd-in-force">{}</b>').format(_("en vigueur"))
    rows = (
        Markup("<li><div>{}{}</div><span>{}</span></li>").format(
            row.pack, mark if row == in_force else "", labels.edition(row.edition, row.edition_date)
        )
        for row in editions
    )
    return Markup('<ul class="rd-found">{}</ul>').format(join(rows))
