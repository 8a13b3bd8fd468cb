"""The example packs and the boards that come with the game."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from reglesdor.content import limits
from reglesdor.content.formats.toml_files import read_board, read_toml
from reglesdor.content.pictures import as_stored, pictures_of
from reglesdor.files.disk import read_file
from reglesdor.game import Board, Card, Pack, Picture, Rule
from reglesdor.i18n import N_, _, language
from reglesdor.paths import BUNDLED

PACKS = BUNDLED / "content" / "packs"
BOARDS = BUNDLED / "content" / "boards"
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
    found = (pictures_of(example(path)).get(name) for path in example_paths())
    return next(filter(None, found), None)


@cache
def _example_rules() -> list[Rule]:
    return [rule for path in example_paths() for rule in example(path).rules]


def is_example_card(card: Card) -> bool:
    return any(card.question == each.question for rule in _example_rules() for each in rule.cards)


def is_example_rule(rule: Rule) -> bool:
    return any(rule.explanation == each.explanation for each in _example_rules())


def holds_example_text(pack: Pack) -> bool:
    """Whether a question or a rule's explanation is still the example's, word for word."""
    return any(is_example_rule(rule) or any(map(is_example_card, rule.cards)) for rule in pack.rules)
