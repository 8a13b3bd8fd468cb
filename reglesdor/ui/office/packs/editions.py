"""The editions in the list of packs: the one in force, and the earlier ones folded under it."""

from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content.editing import copy_of
from reglesdor.content.editions import Listed, edition_name
from reglesdor.i18n import _, labels
from reglesdor.ui import widgets
from reglesdor.ui.changes import ask_before_answers, edition_changes
from reglesdor.ui.markup import paragraph
from reglesdor.ui.office.packs.downloads import Downloads
from reglesdor.ui.office.packs.page import Page, action_row, badge, facts, heading
from reglesdor.ui.office.packs.publishing import not_fraud


def edition_sheet(page: Page, listed: Listed) -> Widget:
    window, library = page.window, page.window.library
    pack, earlier = library.pack(listed.key), library.editions.before(listed)

    def vary() -> None:
        page.to_editor(library.save_pack(copy_of(pack, library)))

    question = _(
        "Une édition ne se modifie pas. Votre copie s’appellera « variante », et les résultats diront "
        "quelles parties l’ont jouée."
    )
    ask = partial(window.confirm, question, _("Oui, créer une variante"), vary)
    actions = [window.button(_("Créer une variante"), ask, "rd-small")]
    if earlier:
        actions.append(_changes_button(page, earlier[0], listed))
    about = facts(pack, badge(edition_name(listed.edition), "rd-playable") + badge(_("Lecture seule")))
    about += paragraph(labels.example_notice() if pack.example else "", "rd-note")
    if library.editions.rivalled(listed):
        text = _(
            "Deux éditions différentes portent le numéro {n}. Tous les ordinateurs qui ont les deux "
            "retiennent celle-ci. Le siège tranche en publiant la suivante."
        )
        about += paragraph(text.format(n=listed.edition.number), "rd-problem")
    files = _downloads(page, listed)
    more = [files.workbook(), files.gift()]
    if earlier:
        more.append(
            window.button(_("Éditions précédentes"), partial(_history, page, listed), "rd-small rd-quiet")
        )
    return widgets.column(
        widgets.html(Markup("<h3>{}</h3>{}").format(pack.title, about)),
        action_row(window, actions, [files.archive()], more),
        classes="rd-sheet rd-pack rd-edition",
    )


def _changes_button(page: Page, old: Listed, new: Listed) -> Widget:
    window, library = page.window, page.window.library

    def show() -> None:
        title = _("Ce qui a changé depuis l’édition {n}").format(n=old.edition.number)
        top = widgets.row(heading(title, new.title), page.back(), classes="rd-top")
        tables = widgets.html(edition_changes(library.pack(old.key), library.pack(new.key)))
        page.show(widgets.column(top, tables, classes="rd-sheet rd-pack-step"))

    return window.button(_("Ce qui a changé"), partial(ask_before_answers, window, show), "rd-small")


def _history(page: Page, current: Listed) -> None:
    earlier = page.window.library.editions.before(current)

    def line(listed: Listed, before: Listed | None) -> Widget:
        text = Markup('<b>{}</b><p class="rd-muted">{}</p>').format(
            edition_name(listed.edition), listed.title
        )
        buttons = [_changes_button(page, before, listed)] if before else []
        buttons.append(_downloads(page, listed).archive())
        return widgets.row(widgets.html(text, "rd-grow"), *buttons, classes="rd-middle rd-version")

    top = widgets.row(heading(_("Éditions précédentes"), not_fraud()), page.back(), classes="rd-top")
    page.show(widgets.column(top, *map(line, earlier, [*earlier[1:], None]), classes="rd-sheet rd-pack-step"))


def _downloads(page: Page, listed: Listed) -> Downloads:
    title = _("{title} - édition {n}").format(title=listed.title, n=listed.edition.number)
    return Downloads(page.window, listed.key, title)
