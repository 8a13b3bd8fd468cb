"""Years of monthly talks whose rules the real suggestion picks, in companies whose truth is known."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from math import exp
from random import Random

import numpy as np
import pandas as pd

from reglesdor import Results
from reglesdor.game.due import Seen, most_due
from reglesdor.results import analysis
from reglesdor.results.analysis.memory import BANDS
from reglesdor.results.findings import LONG_AFTER

RULES = range(1, 9)
FIRST_DAY = date(2022, 1, 1)
COPYING = 0.3  # how often a team gives the room's answer instead of its own
EMPTY = Results.from_sessions([])


@dataclass(frozen=True)
class World:
    """Rules, cards, sites, each rule at each site, and rooms all differ, and success rises with time."""

    sites: int = 20
    months: int = 24
    forgetting: float = 0.0  # what is lost in the end; two thirds of it within four months

    def loss(self, days: int) -> float:
        return self.forgetting * (1 - exp(-days / 110))


def play(world: World, seed: int) -> tuple[Results, pd.DataFrame]:
    """The results, and for each card asked of a covered rule: `days`, `teams`, its `fresh` chance, `loss`."""
    rng = Random(seed)
    cards = {}
    for rule in RULES:
        level = rng.uniform(-0.12, 0.08)
        cards[rule] = {f"w{rule}{card}": level + rng.uniform(-0.04, 0.04) for card in "abc"}
    sessions, rules, responses, truth = [], [], [], []
    for site in range(world.sites):
        keen = rng.uniform(0.6, 1)  # keen sites hold more talks, and know more
        known = {rule: 0.52 + 0.2 * keen + rng.uniform(-0.16, 0.12) for rule in RULES}
        seen: list[Seen] = []
        for month in range(world.months):
            if month and rng.random() > keen:
                continue
            key, day = f"{site}-{month}", FIRST_DAY + timedelta(days=30 * month + rng.randrange(25))
            due = most_due(RULES, seen, day)
            if not month or rng.random() < 0.1:
                kind, plan = "screen", [(each, True) for each in due]
            else:
                recalled = [each for each in due[1:] if each.last_covered][:2]
                kind, plan = "talk", [(due[0], True), *((each, False) for each in recalled)]
            sessions.append((key, f"Site {site}", kind, pd.Timestamp(day)))
            teams, room = rng.randint(2, 4), rng.uniform(-0.08, 0.08) + 0.05 * month / world.months
            for each, covered in plan:
                wording, ease = rng.choice(list(cards[each.rule].items()))
                fresh, loss = known[each.rule] + ease + room, world.forgetting
                if each.last_covered:
                    days = (day - each.last_covered).days
                    loss = world.loss(days)
                    truth.append((days, teams, fresh, loss))
                shared = rng.random()
                draws = [shared if rng.random() < COPYING else rng.random() for _team in range(teams)]
                verdicts = [draw < fresh - loss for draw in draws]
                seen.append(Seen(each.rule, day, covered, sum(verdicts), teams))
                rules.append((key, each.rule, f"Rule {each.rule}", covered))
                responses += [(key, each.rule, 1, wording, verdict) for verdict in verdicts]
    held = pd.DataFrame(sessions, columns=["session_id", "site", "kind", "date"])
    results = replace(
        EMPTY,
        sessions=held.assign(
            started_at=held["date"], pack_id="pack", edition=1, variant=False, fingerprint="f", synthetic=True
        ),
        rules=pd.DataFrame(rules, columns=["session_id", "rule", "title", "explained"]),
        responses=pd.DataFrame(responses, columns=["session_id", "rule", "attempt", "wording", "correct"]),
    )
    return results, pd.DataFrame(truth, columns=["days", "teams", "fresh", "loss"])


def true_rates(truth: pd.DataFrame, bands: tuple[int, ...]) -> pd.Series:
    """What all these rooms would have scored after each band's delays."""
    band = np.searchsorted(bands, truth["days"], side="right") - 1
    loss = (truth["loss"] * truth["teams"]).groupby(band).sum() / truth["teams"].groupby(band).sum()
    return float(np.average(truth["fresh"], weights=truth["teams"])) - loss.reindex(range(len(bands)))


def trial(world: World, seed: int) -> dict[str, float]:
    """One company: whether the report's sentence finds forgetting, and whether the intervals are right."""
    results, truth = play(world, seed)
    table = analysis.retention(results)
    held = true_rates(truth, BANDS).between(table["low"], table["high"])[table["rate"].notna()]
    halves = analysis.retention(results, (0, LONG_AFTER))
    later, change = halves.iloc[1], true_rates(truth, (0, LONG_AFTER)).diff().iloc[1]
    return {
        "found": later["change_high"] < 0,
        "rates_held": held.mean(),
        "change_held": not (change < later["change_low"] or change > later["change_high"]),
        "true_change": change,
        "error": later["change"] - change,
        "plain_error": halves["observed"].diff().iloc[1] - change,
    }


def trials(world: World, runs: int, seed: int = 0) -> pd.Series:
    return pd.DataFrame([trial(world, seed + run) for run in range(runs)], dtype=float).mean()
