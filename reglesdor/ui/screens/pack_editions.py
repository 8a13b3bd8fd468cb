"""The editions in the list of packs, and the page of « Publier »."""

from datetime import date
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import editing
from reglesdor.content.editing import copy_of, publishable
from reglesdor.content.editions import Listed, edition_name, only_head_office
from reglesdor.content.unfinished import unexplained
from reglesdor.i18n import _, labels
from reglesdor.sharing.folders import shared_folder
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.pack_page import Downloads, Page, action_row, badge, counts, facts, heading
from reglesdor.ui.screens.sharing_role import loss_notices
from reglesdor.ui.versions import ask_before_answers, edition_changes


def not_fraud() -> str:
    return _("Les éditions protègent des erreurs, pas de la fraude : rien n’y est signé ni verrouillé.")


def publish(page: Page, key: str) -> None:
    window, library = page.window, page.window.library
    pack, editions = publishable(library, key), library.editions
    number, current = editions.next_number(pack.id), editions.current_of(pack.id)
    shared, in_force = shared_folder(window.store), editions.in_force()
    if shared and not editions.is_head_office:
        raise only_head_office()
    choices = []
    if in_force and in_force.pack_id != pack.id:
        label = _("Le mettre en vigueur à la place de « {title} »").format(title=in_force.title)
        choices.append(widgets.checkbox(label))

    def confirmed() -> None:
        if publishable(library, key) != pack or editions.next_number(pack.id) != number:
            publish(page, key)
            window.notify(_("Rien n’est publié : cette page n’était plus à jour. Relisez-la."), error=True)
            return
        editing.publish(library, key, date.today(), in_force=any(box.value for box in choices))
        sync_soon(window)
        page.to_list()
        sent = _("L’édition {n} est publiée. Elle part vers le dossier partagé.")
        by_hand = _("L’édition {n} est publiée. Envoyez son « Fichier à partager » aux dépôts.")
        window.notify((sent if shared else by_hand).format(n=number))

    def ask() -> None:
        if editions.is_head_office:
            question = _("Publier l’édition {n} pour tous les dépôts ?").format(n=number)
            window.confirm(question, _("Oui, publier"), confirmed)
        else:
            question = _("Seul le siège publie. Cet ordinateur est-il celui du siège ?")
            window.confirm(question, _("Oui, je publie pour le siège"), confirmed)

    warnings = [labels.example_notice() if pack.example else "", unexplained(pack)]
    what = _(
        "Une édition ne se modifie plus. Vous gardez votre version de travail, pour publier la suivante."
    )
    where = (
        _("L’édition ira dans le dossier partagé ({folder}), où les dépôts la prendront.").format(
            folder=shared
        )
        if shared
        else _("Aucun dossier partagé n’est choisi : vous enverrez son fichier aux dépôts.")
    )
    changed = edition_changes(library.pack(current.key), pack) if current else Markup()
    page.show(
        widgets.column(
            heading(_("Publier « {title} »").format(title=pack.title), counts(pack)),
            widgets.html(paragraph(f"{what} {where}") + paragraph(not_fraud(), "rd-muted")),
            *([widgets.html(join(map(paragraph, warnings)), "rd-note")] if any(warnings) else []),
            *choices,
            widgets.row(
                window.button(_("Publier l’édition {n}").format(n=number), ask, "rd-main"), page.back()
            ),
            *([widgets.html(changed)] if changed else []),
            classes="rd-sheet rd-pack-step",
        )
    )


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
    editions, in_force = library.editions, listed == library.editions.in_force()
    state = badge(_("En vigueur"), "rd-playable") if in_force else Markup()
    about = facts(pack, state + badge(edition_name(listed.edition)) + badge(_("Lecture seule")))
    about += paragraph(labels.example_notice() if pack.example else "", "rd-note")
    if editions.is_head_office and not in_force:
        actions.append(_in_force_button(page, listed))
    files = _downloads(page, listed)
    more = [files.workbook(), files.gift()]
    if earlier:
        more.append(
            window.button(_("Éditions précédentes"), partial(_history, page, listed), "rd-small rd-quiet")
        )
    if editions.is_head_office:
        more.append(_withdraw_button(page, listed))
    return widgets.column(
        widgets.html(Markup("<h3>{}</h3>{}").format(pack.title, about)),
        action_row(window, actions, [files.archive()], more),
        classes="rd-sheet rd-pack rd-edition",
    )


def unconfirmed_sheet(page: Page, listed: Listed) -> Widget:
    is_head_office = page.window.library.editions.is_head_office
    text = (
        _("Un autre ordinateur a publié cette édition. Elle n’est pas en vigueur : prévenez son dépôt.")
        if is_head_office
        else _("Le dossier partagé ne la donne pas pour une édition du siège : elle n’est pas en vigueur.")
    )
    about = Markup("<h3>{}</h3>{}").format(listed.title, paragraph(edition_name(listed.edition), "rd-muted"))
    about += paragraph(text, "rd-note")
    actions = [_withdraw_button(page, listed)] if is_head_office else []
    return widgets.column(
        widgets.html(about),
        action_row(page.window, actions, [_downloads(page, listed).workbook()], []),
        classes="rd-sheet rd-pack",
    )


def role_notices(page: Page) -> list[Widget]:
    editions = page.window.library.editions
    if editions.is_head_office and editions.current() and not editions.in_force():
        text = _("Aucun contenu n’est en vigueur. Cliquez sur « Mettre en vigueur » sous celui du siège.")
        return [widgets.html(text, "rd-note")]
    return loss_notices(page.window)


def _in_force_button(page: Page, listed: Listed) -> Widget:
    window = page.window

    def confirmed() -> None:
        window.library.editions.put_in_force(listed.pack_id)
        sync_soon(window)
        page.to_list()

    question = _(
        "« {title} » sera choisi d’office dans tous les dépôts, et le rapport nommera ceux qui jouent "
        "autre chose."
    ).format(title=listed.title)
    ask = partial(window.confirm, question, _("Oui, le mettre en vigueur"), confirmed)
    return window.button(_("Mettre en vigueur"), ask, "rd-small")


def _withdraw_button(page: Page, listed: Listed) -> Widget:
    window = page.window

    def confirmed() -> None:
        window.library.editions.withdraw(listed)
        sync_soon(window)
        page.to_list()
        window.notify(_("L’édition {n} est retirée.").format(n=listed.edition.number))

    question = _(
        "Retirer pour de bon l’édition {n} de « {title} » ? Elle ne sera plus proposée dans les dépôts. "
        "Les parties déjà jouées ne changent pas."
    ).format(n=listed.edition.number, title=listed.title)
    ask = partial(window.confirm, question, _("Oui, la retirer"), confirmed)
    return window.button(_("Retirer cette édition"), ask, "rd-small rd-quiet rd-danger")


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
        if page.window.library.editions.is_head_office:
            buttons.append(_withdraw_button(page, listed))
        return widgets.row(widgets.html(text, "rd-grow"), *buttons, classes="rd-middle rd-version")

    top = widgets.row(heading(_("Éditions précédentes"), not_fraud()), page.back(), classes="rd-top")
    page.show(widgets.column(top, *map(line, earlier, [*earlier[1:], None]), classes="rd-sheet rd-pack-step"))


def _downloads(page: Page, listed: Listed) -> Downloads:
    title = _("{title} - édition {n}").format(title=listed.title, n=listed.edition.number)
    return Downloads(page.window, listed.key, title)
