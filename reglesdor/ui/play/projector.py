"""The room's window: the same stage, with no controls and no secrets."""

from markupsafe import Markup

from reglesdor.i18n import _, labels
from reglesdor.session import Session
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, pawn
from reglesdor.ui.play.offers import Situation
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.play.stage import Stage
from reglesdor.ui.play.views.scene import Viewer
from reglesdor.ui.window import Window


class Projector:
    def __init__(self, window: Window, session: Session, showing: Showing) -> None:
        self.session = session
        self.widget = widgets.make(Stage, "rd-play")
        self.widget.prepare(window, session.game, controls=False)
        self.follow(showing)

    def follow(self, showing: Showing) -> None:
        self.session.refresh()
        self.widget.show(self.session, Situation(self.session.game, showing, self.session.teams), Viewer())


def welcome() -> Markup:
    return Markup('<div class="rd-welcome"><h1>{}</h1><p>{}</p><div class="rd-parade">{}</div></div>').format(
        labels.game_title(), _("Installez-vous : la partie va commencer."), join(map(pawn, range(4)))
    )
