"""The example packs and the boards that come with the game."""

from functools import cache
from pathlib import Path

from reglesdor.content import limits
from reglesdor.content.files import read_file
from reglesdor.content.pack_toml import read_toml
from reglesdor.content.pictures import beside
from reglesdor.game import Pack
from reglesdor.i18n import language
from reglesdor.paths import BUNDLED

PACKS = BUNDLED / "content" / "packs"
BOARDS = BUNDLED / "content" / "boards"


def example_paths() -> list[Path]:
    """The current language's first."""
    return sorted(PACKS.glob("*.toml"), key=lambda path: (path.stem != f"example.{language()}", path.name))


@cache
def example(path: Path) -> Pack:
    return read_toml(read_file(path, limits.TEXT_FILE), path.name, beside(path)).playable(path.name)


def holds_example_text(pack: Pack) -> bool:
    """Whether a question or a rule's explanation is still the example's, word for word."""

    def texts(pack: Pack) -> set[str]:
        questions = {card.question for rule in pack.rules for card in rule.cards}
        return questions | {rule.explanation for rule in pack.rules}

    return any(texts(pack) & texts(example(path)) for path in example_paths())
