"""The example packs and the boards that come with the game."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from reglesdor.content import limits
from reglesdor.content.formats.toml_files import read_board, read_toml
from reglesdor.content.pictures import as_stored, picture_name
from reglesdor.files.disk import read_file
from reglesdor.game import Board, Card, Pack, Picture, Rule
from reglesdor.i18n import N_, _, language
from reglesdor.paths import BUNDLED

PACKS = BUNDLED / "content" / "packs"
BOARDS = BUNDLED / "content" / "boards"
_FORMER = PACKS / "former"  # what earlier releases' examples held, and users' copies still do
_BOARD_NAMES = (
    N_("La grande ligne (2 équipes)"),
    N_("La ligne du centre (3 équipes)"),
    N_("La navette (4 équipes)"),
)


def example_paths() -> list[Path]:
    """The current language's first."""
    return sorted(PACKS.glob("*.toml"), key=lambda path: (path.stem != f"example.{language()}", path.name))


def board(path: Path) -> Board:
    found = read_board(read_file(path, limits.TEXT_FILE), path.name)
    return replace(found, name=_(found.name)) if found.name in _BOARD_NAMES else found


@cache
def _picture_file(name: str) -> Picture:
    """Ours are already fit to store, so opening the game need not load Pillow."""
    return as_stored(read_file(PACKS / name, limits.STORED_PICTURE))


@cache
def example(path: Path) -> Pack:
    return read_toml(read_file(path, limits.TEXT_FILE), path.name, _picture_file).playable(path.name)


def picture(name: str) -> Picture | None:
    """For the example's workbook saved as CSV, which names its pictures but no longer holds them."""
    pictures = (_picture_file(str(path.relative_to(PACKS))) for path in PACKS.glob("*/*.png"))
    return next((each for each in pictures if picture_name(each) == name), None)


@cache
def _example_texts() -> set[str]:
    """Its questions and rules' explanations, in this release and in earlier ones."""
    rules = [rule for path in example_paths() for rule in example(path).rules]
    former = json.loads(read_file(_FORMER / "texts.json", limits.TEXT_FILE))
    questions = [card.question for rule in rules for card in rule.cards]
    return {*former, *questions, *(rule.explanation for rule in rules)}


def is_example_card(card: Card) -> bool:
    return card.question in _example_texts()


def is_example_rule(rule: Rule) -> bool:
    return rule.explanation in _example_texts()


def holds_example_text(pack: Pack) -> bool:
    """Whether a question or a rule's explanation is still the example's, word for word."""
    return any(is_example_rule(rule) or any(map(is_example_card, rule.cards)) for rule in pack.rules)
