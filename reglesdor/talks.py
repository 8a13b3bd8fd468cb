"""What a talk is made of: the trainer's choices, and for the rest what the site's past calls for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from typing import NamedTuple

from reglesdor import inputs
from reglesdor.content import load_board
from reglesdor.game import IllegalMove, Kind, Pack, Setup, Story
from reglesdor.game.plan import THEME_SIZES, plan_talk
from reglesdor.game.play import Deal, choice_seed
from reglesdor.game.talk import NO_TIME_LIMIT, Reply, first_state
from reglesdor.i18n import _
from reglesdor.site_names import site_key
from reglesdor.store import DamagedGame, Store
from reglesdor.store.follow_ups import untold_replies
from reglesdor.suggestion import recall_rules, suggest

# Each session counted is replayed. And over all time, a new card would come first for hundreds of them.
_SESSIONS_COUNTED = 30
_SESSIONS_SEARCHED = 300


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


def times_played(store: Store, site: str, pack_id: str) -> Counter[str]:
    """By card id, over the site's latest games and talks with this pack, closing rounds included."""
    key = cache(site_key)
    here = [session_id for session_id, name in store.sites() if key(name) == key(site.strip())]
    played, counted = Counter[str](), 0
    for session_id in here[:_SESSIONS_SEARCHED]:
        with suppress(DamagedGame):  # the list of past games reports it
            started = store.record(session_id).setup
            if started.kind in (Kind.SCREEN, Kind.TALK) and started.pack.id == pack_id:
                game = first_state(started)
                for event in store.events(session_id):
                    game = game.apply(event)
                played.update(each.card.id for each in game.judged)
                played.update(each.card.id for each in game.debrief.closing)
                counted += 1
        if counted == _SESSIONS_COUNTED:
            break
    return played
