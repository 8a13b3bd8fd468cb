"""An imported pack: added at once, or offered in place of its earlier version, with what would change."""

from reglesdor.content.changes import changes, without_losses
from reglesdor.content.editing import copy_of
from reglesdor.content.editions import edition_name, key_of
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.importing import earlier_version, in_place_of, traced
from reglesdor.content.unfinished import unexplained
from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.changes import changes_html
from reglesdor.ui.markup import paragraph
from reglesdor.ui.office.packs.page import Page, counts, heading
from reglesdor.ui.office.setup.pack_choice import adopt_edition


def _add_edition(page: Page, name: str, pack: Pack) -> None:
    library, editions = page.window.library, page.window.library.editions
    assert pack.edition
    if editions.holds(pack):
        message = _("{edition} de « {title} » : vous l’avez déjà.")
    else:
        editions.add(write_archive(pack), name)
        current = editions.current_of(pack.id)
        if editions.is_withdrawn(key_of(pack)):
            message = _("{edition} de « {title} » : le siège l’a retirée, elle ne sera pas proposée.")
        elif current and current.edition > pack.edition:
            message = _("{edition} de « {title} » : elle est gardée, mais vous en avez une plus récente.")
        elif adopt_edition(page.window.store, library, pack):
            message = _("{edition} de « {title} » : elle est choisie pour la prochaine partie.")
        else:
            message = _("{edition} de « {title} » : choisissez-la dans Jouer, sous « Règles et cartes ».")
    page.to_list()
    page.window.notify(message.format(edition=edition_name(pack.edition), title=pack.title))


def offer(page: Page, name: str, pack: Pack) -> None:
    """`name` is that of the file which `pack` was read from."""
    window, library = page.window, page.window.library

    def keep(pack: Pack, key: str | None = None) -> None:
        caveat = library.caveat(library.save_pack(pack, key))
        page.to_list()
        ready = _("« {title} » est prêt à jouer : {counts}.").format(title=pack.title, counts=counts(pack))
        window.notify(caveat or f"{ready} {unexplained(pack)}".strip())

    pack = traced(pack, library)
    if pack.edition and not pack.variant:
        _add_edition(page, name, pack)
        return
    key = earlier_version(pack, library)
    if key is None:
        keep(pack)
        return
    old = library.pack_draft(key)
    new = in_place_of(pack, old)
    remark = _("Sur cet ordinateur : {old}. Dans {name} : {new}.")
    remark = remark.format(old=counts(old), name=name, new=counts(pack))
    way_back = _("Un contenu remplacé se retrouve dans « Versions précédentes ».")
    rescued, comparison = without_losses(old, new), widgets.html()
    rescue = widgets.checkbox(_("Garder mes images et mes explications là où ce fichier n’en a pas"))
    widgets.show(rescue, rescued != new)

    columns = _("Sur cet ordinateur"), _("Dans {name}").format(name=name)
    unchanged = paragraph(_("Ce fichier ne change aucune règle ni carte."), "rd-note")

    def chosen() -> Pack:
        return rescued if rescue.value else new

    def compare(_checked: object = None) -> None:
        widgets.set_html(comparison, changes_html(changes(old, chosen()), columns) or unchanged)

    compare()
    window.on_change(rescue, compare)
    page.show(
        widgets.column(
            heading(_("Vous avez déjà « {title} »").format(title=old.title), remark),
            widgets.row(
                window.button(_("Remplacer"), lambda: keep(chosen(), key), "rd-main"),
                window.button(_("Garder les deux"), lambda: keep(copy_of(pack, library))),
                page.back(),
            ),
            rescue,
            comparison,
            widgets.html(way_back, "rd-muted"),
            classes="rd-sheet rd-pack-step",
        )
    )
