"""A five-minute game for a new trainer. It uses the example pack, so it gives no real answer away."""

from dataclasses import replace

from reglesdor.content import load_pack
from reglesdor.game import Board, Square
from reglesdor.i18n import labels
from reglesdor.session import Session
from reglesdor.store import Store

_LAP = (
    Square.QUESTION,
    Square.PLUS_ONE,
    Square.QUESTION,
    Square.ACCIDENT,
    Square.REST,
    Square.QUESTION,
    Square.PLUS_TWO,
)
BOARD = Board((Square.START, *_LAP * 3, Square.FINISH))
_RULES = 3
_SECONDS = 5 * 60


def start(store: Store) -> Session:
    pack = load_pack()
    return Session.start(
        store,
        labels.default_team_names()[:2],
        pack=replace(pack, rules=pack.rules[:_RULES]),
        board=BOARD,
        duration=_SECONDS,
        everyone_answers=True,
        rehearsal=True,
    )
