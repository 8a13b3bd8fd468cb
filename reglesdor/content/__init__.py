"""Reading, checking and writing packs and boards."""

import tomllib
from pathlib import Path

from reglesdor.game import Board, Card, Pack, Rule, Square
from reglesdor.i18n import language
from reglesdor.paths import BUNDLED, StrPath


def load_pack(path: StrPath | None = None) -> Pack:
    """The pack in a file, or the example pack in the current language."""
    path = path or BUNDLED / "content" / "packs" / f"example.{language()}.toml"
    fields = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    rules = tuple(
        Rule(
            number,
            rule["title"],
            rule["colour"],
            rule["explanation"],
            tuple(Card(**card | {"choices": tuple(card.get("choices", ()))}) for card in rule["cards"]),
            tuple(rule.get("talking_points", ())),
        )
        for number, rule in enumerate(fields["rules"], 1)
    )
    return Pack(fields["id"], fields["title"], rules, fields["language"], example=fields["example"])


def load_board(path: StrPath | None = None, *, teams: int = 3) -> Board:
    """The board in a file, or the shipped board for that many teams."""
    path = path or BUNDLED / "content" / "boards" / f"{teams}-teams.toml"
    fields = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    return Board(tuple(map(Square, fields["squares"])), fields.get("name", ""))
