"""Head office's side of the editions: which pack may be published, and from which laptop."""

from dataclasses import replace

from reglesdor.content.editing import VARIANT_MARK, marked_variant
from reglesdor.content.library import Library
from reglesdor.errors import UserError
from reglesdor.game import Pack
from reglesdor.i18n import _


def publishable(library: Library, key: str) -> Pack:
    """UserError, saying why, unless this pack would make a new edition."""
    pack = library.pack_draft(key)
    if pack.edition:
        raise UserError(_("Une variante ne se publie pas : les éditions viennent du siège."))
    if caveat := library.caveat(key):
        message = _("« {title} » n’est pas terminé : complétez-le avant de le publier. {caveat}")
        raise UserError(message.format(title=pack.title, caveat=caveat))
    pack, current = library.pack(key), library.editions.current_of(pack.id)
    if current and is_published(library, pack) and not library.editions.rivalled(current):
        message = _("Rien n’a changé depuis l’édition {n} : il n’y a rien à publier.")
        raise UserError(message.format(n=current.edition.number))
    return pack


def is_published(library: Library, pack: Pack) -> bool:
    """It is the edition in force, down to the example's notice, which a fingerprint leaves out."""
    current = library.editions.current_of(pack.id)
    return current is not None and replace(pack, edition=current.edition) == library.pack(current.key)


def take_over(library: Library, key: str) -> None:
    """A variant becomes the working pack, from which this laptop publishes the next editions."""
    pack, editions = library.pack_draft(key), library.editions
    for other, each in library.own_packs().items():
        if each.id == pack.id and other != key:
            if each.edition:
                library.save_pack(each, other, keep=None)  # its stamp may only have been implied
            else:
                library.delete_pack(other)
    title, current = VARIANT_MARK.sub("", pack.title), editions.current_of(pack.id)
    if current and marked_variant(current.title) == marked_variant(title):  # a long one was cut short
        title = current.title
    editions.publish_from_here(pack.id)
    library.save_pack(replace(pack, title=title, edition=None), key)
