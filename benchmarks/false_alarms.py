"""How often `findings` raises an alarm when nothing is planted, and finds what is.

python benchmarks/false_alarms.py [--runs 200] [--sizes 20 100 400] [--pool 6000] [--seed 2027] [--one-team]
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from datetime import date

import pandas as pd

from reglesdor import Results, Store
from reglesdor.results import demo
from reglesdor.results.findings import findings

PROMISED = 0.05  # by the report


def pool(knowledge: demo.Knowledge | None, options: argparse.Namespace) -> Results:
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
        day, everyone = date(2026, 12, 31), not options.one_team
        demo.fill(
            store, demo.demo_games(options.pool, options.seed, day, knowledge, everyone_answers=everyone)
        )
        return Results.from_store(store)


def found(results: Results, games: int, seed: int) -> pd.DataFrame:
    drawn = replace(results, sessions=results.sessions.sample(games, random_state=seed)).filter()
    table = findings(drawn)
    return table[table["kind"] != "unexplained"]  # a count of debriefs, not a test


def planted_or_not(table: pd.DataFrame) -> tuple[bool, ...]:
    kind = table["kind"]
    rule = (kind == "rule") & (table["rule"] == demo.WEAK_RULE)
    site = (kind == "site") & (table["site"] == demo.SITES[demo.WEAK_SITE])
    card = (kind == "card") & (table["rule"] == demo.FAULTY_CARD[0])
    local = (kind == "rule_at_site") & (table["site"] == demo.SITES[demo.WEAK_SITE])
    return tuple(bool(flags.any()) for flags in (rule, site, card, ~(rule | site | card | local)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--sizes", type=int, nargs="+", default=(20, 100, 400), help="games in a run")
    parser.add_argument("--pool", type=int, default=6000, help="games from which each run draws its own")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--one-team", action="store_true", help="only the team whose turn it is answers")
    options = parser.parse_args()
    runs = range(options.seed, options.seed + options.runs)
    even, planted = pool(lambda _site, _rule, _card: 0.72, options), pool(None, options)
    print(
        "| Games | Nothing planted: any alarm | Weak rule found | Weak site found | Faulty card found |",
        end="",
    )
    print(" Anything else flagged |\n|--:|--:|--:|--:|--:|--:|")
    worst = 0.0
    for games in options.sizes:
        alarms = sum(len(found(even, games, seed)) > 0 for seed in runs) / len(runs)
        shares = pd.DataFrame([planted_or_not(found(planted, games, seed)) for seed in runs]).mean()
        print(f"| {games} |", *(f"{100 * share:.1f} % |" for share in (alarms, *shares)), flush=True)
        worst = max(worst, alarms)
    return worst >= PROMISED


if __name__ == "__main__":
    sys.exit(main())
