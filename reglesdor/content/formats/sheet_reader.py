"""From tables of cards to a pack."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby

from reglesdor.content.checks import Fault, check_format, check_pack, quoted
from reglesdor.content.formats.card_table import Row, Table
from reglesdor.content.formats.sheet_columns import ABOUT, FORMAT
from reglesdor.content.formats.shipped import holds_example_text
from reglesdor.content.formats.toml_files import read_stamp
from reglesdor.content.parsed_pack import Reading, title_from
from reglesdor.content.pictures import Finder, find_picture
from reglesdor.content.tidying import tidy_pack, truth
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Sheet, cell_text
from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import LANGUAGES, _, language
from reglesdor.text import fold

# 3, « Règle n°3 », "Rule #3", « 3. Je m’attache », but not the title « 3 points d’appui ».
_NUMBERED = re.compile(
    r"(?:(r[eèé]gle|rule|r)(?: d.or)? ?)?(?:(?:n ?[°ºo]?\.?|#|num[eé]ro) ?)?(\d{1,4})(?:[.,]0+)?"
    r"(?:[.)]?$|(?: ?[.):–—-] | ?: ?|(?(1) |(?!)))(.+))",
    re.IGNORECASE,
)
_fold = lru_cache(maxsize=64)(fold)  # a rule's title is compared on each of its rows
_RULE_COLUMNS = {
    "colour": "colour",
    "explanation": "rule_explanation",
    "talking_points": "talking_points",
    "key_points": "key_points",
    "picture": "rule_picture",
}


@dataclass
class _Pile:
    """The rows of one rule."""

    first: Row
    number: int | None
    values: dict[str, tuple[str, Row, str]] = field(default_factory=dict)  # by field: text, row and column
    rows: list[Row] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.values[name][0] if name in self.values else ""

    def _lines(self, name: str) -> str:
        return self.values[name][1].lines(_RULE_COLUMNS[name]) if name in self.values else ""

    def rule(self, finder: Finder, problems: list[Problem]) -> Rule:
        picture = None
        try:
            picture = find_picture(self["picture"], finder) if self["picture"] else None
        except UserError as error:
            problems.append(self.locate(Fault("picture", str(error))))
        talking = (re.sub(r"^\s*[-•*] ", "", line) for line in self._lines("talking_points").splitlines())
        texts = self["title"], self["colour"], self._lines("explanation")
        key_points = tuple(self._lines("key_points").splitlines())
        return Rule(0, *texts, tuple(self.cards), tuple(talking), key_points, picture)

    def locate(self, fault: Fault) -> Problem:
        if fault.card is not None:
            return self.rows[fault.card].locate(fault)
        if fault.field in self.values:
            _text, row, column = self.values[fault.field]
            return row.problem(column, fault.message)
        if fault.field == "title":
            return self.first.problem("title", _("il manque le titre de la règle."))
        return self.first.problem("rule", fault.message)


class _Piles:
    def __init__(self, finder: Finder) -> None:
        self.piles: list[_Pile] = []
        self.problems: list[Problem] = []
        self._finder = finder
        self._by_number: dict[int, _Pile] = {}
        self._by_title: dict[str, _Pile] = {}
        self._ids: set[str] = set()

    def read(self, rows: list[Row]) -> None:
        # A column headed « N° » numbers the rules only if it does not simply count the cards.
        counters = [row["counter"] for row in rows if row.has_card]
        runs = [text for text, _run in groupby(filter(None, counters))]
        counts_rules = len(set(runs)) == len(runs) < len(counters) and not any(
            row["number"] or _NUMBERED.match(row["rule"]) for row in rows
        )
        pile = None
        for row in rows:
            number, title, column = self._identify(row, "counter" if counts_rules else "number")
            if number is not None or title:
                pile = self._pile(row, number, title, pile)
            if pile is None:
                self.problems.append(
                    row.problem("rule", _("indiquez à quelle règle appartient cette ligne."))
                )
                continue
            self._set(pile, "title", title, row, column)
            for name, key in _RULE_COLUMNS.items():
                self._set(pile, name, row[key], row, key)
            if row.has_card or title or any(map(row.__getitem__, _RULE_COLUMNS.values())):
                row.table.used.add(row.number)
            if row.has_card:
                self._add_card(pile, row)

    def _identify(self, row: Row, number_column: str) -> tuple[int | None, str, str]:
        """The rule's number and title on this row, and the title's column."""
        number, title, column = None, row["title"], "title"
        for key in (number_column, "rule"):
            if found := _NUMBERED.match(row[key]):
                number = int(found[2]) if number is None else number
            elif row[key] and key != "rule":
                message = _("{text} n’est pas un numéro de règle.").format(text=quoted(row[key]))
                self.problems.append(row.problem(key, message))
            if not title and (text := found[3] if found else row["rule"] if key == "rule" else ""):
                title, column = text, key
        if not title and not row.table.has("title"):
            title, column = row["category"], "category"
        return number, title, column

    def _pile(self, row: Row, number: int | None, title: str, current: _Pile | None) -> _Pile:
        if number is not None:
            pile = self._by_number.get(number)
        elif current and (not current["title"] or _fold(current["title"]) == _fold(title)):
            pile = current
        else:
            pile = self._by_title.get(_fold(title))
        if pile is None:
            self.piles.append(pile := _Pile(row, number))
        if number is not None:
            self._by_number[number] = pile
        self._by_title.setdefault(_fold(title), pile)
        return pile

    def _set(self, pile: _Pile, name: str, text: str, row: Row, column: str) -> None:
        if text and _fold(pile.values.setdefault(name, (text, row, column))[0]) != _fold(text):
            message = _("{text} contredit la ligne {n}, qui donne {other} pour la même règle.")
            first, first_row, _column = pile.values[name]
            message = message.format(text=quoted(text), n=first_row.number, other=quoted(first))
            self.problems.append(row.problem(column, message))

    def _add_card(self, pile: _Pile, row: Row) -> None:
        card, problems = row.card(self._finder)
        self.problems += problems
        # A row copied to make a new card carries the old card's id.
        pile.cards.append(replace(card, id="") if card.id in self._ids else card)
        pile.rows.append(row)
        self._ids.add(card.id)

    def ordered(self) -> list[_Pile]:
        piles = [pile for pile in self.piles if pile.values or pile.cards]
        if not self._by_number:
            return piles
        piles.sort(key=lambda pile: (pile.number is None, pile.number or 0))
        expected = 1
        for pile in piles:
            if pile.number is None:
                self.problems.append(pile.first.problem("rule", _("il manque le numéro de la règle.")))
            elif pile.number != expected:
                message = _(
                    "règle {n} alors qu’on attend la règle {expected}. Numérotez-les 1, 2, 3… sans trou."
                )
                self.problems.append(
                    pile.first.problem("rule", message.format(n=pile.number, expected=expected))
                )
            expected = (pile.number or 0) + 1
        return piles


def read_about(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """The value and place of each setting, if this sheet describes the pack as a whole."""
    keys = {fold(label): key for key, labels in ABOUT.items() for label in labels}
    about = {}
    for number, row in enumerate(sheet.rows[:50], 1):
        if len(row) > 1 and (key := keys.get(fold(cell_text(row[0])))):
            place = (
                _("feuille {name}").format(name=quoted(sheet.name)) + ", " + _("ligne {n}").format(n=number)
            )
            about[key] = cell_text(row[1]), place
    return about if "title" in about else {}


def read_pack(tables: list[Table], about: dict[str, tuple[str, str]], name: str, finder: Finder) -> Reading:
    settings = dict.fromkeys(ABOUT, "") | {key: text for key, (text, _place) in about.items()}
    check_format(
        int(settings["format"]) if re.fullmatch(r"\d{1,6}", settings["format"]) else FORMAT, FORMAT, name
    )
    codes = {fold(label): code for code, label in LANGUAGES.items()} | {"anglais": "en", "french": "fr"}
    code = codes.get(fold(settings["language"]), settings["language"].lower()) or language()
    reader, notes, logo = _Piles(finder), [], None
    for table in tables:
        problems, aside = table.survey()
        reader.problems += problems
        notes += aside
        reader.read(table.rows(code))
    try:
        logo = find_picture(settings["logo"], finder) if settings["logo"] else None
    except UserError as error:
        reader.problems.append(Problem(about["logo"][1], str(error)))
    piles = reader.ordered()
    rules = tuple(pile.rule(finder, reader.problems) for pile in piles)
    title = settings["title"] or title_from(name)
    pack = tidy_pack(Pack(settings["id"], title, rules, code, settings["organisation"], logo))
    if stated := fold(settings["example"]):
        pack = replace(pack, example=stated in ("oui", "yes") or bool(truth(stated)))
    else:  # saving as CSV loses the sheet that says so
        pack = replace(pack, example=holds_example_text(pack))
    if settings["edition"]:
        number, *rest = settings["edition"].split()
        try:
            stamp = read_stamp([int(number) if re.fullmatch("[0-9]{1,6}", number) else 0, *rest])
            pack = replace(pack, edition=stamp)
        except UserError as error:
            reader.problems.append(Problem(about["edition"][1], str(error)))

    def locate(fault: Fault) -> Problem:
        if fault.rule is not None:
            return piles[fault.rule].locate(fault)
        return Problem(about[fault.field][1], fault.message) if fault.field in about else fault.problem()

    return Reading(pack, [*reader.problems, *map(locate, check_pack(pack))], notes)
