"""The list from which an earlier pack or board is brought back."""

from collections.abc import Callable, Sequence
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content.versions import MOST_KEPT, Reason, Version
from reglesdor.errors import UserError
from reglesdor.i18n import _, formatting
from reglesdor.ui import widgets
from reglesdor.ui.window import Window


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
