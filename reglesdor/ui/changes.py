"""What differs between two versions of a pack, as tables. They hold answers: show them only when asked."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from reglesdor.content.changes import Change, changes
from reglesdor.game import Pack, Picture
from reglesdor.i18n import _, ngettext
from reglesdor.ui.markup import image, join, paragraph
from reglesdor.ui.window import Window

_GLIMPSE = 90


def ask_before_answers(window: Window, show: Callable[[], None]) -> None:
    question = _("Des réponses vont s’afficher. L’écran est-il à l’abri des joueurs ?")
    window.confirm(question, _("Oui, afficher"), show)


def edition_changes(old: Pack, new: Pack) -> Markup:
    """`new` is a later edition, a variant, or the pack about to be published."""

    def name(pack: Pack) -> str:
        if not pack.edition:
            return _("Version de travail")
        return _("Variante") if pack.variant else _("Édition {n}").format(n=pack.edition.number)

    same = _("Aucun texte ni aucune image ne change : tout au plus l’ordre ou l’identifiant des cartes.")
    return changes_html(changes(old, new), (name(old), name(new))) or paragraph(same, "rd-note")


def changes_html(found: Sequence[Change], columns: tuple[str, str]) -> Markup:
    """`columns` name the two versions. Nothing if there is no change."""
    grave, others = [each for each in found if each.grave], [each for each in found if not each.grave]
    check = ngettext("{n} changement à vérifier", "{n} changements à vérifier", len(grave))
    rest = (
        ngettext("{n} autre changement", "{n} autres changements", len(others))
        if grave
        else ngettext("{n} changement", "{n} changements", len(others))
    )
    return _table(check, grave, columns, "rd-grave") + _table(rest, others, columns)


def _table(title: str, found: Sequence[Change], columns: tuple[str, str], classes: str = "") -> Markup:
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
    headings = title.format(n=len(found)), *columns
    return Markup('<table class="rd-changes {}"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>').format(
        classes, join(map(Markup('<th scope="col">{}</th>').format, headings)), join(map(row, found))
    )
