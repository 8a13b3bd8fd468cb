"""An imported pack: added at once, or offered in place of its earlier version."""

from functools import partial

from reglesdor.content.editing import copy_of
from reglesdor.content.importing import earlier_version, in_place_of
from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.office.packs.page import Page, counts, heading


def offer(page: Page, name: str, pack: Pack) -> None:
    """`name` is that of the file which `pack` was read from."""
    library = page.window.library

    def keep(pack: Pack, key: str | None = None) -> None:
        library.save_pack(pack, key)
        page.to_list()
        page.window.notify(
            _("« {title} » est prêt à jouer : {counts}.").format(title=pack.title, counts=counts(pack))
        )

    key = earlier_version(pack, library)
    if key is None:
        keep(pack)
        return
    old = library.pack_draft(key)
    remark = _("Sur cet ordinateur : {old}. Dans {name} : {new}.")
    remark = remark.format(old=counts(old), name=name, new=counts(pack))
    page.show(
        widgets.column(
            heading(_("Vous avez déjà « {title} »").format(title=old.title), remark),
            widgets.row(
                page.window.button(_("Remplacer"), partial(keep, in_place_of(pack, old), key), "rd-main"),
                page.window.button(_("Garder les deux"), partial(keep, copy_of(pack))),
                page.back(),
            ),
            classes="rd-sheet rd-pack-step",
        )
    )
