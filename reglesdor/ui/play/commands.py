"""All that a trainer can ask of a game. Buttons, card choices, keys and the clicker send these."""

from enum import StrEnum, auto
from typing import NamedTuple

from reglesdor.ui.play.showing import Stop


class Verb(StrEnum):
    ROLL = auto()  # with the value of a real die, or none
    RIGHT = auto()  # these two judge at once, where only the playing team answers
    WRONG = auto()
    HEARD = auto()
    CHOOSE = auto()  # these three note every team; this one with the index of the choice
    ALL_RIGHT = auto()
    ALL_WRONG = auto()
    TEAM_CHOSE = auto()  # these four note one seat
    TEAM_RIGHT = auto()
    TEAM_WRONG = auto()
    TEAM_SILENT = auto()
    PEEK = auto()
    REVEAL = auto()
    OVERRULE = auto()
    TURN_TO = auto()  # with a face of the rule's page
    PROCEED = auto()
    UNDO = auto()
    REPLY_TOLD = auto()  # these two come before the first roll
    REPLIES_LATER = auto()
    PAUSE = auto()
    RESUME = auto()
    ADD_MINUTE = auto()
    STOP = auto()
    TAKE_TIME_BACK = auto()
    LET_TIME_GO = auto()
    # These only lead to another page or step:
    BACK = auto()
    FORWARD = auto()
    SKIP = auto()
    OPEN_CLOSING = auto()
    END_STEP = auto()
    OPEN_RULE = auto()  # with its number
    # After the end:
    CLEAR_TICKS = auto()
    EXPLAINED = auto()
    BOOKLETS_GIVEN = auto()
    BOOKLETS_NOT_GIVEN = auto()
    FIELD_NOTES = auto()  # in a talk, with the rule that they are about
    WHO_CAME = auto()
    EXPORT_WORKBOOK = auto()
    LEAVE = auto()


NOTING = {
    Verb.CHOOSE,
    Verb.ALL_RIGHT,
    Verb.ALL_WRONG,
    Verb.TEAM_CHOSE,
    Verb.TEAM_RIGHT,
    Verb.TEAM_WRONG,
    Verb.TEAM_SILENT,
}

GOLD = "rd-main"
RIGHT, WRONG = "rd-right rd-key-o rd-key-y", "rd-wrong rd-key-n"
QUIET = "rd-quiet rd-small"


class Command(NamedTuple):
    verb: Verb
    value: int | None = None
    seat: int | None = None


class Place(StrEnum):
    TOOLS = auto()  # the bar, from left to right
    OTHERS = auto()
    DIE = auto()
    MAIN = auto()
    STAGE = auto()  # on the card, or among the window's tools


class Question(NamedTuple):
    text: str
    yes: str


class Offer(NamedTuple):
    """A command as the screen presents it."""

    command: Command
    label: str
    place: Place
    classes: str = ""  # rd-key-x gives it the key x
    enabled: bool = True
    question: Question | None = None  # asked first
    leads_to: Stop | None = None
    reason: str = ""  # why it is disabled
