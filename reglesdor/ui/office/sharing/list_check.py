"""« Vérifier la lecture » of a list of sites, before it goes to every laptop."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ipywidgets import Box
from markupsafe import Markup

from reglesdor.files.problems import Problem
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.sharing.site_list import Site, SiteList, keep, put_site_list, read_site_list
from reglesdor.sharing.site_table import SITES
from reglesdor.sharing.spellings import listed_spellings
from reglesdor.ui import widgets
from reglesdor.ui.markup import join
from reglesdor.ui.office.sharing.survey import on_folder
from reglesdor.ui.reading_check import ColumnMenus, tally_html
from reglesdor.ui.window import Window

_NAMED, _LISTED = 5, 50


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
        found = read_site_list(data, name, menus.choices)
        menus.show(found.layouts)
        widgets.set_html(tally, tally_html(found.tally) + problems_html(found.notes))
        widgets.set_html(effect, _effect(found.sites, current))
        if menus.undecided:
            step = widgets.html(_("Choisissez ce que contient chaque colonne en jaune."), "rd-note")
        elif not found.sites:
            step = widgets.html(_("Indiquez quelle colonne contient les sites."), "rd-note")
        else:
            step = window.button(_("Déposer cette liste"), partial(deposit, found), "rd-main")
        widgets.replace(next_step, [step])

    def deposit(found: SiteList) -> None:
        def done(_none: None) -> None:
            menus.remember()
            keep(window.folder, found.sites)
            widgets.replace(box, [])
            window.notify(_("La liste des sites est dans le dossier partagé."))
            deposited()

        window.run(
            on_folder(put_site_list, shared, found.sites),
            done,
            screen=sheet,
            failed=partial(window.notify, error=True),
            busy=_("Dépôt de la liste…"),
            abandoned=_("Le dépôt de la liste des sites a été interrompu : vérifiez-la."),
        )

    menus = ColumnMenus(window, SITES, read)
    tally, effect, next_step = widgets.html(), widgets.html(), widgets.row()
    read()
    title = widgets.html(Markup("<h3>{}</h3>").format(_("Vérifier la lecture")), "rd-grow")
    cancel = window.button(_("Annuler"), partial(widgets.replace, box, []), "rd-quiet")
    top = widgets.row(title, cancel, next_step, classes="rd-middle")
    sheet = widgets.column(top, effect, tally, menus.widget, classes="rd-sheet")
    widgets.replace(box, [sheet])


def problems_html(problems: Sequence[Problem]) -> Markup:
    lines = [*map(str, problems[:_LISTED])]
    if len(problems) > _LISTED:
        lines.append("…")
    items = join(map(Markup("<li>{}</li>").format, lines))
    return Markup('<ul class="rd-left-out" tabindex="0">{}</ul>').format(items) if lines else Markup()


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
