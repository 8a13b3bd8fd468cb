"""Which rule a site should take next: never covered, then the longest ago, sooner where it was missed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from reglesdor.i18n import _, ngettext

# With fewer answers than this, one unlucky card would decide: the rule goes by coverage alone.
ENOUGH_ANSWERS = 5
# A rule counts as missed below this success rate.
MISSED_BELOW = 0.6
# A missed rule is due as if this many times more days had passed.
MISSED_HASTE = 2


class Reason(StrEnum):
    NEVER_COVERED = "never_covered"
    MISSED = "missed"
    LONGEST_AGO = "longest_ago"


@dataclass(frozen=True)
class Seen:
    """What one session at a site did with one rule. The counts are those of the rule's first card."""

    rule: int
    day: date
    covered: bool
    right: int = 0
    answered: int = 0


@dataclass(frozen=True)
class Due:
    rule: int
    last_covered: date | None
    n: int
    rate: float | None  # None with no answer
    reason: Reason


def most_due(rules: Iterable[int], seen: Iterable[Seen], on: date) -> list[Due]:
    """Every rule, the most due first, then the most missed, then by number. Nothing after `on` counts."""
    past = [each for each in seen if each.day <= on]
    dues = [_due(rule, [each for each in past if each.rule == rule]) for rule in rules]
    return sorted(
        dues, key=lambda due: (-_urgency(due, on), due.rate if due.reason is Reason.MISSED else 1, due.rule)
    )


def why(due: Due, on: date) -> str:
    """One sentence that says why the rule is due."""
    if due.last_covered is None:
        return _("La règle {rule} n’a jamais été abordée sur ce site.").format(rule=due.rule)
    ago = _ago((on - due.last_covered).days)
    if due.reason is Reason.MISSED and due.rate is not None:
        text = _("La règle {rule} est souvent manquée sur ce site ({wrong} réponses sur {n}).")
        return text.format(rule=due.rule, wrong=round(due.n * (1 - due.rate)), n=due.n)
    return _("La règle {rule} a été abordée pour la dernière fois sur ce site {ago}.").format(
        rule=due.rule, ago=ago
    )


def _due(rule: int, seen: list[Seen]) -> Due:
    last_covered = max((each.day for each in seen if each.covered), default=None)
    n = sum(each.answered for each in seen)
    rate = sum(each.right for each in seen) / n if n else None
    if last_covered is None:
        reason = Reason.NEVER_COVERED
    elif rate is not None and n >= ENOUGH_ANSWERS and rate < MISSED_BELOW:
        reason = Reason.MISSED
    else:
        reason = Reason.LONGEST_AGO
    return Due(rule, last_covered, n, rate, reason)


def _urgency(due: Due, on: date) -> float:
    if due.last_covered is None:
        return float("inf")
    days = (on - due.last_covered).days
    # Half a day puts a missed rule ahead of the others that were covered today.
    return (days + 0.5) * MISSED_HASTE if due.reason is Reason.MISSED else days


def _ago(days: int) -> str:
    if days == 0:
        return _("aujourd’hui")
    if days < 60:
        return ngettext("il y a {n} jour", "il y a {n} jours", days).format(n=days)
    return _("il y a {n} mois").format(n=round(days / 30.44))
