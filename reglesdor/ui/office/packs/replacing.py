"""An imported pack: added at once, or offered in place of its earlier version, with what would change."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from reglesdor.content.changes import Change, changes
from reglesdor.content.editing import copy_of
from reglesdor.content.importing import earlier_version, in_place_of
from reglesdor.content.unfinished import unexplained
from reglesdor.game import Pack, Picture
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.markup import image, join
from reglesdor.ui.office.packs.page import Page, counts, heading


def offer(page: Page, name: str, pack: Pack) -> None:
    """`name` is that of the file which `pack` was read from."""
    window, library = page.window, page.window.library

    def keep(pack: Pack, key: str | None = None) -> None:
        library.save_pack(pack, key)
        page.to_list()
        ready = _("« {title} » est prêt à jouer : {counts}.").format(title=pack.title, counts=counts(pack))
        window.notify(f"{ready} {unexplained(pack)}".strip())

    key = earlier_version(pack, library)
    if key is None:
        keep(pack)
        return
    old = library.pack_draft(key)
    new = in_place_of(pack, old)
    remark = _("Sur cet ordinateur : {old}. Dans {name} : {new}.")
    remark = remark.format(old=counts(old), name=name, new=counts(pack))
    remark += " " + _("Un contenu remplacé se retrouve dans « Versions précédentes ».")
    page.show(
        widgets.column(
            heading(_("Vous avez déjà « {title} »").format(title=old.title), remark),
            widgets.row(
                window.button(_("Remplacer"), partial(keep, new, key), "rd-main"),
                window.button(_("Garder les deux"), lambda: keep(copy_of(pack, library))),
                page.back(),
            ),
            widgets.html(_comparison(changes(old, new), name)),
            classes="rd-sheet rd-pack-step",
        )
    )


def _comparison(found: Sequence[Change], name: str) -> Markup:
    if not found:
        return Markup('<p class="rd-note">{}</p>').format(_("Ce fichier ne change aucune règle ni carte."))
    grave, others = [each for each in found if each.grave], [each for each in found if not each.grave]
    check = ngettext("{n} changement à vérifier", "{n} changements à vérifier", len(grave))
    rest = (
        ngettext("{n} autre changement", "{n} autres changements", len(others))
        if grave
        else ngettext("{n} changement", "{n} changements", len(others))
    )
    return _table(check, grave, name, "rd-grave") + _table(rest, others, name)


def _table(title: str, found: Sequence[Change], name: str, classes: str = "") -> Markup:
    def cell(value: str | Picture) -> Markup:
        if isinstance(value, Picture):
            return image(value, "rd-change-picture", _("Image"))
        return Markup("{}").format(value) if value else Markup("<i>{}</i>").format(_("rien"))

    def row(change: Change) -> Markup:
        template = Markup("<tr><td><b>{}</b> · {}<p>{}</p></td><td>{}</td><td>{}</td></tr>")
        return template.format(
            change.what, change.place, change.subject, cell(change.before), cell(change.after)
        )

    if not found:
        return Markup()
    headings = title.format(n=len(found)), _("Sur cet ordinateur"), _("Dans {name}").format(name=name)
    return Markup('<table class="rd-changes {}"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>').format(
        classes, join(map(Markup('<th scope="col">{}</th>').format, headings)), join(map(row, found))
    )
