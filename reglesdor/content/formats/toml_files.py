"""Packs and boards as hand-written TOML, read with every mistake noted rather than the first."""

import re
import tomllib
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Any

from reglesdor.content import limits
from reglesdor.content.checks import ContentError, Fault, check_format, check_pack, quoted
from reglesdor.content.parsed_pack import Reading, title_from
from reglesdor.content.pictures import Finder, find_picture, no_picture, picture_name
from reglesdor.content.tidying import tidy_pack
from reglesdor.errors import UserError
from reglesdor.files.disk import check_size
from reglesdor.files.encodings import decode_text
from reglesdor.files.problems import Problem
from reglesdor.game import Board, Card, Edition, Pack, Picture, Rule, Square
from reglesdor.game.board import MAX_SQUARES, MIN_SQUARES
from reglesdor.i18n import _, language
from reglesdor.text import fold, tidy

_MOST_ITEMS = 20_000  # lines and commas: well above those of the largest pack
# tomllib's memory and time grow with the square of a dotted key's depth. No key of ours has over three parts.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(
    rf"(?:^|[\[{{,])(?:(?:{_KEY_PART}\.){{100}}|(?:{_KEY_PART}\.){{6,}}+{_KEY_PART}[=\]])", re.MULTILINE
)


def parse_toml(data: bytes, name: str, supported: int) -> dict[str, Any]:
    check_size(len(data), name, limits.TEXT_FILE)
    try:  # as TOML prescribes, which spares each page load the 0.1 s of importing the detector
        text = decode_text(data, name, "utf-8")
    except UserError:
        text = decode_text(data, name)
    if sum(map(text.count, "\n,")) > _MOST_ITEMS:
        raise ContentError(name, _("Ce fichier est bien trop long pour un contenu ou un plateau."))
    if deep := _DEEP_KEY.search(text):
        place = _("ligne {n}").format(n=text.count("\n", 0, deep.start()) + 1)
        raise ContentError(name, [Problem(place, _("cette clé contient bien trop de points."))])
    try:
        fields = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+), column (\d+)", str(error))
        place = _("ligne {row}, colonne {column}").format(row=found[1], column=found[2]) if found else ""
        message = _("syntaxe TOML incorrecte ({cause}).").format(cause=str(error).partition(" (at ")[0])
        raise ContentError(name, [Problem(place, message)]) from None
    check_format(fields.pop("format", 1), supported, name)
    return fields


class Fields:
    """One TOML table. A value of the wrong type is noted in `problems` and read as absent."""

    def __init__(
        self, values: dict[str, Any], known: Collection[str], place: str, problems: list[Problem]
    ) -> None:
        self.values, self.place, self.problems = values, place, problems
        for key in values:
            if key not in known:
                message = _("clé inconnue, {key}. Clés possibles : {known}.")
                problems.append(Problem(place, message.format(key=quoted(key), known=", ".join(known))))

    def note(self, key: str, message: str) -> None:
        self.problems.append(Problem(", ".join(filter(None, [self.place, quoted(key)])), message))

    def _as_text(self, key: str, value: object) -> str:
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 10**100):
            return str(value)
        self.note(key, _("un texte entre guillemets est attendu."))
        return ""

    def text(self, key: str, default: str = "") -> str:
        return self._as_text(key, self.values.get(key, default))

    def texts(self, key: str) -> tuple[str, ...]:
        if isinstance(values := self.values.get(key, []), list):
            return tuple(self._as_text(key, value) for value in values)
        self.note(key, _("une liste entre crochets est attendue."))
        return ()

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.values.get(key, False), bool):
            self.note(key, _("écrivez true ou false, sans guillemets."))
        return value is True

    def tables(self, key: str) -> list[dict[str, Any]]:
        values = self.values.get(key, [])
        if isinstance(values, list) and all(isinstance(value, dict) for value in values):
            return values
        self.note(key, _("des sections entre doubles crochets sont attendues."))
        return []


FORMAT = 1
_PACK = ("id", "title", "language", "example", "organisation", "logo", "edition", "rules")
_RULE = ("title", "colour", "picture", "key_points", "explanation", "talking_points", "cards")
_CARD = ("id", "question", "choices", "answer", "fixed_order", "explanation", "picture", "to_review")


def read_toml(data: bytes, name: str, finder: Finder = no_picture) -> Reading:
    pack, problems = parse_pack(data, name, finder)
    pack = tidy_pack(pack)
    return Reading(pack, [*problems, *map(Fault.problem, check_pack(pack))])


