"""What a site's next talk should be about, and why."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from reglesdor import site_history, themes
from reglesdor.game import Pack
from reglesdor.game.due import Due, most_due, why
from reglesdor.game.plan import RECALL_CARDS
from reglesdor.game.talk import Story
from reglesdor.i18n import _
from reglesdor.store import Store


class Suggestion(NamedTuple):
    rules: tuple[int, ...]
    recall: tuple[int, ...]
    story: Story | None
    reason: str  # one sentence, which names no rule by its title: the room may see it


def suggest(store: Store, pack: Pack, site: str, on: date) -> Suggestion:
    """The month's theme if one is set, or else the rule most due at the site."""
    dues = _dues(store, pack, site, on)
    if theme := themes.theme_of(store.folder, pack, on):
        alone = themes.may_set(store.folder)
        reason = _("C’est le thème que vous avez choisi pour ce mois.")
        if not alone:
            reason = _("C’est le thème du mois, choisi par le siège.")
        return Suggestion(theme.rules, _recalled(dues, theme.rules), theme.story, reason)
    rules = (dues[0].rule,)
    return Suggestion(rules, _recalled(dues, rules), None, why(dues[0], on))


def recall_rules(store: Store, pack: Pack, site: str, on: date, theme: Collection[int]) -> tuple[int, ...]:
    """Up to two rules outside the theme that the site has covered, the most due first."""
    return _recalled(_dues(store, pack, site, on), theme)


def _dues(store: Store, pack: Pack, site: str, on: date) -> list[Due]:
    seen = site_history.seen_at(store, pack.id, site, pack.rules)
    return most_due((rule.number for rule in pack.rules), seen, on)


def _recalled(dues: Iterable[Due], theme: Collection[int]) -> tuple[int, ...]:
    return tuple(due.rule for due in dues if due.last_covered and due.rule not in theme)[:RECALL_CARDS]
