"""What deserves action, kept apart from what chance alone would produce."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from reglesdor.i18n import _, formatting
from reglesdor.results.analysis import by_card, coverage, retention, wrong_choices
from reglesdor.results.analysis.answers import (
    BOARD_GAMES,
    CARD,
    RULE,
    Kinds,
    every_answer,
    evidence_rows,
    recorded_choices,
)
from reglesdor.results.result_set import Results
from reglesdor.results.stats import compare, design_effects, tally, wilson

__all__ = ["cards_to_review", "findings", "retention_sentence"]

# For a whole report: shared between the four kinds of test, then within each. It is half of the 5 % that the
# report promises, because the allowance for answers given in one room is itself an estimate.
FALSE_ALARM = 0.025
MIN_GAP = 0.10  # a smaller one may be real, but is not worth an action
CARD_GAP = 0.25  # the cards of a rule are never equally hard
MIN_GAMES = 5
TOO_EASY = 0.90
OVERRULED = 0.10
UNEXPLAINED = 0.20
LONG_AFTER = 91  # days: the sentence on retention makes this one comparison, chosen beforehand

# kind: what is compared, and what is held equal meanwhile
_TESTS = {
    "rule": (RULE, ["pack_id", "site"]),
    "site": (["site"], ["wording"]),
    "card": (CARD, [*RULE, "site"]),
    "rule_at_site": ([*RULE, "site"], ["wording"]),
}
_KINDS = ("overall", *_TESTS, "unexplained")
_COLUMNS = [
    "kind",
    *RULE,
    "site",
    "wording",
    "evidence",
    "games",
    "n",
    "correct",
    "rate",
    "others",
    "gap",
    "p",
]


def findings(results: Results, *, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """What to act on: the largest gap of each `kind` first. Empty when the data supports nothing.

    `n`, `correct` and `rate` cover the answers that could be compared, and `others` is the success of the
    other rules, sites or cards on equal terms. For the kind "unexplained", they count finished games.
    """
    answers = _evidence(results, kinds)
    cards, rules = _weak(answers, "card"), _weak(answers, "rule")
    if len(cards) and len(rules):  # one faulty card does not make a weak rule
        sound = {name: table[~table["wording"].isin(cards["wording"])] for name, table in answers.items()}
        rules = rules.merge(_weak(sound, "rule")[RULE], on=RULE)
        del sound  # a second copy of every answer
    found = {"overall": _overall(answers["first"]), "rule": rules, "card": cards}
    return _ranked(found | _weak_sites(answers) | {"unexplained": _unexplained(results)})


def retention_sentence(results: Results) -> str:
    """Whether success falls once three months have passed since a site covered a rule."""
    table = retention(results, (0, LONG_AFTER))
    if table["small"].any() or table["sessions"].min() < MIN_GAMES:
        return _("Il y a encore trop peu de réponses pour dire si les règles s’oublient avec le temps.")
    soon, later = table.to_dict("records")
    if later["change_high"] < 0:
        verdict = _("Les règles s’oublient")
    elif later["change_low"] > 0:
        verdict = _("La réussite monte avec le délai")
    else:
        verdict = _("Aucun oubli n’est établi")
    return _(
        "{verdict} : {soon} de réussite dans les trois mois après qu’un site a abordé une règle, {later} "
        "au-delà (écart : {interval} points ; on suit des sites, pas les mêmes personnes)."
    ).format(
        verdict=verdict,
        soon=formatting.percent(soon["rate"]),
        later=formatting.percent(later["rate"]),
        interval=formatting.change_interval(later["change_low"], later["change_high"]),
    )


def site_findings(results: Results) -> pd.DataFrame:
    """The rows of `findings` that name a site, without the work for the others."""
    return _ranked(_weak_sites(_evidence(results)))


def _weak_sites(answers: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """A site is blamed as a whole only if it is weak without its worst rule. Otherwise that rule is named."""
    sites, cells = _weak(answers, "site"), _compared(answers, "rule_at_site")
    rules = _significant(cells)
    if len(worst := _worst_rules(cells, sites)):
        # The site has passed the strict test. The rest of its answers only have to confirm it.
        rest = _compared({name: _without(table, worst) for name, table in answers.items()}, "site")
        named = worst[~worst["site"].isin(rest.loc[rest["p"] <= FALSE_ALARM, "site"])]
        sites = sites[~sites["site"].isin(named["site"])]
        rules = pd.concat([rules, named])
    rules = rules[~rules["site"].isin(sites["site"])]
    return {"site": sites, "rule_at_site": _largest_first(rules, "rule_at_site")}


def _worst_rules(cells: pd.DataFrame, sites: pd.DataFrame) -> pd.DataFrame:
    """For each of `sites`, the rule that costs it the most right answers."""
    cells = cells[cells["gap"] >= MIN_GAP].merge(sites[["site", "evidence"]], on=["site", "evidence"])
    cells = cells.assign(lost=cells["gap"] * cells["n"]).sort_values("lost", ascending=False, kind="stable")
    return cells.drop_duplicates("site").drop(columns="lost")


def _without(answers: pd.DataFrame, cells: pd.DataFrame) -> pd.DataFrame:
    own, unwanted = (pd.MultiIndex.from_frame(table[[*RULE, "site"]]) for table in (answers, cells))
    return answers[~own.isin(unwanted)]


def _ranked(found: dict[str, pd.DataFrame]) -> pd.DataFrame:
    kinds = sorted(found, key=_KINDS.index)
    by_kind = [[row | {"kind": kind} for row in found[kind].to_dict("records")] for kind in kinds]
    table = pd.DataFrame([row for rank in zip_longest(*by_kind) for row in rank if row], columns=_COLUMNS)
    texts = dict.fromkeys(["kind", "pack_id", "title", "site", "wording", "evidence"], "str")
    counts = dict.fromkeys(["rule", "games", "n", "correct"], "Int64")
    table = table.astype(dict.fromkeys(_COLUMNS, "float64") | texts | counts)
    return table.assign(rate=(table["correct"] / table["n"]).astype("float64"))


def cards_to_review(results: Results, found: pd.DataFrame | None = None) -> pd.DataFrame:
    """Rows of `by_card`, one for each `reason`. `found` saves computing `findings` again.

    "too_easy": surely over 90 % at the first attempt. "far_below_rule": far below its rule's other cards.
    "wrong_choice_wins": one wrong choice is surely picked more than the expected answer.
    "overruled": trainers surely contradict the card on more than one choice in ten.
    """
    cards = by_card(results)
    sure = 1 - FALSE_ALARM / max(len(cards), 1)
    chosen = results.answers[results.answers["choice"].notna()]
    disputes = chosen.groupby("wording")["overruled"].agg(["sum", "size"])
    wrong = wrong_choices(results)
    expected = wrong["n"] - wrong.groupby(CARD)["picks"].transform("sum")
    effects = tally(recorded_choices(results), ["wording"]).set_index("wording")["effect"]
    effect = effects[wrong["wording"]].to_numpy()
    weak = _weak(_evidence(results), "card") if found is None else found[found["kind"] == "card"]
    reasons: dict[str, Any] = {
        "far_below_rule": weak["wording"],
        "wrong_choice_wins": wrong["wording"][
            wilson(wrong["picks"] / effect, (wrong["picks"] + expected) / effect, sure)[0] > 0.5
        ],
        "overruled": disputes.index[wilson(disputes["sum"], disputes["size"], sure)[0] > OVERRULED],
        "too_easy": cards["wording"][cards["low"] > TOO_EASY],
    }
    flagged = (cards[cards["wording"].isin(which)].assign(reason=reason) for reason, which in reasons.items())
    return pd.concat(flagged, ignore_index=True)


def _evidence(results: Results, kinds: Kinds = BOARD_GAMES) -> dict[str, pd.DataFrame]:
    first = evidence_rows(results, kinds=kinds)
    answers = {"first": first, "closing": evidence_rows(results, "closing", kinds=kinds)}
    if first["everyone_answers"].any():  # every card is then put to the whole room, in the same way
        answers["all"] = every_answer(results, kinds)
    return answers


def _weak(answers: dict[str, pd.DataFrame], kind: str) -> pd.DataFrame:
    weak = _significant(_compared(answers, kind))
    if kind == "card":
        weak = weak[weak["correct"] < weak["n"] / 2]
    return _largest_first(weak, kind)


def _compared(answers: dict[str, pd.DataFrame], kind: str) -> pd.DataFrame:
    """Each group that has enough games, on each evidence. `p` is missing where the gap is too small."""
    group, equal = _TESTS[kind]
    strata, gap = [*equal, "explained"], CARD_GAP if kind == "card" else MIN_GAP
    compared = [compare(table, group, strata, gap) for table in answers.values()]
    tests = pd.concat(compared, ignore_index=True)
    tests["evidence"] = np.repeat(list(answers), list(map(len, compared)))
    if "site" in group:
        tests = tests[tests["site"] != ""]
    return tests[tests["games"] >= MIN_GAMES]


def _significant(tests: pd.DataFrame) -> pd.DataFrame:
    return tests[tests["p"] * len(tests) * len(_TESTS) <= FALSE_ALARM]  # Bonferroni


def _largest_first(weak: pd.DataFrame, kind: str) -> pd.DataFrame:
    """Where play and the closing round agree, play is quoted: it comes before any explanation."""
    group, _equal = _TESTS[kind]
    return weak.drop_duplicates(group).sort_values("gap", ascending=False, kind="stable")


def _overall(first: pd.DataFrame) -> pd.DataFrame:
    """When every rule is weak everywhere, no comparison shows it."""
    games, n, correct = first["session_id"].nunique(), len(first), int(first["correct"].sum())
    effect = design_effects(first).mean() if n else 1.0
    weak = games >= MIN_GAMES and wilson(correct / effect, n / effect, 0.999)[1] < 0.5
    return pd.DataFrame([{"evidence": "first", "games": games, "n": n, "correct": correct}] if weak else [])


def _unexplained(results: Results) -> pd.DataFrame:
    """The rules often left unexplained. This is a count, so it needs no test."""
    rules = coverage(results)
    rules = rules.assign(n=rules["games"], correct=rules["games"] - rules["unexplained"])
    rules["gap"] = rules["unexplained"] / rules["games"]
    often = rules[(rules["unexplained"] >= MIN_GAMES) & (rules["gap"] >= UNEXPLAINED)]
    return often.sort_values("gap", ascending=False, kind="stable")
