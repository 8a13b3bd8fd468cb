"""What the user decided about a table: on the screen, on a command line or from Python."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.encodings import known_encoding
from reglesdor.files.headings import Kind
from reglesdor.i18n import _
from reglesdor.text import fold

NO_COLUMN = "-"
# What --column and `columns=` take besides a kind's keys: a row, columns, rows and rows.
ANSWERS = ("headings", "ignore", "skip", "keep")

Option = Callable[[str, str], str]  # spells how a key is given its column


def command_option(key: str, value: str) -> str:
    return f"--column {key}={value}"


def python_option(key: str, value: str) -> str:
    return f'columns={{"{key}": "{value}"}}'


class Choice(NamedTuple):
    """What the user decided about one sheet. A column that she left alone is read from its heading."""

    row: int | None = None  # of the headings, from 1; 0 if there are none
    keys: Mapping[int, str] = {}  # by column; "" leaves it unused
    ticks: Mapping[int, bool] = {}  # by row, from 1


@dataclass(frozen=True)
class Choices:
    by_sheet: Mapping[str, Choice] = field(default_factory=dict)
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by signature, then by column
    named: Mapping[str, str] = field(default_factory=dict)  # on a command line: {key: heading or letter}
    attended: bool = False  # somebody is there to settle a doubt
    encoding: str = ""  # of a text file; "" to have it detected
    option: Option = command_option  # for a refusal, when nobody is there


def named_columns(flags: Sequence[str], kind: Kind, encoding: str = "") -> Choices:
    """From the values of --column, each KEY=HEADING or KEY=LETTER, and that of --encoding."""
    known = {fold(name): key for key, label in kind.labels().items() for name in (key, label)}
    known |= {key: key for key in ANSWERS}
    named: dict[str, str] = {}
    for flag in flags:
        typed, _equals, column = flag.partition("=")
        if not (key := known.get(fold(typed))) or not column.strip():
            message = _("--column {flag} : écrivez CLÉ=COLONNE, où CLÉ est parmi : {keys}.")
            raise UserError(message.format(flag=flag, keys=", ".join([*kind.labels(), *ANSWERS])))
        named[key] = f"{named[key]},{column}" if key in named and key in ANSWERS else column
    return Choices(named=named, encoding=known_encoding(encoding))


def given_columns(columns: Mapping[str, str | int] | None, kind: Kind, encoding: str = "") -> Choices:
    """From a Python reader's `columns=` and `encoding=`."""
    known = [*kind.labels(), *ANSWERS]
    if unknown := [key for key in columns or () if key not in known]:
        message = _("columns : « {key} » n’est pas parmi {keys}.")
        raise UserError(message.format(key=unknown[0], keys=", ".join(known)))
    named = {key: str(column) for key, column in (columns or {}).items()}
    return Choices(named=named, encoding=known_encoding(encoding), option=python_option)
