"""The page of « Publier »: what changed since the last edition, then the new one."""

from datetime import date

from markupsafe import Markup

from reglesdor.content import publishing
from reglesdor.content.editions import only_head_office
from reglesdor.content.publishing import publishable
from reglesdor.content.unfinished import unexplained
from reglesdor.i18n import _, labels
from reglesdor.sync.folders import shared_folder
from reglesdor.ui import widgets
from reglesdor.ui.changes import edition_changes
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.office.packs.page import Page, counts, heading
from reglesdor.ui.syncing import sync_soon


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
        publishing.publish(library, key, date.today(), in_force=any(box.value for box in choices))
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
