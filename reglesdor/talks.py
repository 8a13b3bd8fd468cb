"""What a talk is made of: the trainer's choices, and for the rest what the site's past calls for."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from reglesdor import inputs
from reglesdor.content import load_board
from reglesdor.game import IllegalMove, Kind, Pack, Setup, Story
from reglesdor.game.plan import THEME_SIZES, plan_talk
from reglesdor.game.play import Deal, choice_seed
from reglesdor.game.talk import NO_TIME_LIMIT, Reply
from reglesdor.i18n import _
from reglesdor.store import Store
from reglesdor.store.follow_ups import untold_replies
from reglesdor.suggestion import recall_rules, suggest


class Content(NamedTuple):
    theme: tuple[int, ...]
    recall: Sequence[int] = ()  # rules that the site has covered, the most due first
    story: Story | None = None
    replies: tuple[Reply, ...] = ()


def prepare(
    store: Store,
    pack: Pack,
    site: str,
    on: date,
    rules: Iterable[int] | None,
    story: Story | None,
    replies: Sequence[Reply] | None,
    recall: Sequence[int] | None,
) -> Content:
    if rules is None:
        suggested = suggest(store, pack, site, on)
        rules, story = suggested.rules, suggested.story if story is None else story
    theme = inputs.rule_numbers(rules, pack)
    if len(theme) not in THEME_SIZES:
        raise IllegalMove(_("Le thème d’un quart d’heure sécurité compte 1 à 3 règles."))
    if recall is None:
        recall = recall_rules(store, pack, site, on, theme)
    recalled = [rule for each in recall for rule in inputs.rule_numbers([each], pack)]
    if story and not (story.text.strip() or story.picture):
        story = None
    if replies is None:
        replies = untold_replies(store, site)
    return Content(theme, list(dict.fromkeys(recalled)), story, tuple(Reply(*each) for each in replies))


def setup(kind: Kind, pack: Pack, teams: int, content: Content, deal: Deal, now: float) -> Setup:
    """Every stored session has a board. This one's is never used."""
    theme, recall, story, replies = content
    return Setup(
        teams,
        pack,
        load_board(),
        deal,
        NO_TIME_LIMIT,
        everyone_answers=teams > 0,
        choice_seed=choice_seed(deal, now),
        kind=kind,
        rules=theme,
        plan=plan_talk(
            pack, theme, recall, replies=len(replies), story=story is not None, group=kind == Kind.TALK
        ),
    )