def parse_pack(data: bytes, name: str, finder: Finder) -> tuple[Pack, list[Problem]]:
    """The pack exactly as written, unchecked, and what could not be read."""
    problems: list[Problem] = []

    def picture(fields: Fields, key: str) -> Picture | None:
        try:
            return find_picture(reference, finder) if (reference := fields.text(key)) else None
        except UserError as error:
            fields.note(key, str(error))
            return None

    def card(values: dict[str, Any], place: str) -> Card:
        fields = Fields(values, _CARD, place, problems)
        identifier, question, answer = map(fields.text, ("id", "question", "answer"))
        choices, explanation = fields.texts("choices"), fields.text("explanation")
        shown, fixed = picture(fields, "picture"), fields.flag("fixed_order")
        return Card(
            identifier, question, answer, choices, explanation, shown, fixed, fields.flag("to_review")
        )

    def rule(number: int, values: dict[str, Any]) -> Rule:
        fields = Fields(values, _RULE, _("règle {n}").format(n=number), problems)
        cards = tuple(
            card(each, f"{fields.place}, " + _("carte {n}").format(n=n))
            for n, each in enumerate(fields.tables("cards"), 1)
        )
        title, colour, explanation = map(fields.text, ("title", "colour", "explanation"))
        talking, key_points = fields.texts("talking_points"), fields.texts("key_points")
        return Rule(
            number, title, colour, explanation, cards, talking, key_points, picture(fields, "picture")
        )

    values = parse_toml(data, name, FORMAT)
    if "squares" in values and "rules" not in values:
        raise ContentError(name, _("Ce fichier décrit un plateau, pas des règles."))
    fields = Fields(values, _PACK, "", problems)
    pack = Pack(
        id=fields.text("id"),
        title=fields.text("title", title_from(name)),
        rules=tuple(rule(number, each) for number, each in enumerate(fields.tables("rules"), 1)),
        language=fields.text("language", language()),
        organisation=fields.text("organisation"),
        logo=picture(fields, "logo"),
        example=fields.flag("example"),
        edition=_edition(fields),
    )
    return pack, problems


def _edition(fields: Fields) -> Edition | None:
    if "edition" not in fields.values:
        return None
    try:
        return read_stamp(fields.values["edition"])
    except UserError as error:
        fields.note("edition", str(error))
        return None


def read_stamp(parts: Any) -> Edition:
    with suppress(ValueError, TypeError):
        number, day, fingerprint = parts
        if type(number) is int and 0 < number < 10**6 and re.fullmatch(r"f[0-9a-f]{12}", fingerprint):
            return Edition(number, date.fromisoformat(day).isoformat(), fingerprint)
    raise UserError(_("cette ligne est écrite par « Publier », et elle a été abîmée."))


def write_toml(pack: Pack) -> bytes:
    """Pictures are only named: `write_archive` carries them."""
    import tomli_w

    def section(heading: str, source: object, keys: tuple[str, ...]) -> str:
        values = {key: getattr(source, key) for key in keys if key not in ("rules", "cards")}
        kept = {
            key: picture_name(value) if isinstance(value, Picture) else value
            for key, value in values.items()
            if value or key == "title"
        }
        return f"{heading}\n{tomli_w.dumps(kept)}"

    sections = [section(f"format = {FORMAT}", pack, _PACK)]
    for rule in pack.rules:
        sections.append(section("[[rules]]", rule, _RULE))
        sections += [section("[[rules.cards]]", card, _CARD) for card in rule.cards]
    return "\n".join(sections).encode(errors="ignore")


BOARD_FORMAT = 1
_SQUARES = {fold(square): square for square in Square}


def _square(number: int) -> str:
    return _("case {n}").format(n=number)


def check_board(board: Board) -> list[Problem]:
    """Why a board cannot be played; empty if it can. The start is square 0."""
    problems = []
    if not MIN_SQUARES <= len(board.squares) <= MAX_SQUARES:
        message = _("Il faut de {least} à {most} cases ; il y en a {n}.")
        problems.append(
            Problem("", message.format(least=MIN_SQUARES, most=MAX_SQUARES, n=len(board.squares)))
        )
    for number, square in enumerate(board.squares):
        if (square == Square.START) != (number == 0):
            problems.append(
                Problem(_square(number), _("le départ (start) est la première case, et elle seule."))
            )
        if (square == Square.FINISH) != (number == board.last):
            problems.append(
                Problem(_square(number), _("l’arrivée (finish) est la dernière case, et elle seule."))
            )
    if len(board.name) > limits.TITLE:
        problems.append(Problem("", _("Le nom dépasse {most} caractères.").format(most=limits.TITLE)))
    return problems


def read_board(data: bytes, name: str) -> Board:
    """ContentError unless the board is playable."""
    problems: list[Problem] = []
    values = parse_toml(data, name, BOARD_FORMAT)
    if "rules" in values and "squares" not in values:
        raise ContentError(name, _("Ce fichier décrit des règles, pas un plateau."))
    fields = Fields(values, ("name", "squares"), "", problems)
    words = fields.texts("squares")
    for number, word in enumerate(words):
        if fold(word) not in _SQUARES:
            message = _("{word} n’est pas un type de case. Types possibles : {known}.")
            problems.append(
                Problem(_square(number), message.format(word=quoted(word), known=", ".join(Square)))
            )
    board = Board(tuple(_SQUARES.get(fold(word), Square.REST) for word in words), tidy(fields.text("name")))
    if problems := problems + check_board(board):
        raise ContentError(name, problems)
    return board


def write_board(board: Board) -> bytes:
    import tomli_w

    fields = {"format": BOARD_FORMAT, "name": tidy(board.name), "squares": list(map(str, board.squares))}
    return tomli_w.dumps(fields).encode()
