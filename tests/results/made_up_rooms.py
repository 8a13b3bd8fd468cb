"""Answers drawn with numpy, far faster than the engine plays them, and the truth behind them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reglesdor import Results
from reglesdor.game.simulation import FOLLOWING

RULES, CARDS = 8, 6
YEARS = "2025", "2026"
# The chance that play gets as far as each rule, as on the shipped boards.
_REACHED = np.array([1, 1, 1, 0.99, 0.98, 0.94, 0.83, 0.64])
_CLOSING_ROUNDS = 0.6


@dataclass(frozen=True)
class World:
    games: int  # in each year
    sites: int
    rates: tuple[float, float] = (0.63, 0.63)  # on the same cards and sites, in each year
    recalled: float = 0.0  # the share of a room's mistakes that an explanation removes
    new_pack: bool = False  # the second year reverses the rules, and swaps half of the cards for easy ones
    new_mix: bool = False  # the weak sites play most in the first year, and the strong ones in the second
    following: float = FOLLOWING
    everyone_answers: bool = True


class Sample:
    """Cards, sites and rooms all differ, and not by simple addition, which the comparison assumes."""

    def __init__(self, world: World, seed: int) -> None:
        self.world, self.rng = world, np.random.default_rng(seed)
        normal = self.rng.normal
        level = np.sort(normal(0, 0.5, world.sites))[:, None, None]
        odds = level + normal(0, 0.4, (RULES, 1)) + normal(0, 0.5, (RULES, CARDS))
        odds = odds + normal(0, 0.25, (world.sites, RULES, 1)) + normal(0, 0.2, odds.shape)
        self.chances = np.stack([_with_mean(odds, rate) for rate in world.rates])  # year, site, rule, card
        self.results = self._play()

    @property
    def change(self) -> np.ndarray:
        """By rule, then for all."""
        return _and_all((self.chances[1] - self.chances[0]).mean(axis=(0, 2)))

    @property
    def gain(self) -> np.ndarray:
        return _and_all(self.world.recalled * (1 - self.chances).mean(axis=(0, 1, 3)))

    def _play(self) -> Results:
        world, rng, games = self.world, self.rng, 2 * self.world.games
        year, place = np.arange(games) % 2, rng.random(games)
        if world.new_mix:
            place = np.where(year, 1 - place**2, place**2)
        site = np.minimum((place * world.sites).astype(int), world.sites - 1)
        self.teams, mood = rng.integers(2, 5, games), rng.uniform(-0.4, 0.4, games)
        sessions = pd.DataFrame({"session_id": np.arange(games), "site": site, "trainer": "", "pack_id": "p"})
        sessions["date"] = sessions["started_at"] = pd.to_datetime(YEARS)[year]
        sessions["everyone_answers"] = world.everyone_answers
        sessions = sessions.assign(kind="screen", variant=False, edition=0, fingerprint="")

        game, rule = np.indices((games, RULES)).reshape(2, -1)
        renewed = world.new_pack & (year[game] == 1)
        rules = pd.DataFrame({"session_id": game, "rule": np.where(renewed, RULES - rule, rule + 1)})
        reached = rng.random(games)[game] < _REACHED[rules["rule"] - 1]
        first = rng.integers(CARDS, size=len(game))
        tables = []
        for card, closing in ((first, False), ((first + rng.integers(1, CARDS, len(game))) % CARDS, True)):
            easy = renewed & (card < CARDS // 2)
            chance = np.where(easy, 0.92, self.chances[year[game], site[game], rule, card])
            chance = _shifted(chance, mood[game])
            asked = reached
            if closing:  # some trainers explain better than others, even where on average nothing is learnt
                chance = _shifted(chance + world.recalled * (1 - chance), rng.uniform(-0.3, 0.3, games)[game])
                asked = reached & (rng.random(games) < _CLOSING_ROUNDS)[game]
            cards = rules.assign(wording=rule * CARDS + card + 1000 * easy)
            tables.append(self._answers(cards[asked], chance[asked]))
        responses = tables[0].assign(attempt=1, scored=tables[0]["seat"] == 0, choice=None)
        answers = responses[responses["scored"]].assign(turn=0, seconds=0.0, overruled=False)
        return Results(
            sessions=sessions,
            rules=rules.assign(title=rule.astype(str)),
            answers=answers.drop(columns="scored"),
            responses=responses if world.everyone_answers else responses[responses["scored"]],
            closing=tables[1].assign(explained=True, choice=None),
            teams=pd.DataFrame(),
            turns=pd.DataFrame(),
            cards=pd.DataFrame(),
            notes=pd.DataFrame(),
        )

    def _answers(self, cards: pd.DataFrame, chance: np.ndarray) -> pd.DataFrame:
        card, seat = np.nonzero(np.arange(4) < self.teams[cards["session_id"], None])
        room, own = self.rng.random(len(cards))[card], self.rng.random(len(card))
        draw = np.where(self.rng.random(len(card)) < self.world.following, room, own)
        return cards.iloc[card].assign(seat=seat, correct=draw < chance[card])


def _with_mean(odds: np.ndarray, rate: float) -> np.ndarray:
    for _step in range(12):
        chances = 1 / (1 + np.exp(-odds))
        odds = odds + np.log(rate / (1 - rate) * (1 - chances.mean()) / chances.mean())
    return np.asarray(chances)


def _shifted(chance: np.ndarray, shift: np.ndarray) -> np.ndarray:
    """Stays between 0 and 1, and keeps its mean."""
    return np.asarray(chance + shift * np.minimum(chance, 1 - chance))


def _and_all(by_rule: np.ndarray) -> np.ndarray:
    return np.append(by_rule, np.average(by_rule, weights=_REACHED))
