"""What is played of a pack that is still being written: all but what is unfinished or still to be reviewed.

It depends on the latest text alone, so a correction never waits for an unrelated card.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from reglesdor.content import limits
from reglesdor.content.checks import Fault, check_pack
from reglesdor.content.tidying import tidy_pack
from reglesdor.game import Pack, Rule
from reglesdor.i18n import _, ngettext

_MOST_NAMED = 4
_JUDGED_APART = ("cards", "explanation", "key_points", "talking_points")  # of a rule


class Gap(NamedTuple):
    """Something that is left out."""

    name: str
    whole_rule: int | None = None  # its number


@dataclass(frozen=True)
class Split:
    played: Pack | None  # None if what is finished does not make a game
    left_out: tuple[Gap, ...]
    obstacle: Fault | None  # why nothing is played
    to_review: int  # how many cards

    @property
    def caveat(self) -> str:
        """How the game differs from what was typed; empty if it does not."""
        if not self.to_review:
            return self._missing()
        waiting = ngettext("{n} carte est à relire.", "{n} cartes sont à relire.", self.to_review)
        return f"{waiting.format(n=self.to_review)} {self._missing()}"

    def _missing(self) -> str:
        if self.played is None:
            if self.left_out and self.obstacle and self.obstacle.field == "rules":
                message = _("Pas encore jouable : il faut de {least} à {most} règles terminées.")
                return message.format(least=limits.MIN_RULES, most=limits.MAX_RULES)
            return _("Pas encore jouable. {fault}").format(fault=self.obstacle)
        if not self.left_out:
            return ""
        places = [gap.name for gap in self.left_out]
        if len(places) > _MOST_NAMED + 1:
            places[_MOST_NAMED:] = [_("et {n} autres").format(n=len(places) - _MOST_NAMED)]
        text = _("On joue et on imprime sans ce qui reste à compléter : {places}.")
        text = text.format(places=", ".join(places))
        if any(gap.whole_rule and gap.whole_rule <= len(self.played.rules) for gap in self.left_out):
            text += " " + _("Les règles suivantes changent donc de numéro.")
        return text


def unreviewed(pack: Pack) -> list[Fault]:
    message = _("à relire. Ouvrez cette carte dans Plus › Contenus, puis acceptez-la.")
    return [
        Fault("to_review", message, rule=r, card=c)
        for r, rule in enumerate(pack.rules)
        for c, card in enumerate(rule.cards)
        if card.to_review
    ]


def split(pack: Pack) -> Split:
    pack = tidy_pack(pack)
    faulty = {
        (fault.rule, fault.card)
        for fault in check_pack(pack)
        if fault.card is not None or fault.field not in _JUDGED_APART
    }
    waiting = unreviewed(pack)
    faulty |= {(fault.rule, fault.card) for fault in waiting}
    rules = []
    left_out: list[Gap] = []
    for r, rule in enumerate(pack.rules):
        kept = [c for c in range(len(rule.cards)) if (r, c) not in faulty][: limits.MAX_CARDS]
        if kept and (r, None) not in faulty:
            shown, gaps = _with_fitting_texts(rule)
            rules.append(replace(shown, cards=tuple(rule.cards[c] for c in kept)))
            name = _("carte {card} de la règle {rule}")
            dropped = (c for c in range(len(rule.cards)) if c not in kept)
            left_out += [*gaps, *(Gap(name.format(card=c + 1, rule=r + 1)) for c in dropped)]
        else:
            left_out.append(Gap(_("règle {n}").format(n=r + 1), whole_rule=r + 1))
    played = replace(pack, rules=tuple(replace(rule, number=n) for n, rule in enumerate(rules, 1)))
    obstacle = next(iter(check_pack(played)), None)
    return Split(None if obstacle else played, tuple(left_out), obstacle, len(waiting))


def _with_fitting_texts(rule: Rule) -> tuple[Rule, list[Gap]]:
    """A text that is too long, or a point too many, waits alone: its rule is still played."""
    gaps: list[Gap] = []

    def fitting(points: tuple[str, ...], longest: int, most: int, name: str) -> tuple[str, ...]:
        kept = [index for index, point in enumerate(points) if len(point) <= longest][:most]
        gaps.extend(Gap(name.format(n=i + 1, rule=rule.number)) for i in range(len(points)) if i not in kept)
        return tuple(points[index] for index in kept)

    name = _("point clé {n} de la règle {rule}")
    key = fitting(rule.key_points, limits.KEY_POINT, limits.MAX_KEY_POINTS, name)
    name = _("point de discussion {n} de la règle {rule}")
    talking = fitting(rule.talking_points, limits.TALKING_POINT, limits.MAX_TALKING_POINTS, name)
    if len(rule.explanation) > limits.RULE_EXPLANATION:
        gaps.append(Gap(_("explication de la règle {rule}").format(rule=rule.number)))
        rule = replace(rule, explanation="")
    return replace(rule, key_points=key, talking_points=talking), gaps


def only_a_title(rule: Rule) -> bool:
    return not rule.explanation.strip() and not rule.key_points


def unexplained(pack: Pack) -> str:
    """A warning, or nothing: such a rule can be played, but there is nothing to read out or take home."""
    numbers = [str(n) for n, rule in enumerate(pack.rules, 1) if only_a_title(rule)]
    message = ngettext(
        "La règle {numbers} n’a pas d’explication : l’écran et le livret n’en donneront que le titre.",
        "Les règles {numbers} n’ont pas d’explication : l’écran et le livret n’en donneront que le titre.",
        len(numbers),
    )
    return message.format(numbers=", ".join(numbers)) if numbers else ""
