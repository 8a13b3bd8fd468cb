"""The rules of the game: no clock, no die, no input or output."""

from reglesdor.game.board import Board, Square
from reglesdor.game.cards import Card, Edition, Pack, Picture, Rule
from reglesdor.game.play import Answer, IllegalMove, Kind, Move, Phase, RuleStatus, Setup
from reglesdor.game.state import Game, Outcome, Termination
from reglesdor.game.talk import Story, Talk

__all__ = [
    "Answer",
    "Board",
    "Card",
    "Edition",
    "Game",
    "IllegalMove",
    "Kind",
    "Move",
    "Outcome",
    "Pack",
    "Phase",
    "Picture",
    "Rule",
    "RuleStatus",
    "Setup",
    "Square",
    "Story",
    "Talk",
    "Termination",
]
