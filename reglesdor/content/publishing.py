"""Head office's side of the editions: which pack may be published, and what becomes of it."""

from dataclasses import replace
from datetime import date

from reglesdor.content.editing import VARIANT_MARK, marked_variant, same_working_pack
from reglesdor.content.library import Library
from reglesdor.errors import UserError
from reglesdor.game import Pack
from reglesdor.i18n import _


def publishable(library: Library, key: str) -> Pack:
    """UserError, saying why, unless this pack would make a new edition."""
    pack = library.pack_draft(key)
    if pack.edition and not library.editions.is_head_office:
        raise UserError(_("Une variante ne se publie pas : les éditions viennent du siège."))
    if caveat := library.caveat(key):
        message = _("« {title} » n’est pas terminé : complétez-le avant de le publier. {caveat}")
        raise UserError(message.format(title=pack.title, caveat=caveat))
    pack, current = library.pack(key), library.editions.current_of(pack.id)
    if pack.edition:
        title = VARIANT_MARK.sub("", pack.title)
        if current and marked_variant(current.title) == marked_variant(title):  # a long one was cut short
            title = current.title
        pack = replace(pack, title=title, edition=None)
    if current and is_published(library, pack):
        message = _("Rien n’a changé depuis l’édition {n} : il n’y a rien à publier.")
        raise UserError(message.format(n=current.edition.number))
    return pack


def is_published(library: Library, pack: Pack) -> bool:
    """It is its pack's latest edition, down to the example's notice, which a fingerprint leaves out."""
    current = library.editions.current_of(pack.id)
    return current is not None and replace(pack, edition=current.edition) == library.pack(current.key)


def publish(library: Library, key: str, day: date, *, in_force: bool = False) -> Pack:
    """On a laptop that has no working pack yet, the variant that is published becomes it."""
    pack = publishable(library, key)
    published = library.editions.publish(pack, day, in_force=in_force)
    if not any(same_working_pack(pack, each) for each in library.own_packs().values()):
        library.save_pack(pack, key)
    return published
