"""« Vous avez dit, nous avons fait »: a field note and its reply, as the room sees them."""

from markupsafe import Markup

from reglesdor.game.talk import Reply
from reglesdor.i18n import _
from reglesdor.ui.markup import paragraph

_LONG = 420  # characters, from which both texts are set smaller


def page(reply: Reply) -> Markup:
    size = "rd-long" if len(reply.note_text) + len(reply.reply_text) > _LONG else ""
    return Markup(
        '<section class="rd-told {}" data-fit><div><h2>{}</h2>{}</div><div><h2>{}</h2>{}</div></section>'
    ).format(
        size,
        _("Vous avez dit"),
        paragraph(f"« {reply.note_text} »"),
        _("Nous avons fait"),
        paragraph(reply.reply_text),
    )
