"""The reply to a field note that opens a board game, if its site has one still to hear."""

from reglesdor.game import Kind
from reglesdor.game.talk import Reply
from reglesdor.session import Session
from reglesdor.store import Store
from reglesdor.store.follow_ups import untold_replies
from reglesdor.ui.play.showing import Showing


def opening_reply(store: Store, session: Session, showing: Showing) -> Reply | None:
    record = session.record
    counts = record.setup.kind == Kind.SCREEN and not (record.rehearsal or record.set_aside)
    if session.log or showing.replies_put_off or not counts:
        return None
    return next(iter(untold_replies(store, record.site)), None)
