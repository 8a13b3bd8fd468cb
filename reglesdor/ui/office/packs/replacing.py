"""An imported pack: added at once, or offered in place of its earlier version, with what would change."""

from collections.abc import Sequence

from markupsafe import Markup

from reglesdor.content.changes import Change, changes, without_losses
from reglesdor.content.editing import copy_of
from reglesdor.content.importing import earlier_version, in_place_of
from reglesdor.content.unfinished import unexplained
from reglesdor.game import Pack, Picture
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.markup import image, join
from reglesdor.ui.office.packs.page import Page, counts, heading

_GLIMPSE = 90


def offer(page: Page, name: str, pack: Pack) -> None:
    """`name` is that of the file which `pack` was read from."""
    window, library = page.window, page.window.library

    def keep(pack: Pack, key: str | None = None) -> None:
        caveat = library.caveat(library.save_pack(pack, key))
        page.to_list()
        ready = _("« {title} » est prêt à jouer : {counts}.").format(title=pack.title, counts=counts(pack))
        window.notify(caveat or f"{ready} {unexplained(pack)}".strip())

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

    def chosen() -> Pack:
        return rescued if rescue.value else new

    def compare(_checked: object = None) -> None:
        widgets.set_html(comparison, _comparison(changes(old, chosen()), name))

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
    def cell(value: str | Picture, whole: bool = True) -> Markup:
        if isinstance(value, Picture):
            return image(value, "rd-change-picture", _("Image"))
        if not whole and len(value) > _GLIMPSE:  # a long lost text would push the other losses out of sight
            value = value[:_GLIMPSE] + "…"
        return Markup("{}").format(value) if value else Markup("<i>{}</i>").format(_("rien"))

    def row(change: Change) -> Markup:
        template = Markup("<tr><td><b>{}</b> · {}<p>{}</p></td><td>{}</td><td>{}</td></tr>")
        return template.format(
            change.what,
            change.place,
            change.subject,
            cell(change.before, bool(change.after)),
            cell(change.after),
        )

    if not found:
        return Markup()
    headings = title.format(n=len(found)), _("Sur cet ordinateur"), _("Dans {name}").format(name=name)
    return Markup('<table class="rd-changes {}"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>').format(
        classes, join(map(Markup('<th scope="col">{}</th>').format, headings)), join(map(row, found))
    )
