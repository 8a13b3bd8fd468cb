"""Small functions from `Results` to DataFrames. Rates, shares and gains are fractions.

A success table has `n`, `correct`, `rate`, Wilson's 95 % interval `low` to `high`, and `small`.
What was never asked has n = 0 and a missing rate. `evidence` chooses the answers that count:
"first" attempts in play, the "later" ones that only follow a miss, or the "closing" round.
`kinds` chooses the sessions: board games, unless you ask for "talk", whose rules are picked for being weak.
Where every team answered, all their answers count, and the interval allows for their being in one room.
"""

from reglesdor.results.analysis.answers import trials
from reglesdor.results.analysis.memory import next_rules, retention
from reglesdor.results.analysis.notes import notes_summary, notes_to_follow
from reglesdor.results.analysis.progress import compare_periods, learning
from reglesdor.results.analysis.rollout import editions, field_notes, reach
from reglesdor.results.analysis.success import (
    by_attempt,
    by_card,
    by_month,
    by_rule,
    by_site,
    coverage,
    play_and_closing,
    points_by_site,
    rule_by_site,
    score_spread,
    wrong_choices,
)

__all__ = [
    "by_attempt",
    "by_card",
    "by_month",
    "by_rule",
    "by_site",
    "compare_periods",
    "coverage",
    "editions",
    "field_notes",
    "learning",
    "next_rules",
    "notes_summary",
    "notes_to_follow",
    "play_and_closing",
    "points_by_site",
    "reach",
    "retention",
    "rule_by_site",
    "score_spread",
    "trials",
    "wrong_choices",
]
