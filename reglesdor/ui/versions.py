"""Versions of a pack or a board: bringing an earlier one back, and what differs between two."""

from collections.abc import Callable, Sequence
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content.changes import Change, changes
from reglesdor.content.library import MOST_KEPT, Reason, Version
from reglesdor.errors import UserError
from reglesdor.game import Pack, Picture
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.ui import widgets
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


def versions_sheet(
    window: Window,
    versions: Sequence[Version],
    describe: Callable[[Version], tuple[str, str]],
    bring_back: Callable[[Version], None],
    leave: Widget,
) -> Widget:
    """`describe` gives a version's title and its size in words."""
    reasons = {
        Reason.EDITED: _("Avant les modifications du {moment}"),
        Reason.REPLACED: _("Remplacé le {moment}"),
        Reason.DELETED: _("Supprimé le {moment}"),
        Reason.ABANDONED: _("Brouillon abandonné le {moment}"),
    }

    def line(version: Version) -> Widget:
        try:
            title, size = describe(version)
            buttons = [window.button(_("Rétablir"), partial(bring_back, version), "rd-small")]
        except UserError:
            title, size, buttons = version.key, _("fichier illisible"), []
        when = reasons[version.reason].format(moment=formatting.moment(version.kept_at))
        text = Markup('<b>{}</b><p class="rd-muted">{} · {}</p>').format(title or _("Sans titre"), when, size)
        return widgets.row(widgets.html(text, "rd-grow"), *buttons, classes="rd-middle rd-version")

    advice = _(
        "Rétablir ne perd rien : la version actuelle prend place dans cette liste. "
        "Le jeu garde jusqu’à {most} suppressions, et autant de remplacements et de modifications."
    )
    top = Markup('<h2>{}</h2><p class="rd-muted">{}</p>')
    top = top.format(_("Versions précédentes"), advice.format(most=MOST_KEPT))
    return widgets.column(
        widgets.row(widgets.html(top, "rd-pack-heading"), leave, classes="rd-top"),
        *map(line, versions),
        classes="rd-sheet rd-pack-step",
    )
