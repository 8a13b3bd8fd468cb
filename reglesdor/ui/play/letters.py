"""The letters under which a game shows a card's choices."""

from collections.abc import Sequence
from string import ascii_uppercase


def letters(order: Sequence[int]) -> dict[int, str]:
    """By index in the pack, from A on. `order` is the game's `setup.choice_order(card)`."""
    return dict(zip(order, ascii_uppercase, strict=False))
