"""How often a site has met each card, so that set-up can deal the others first."""

from collections import Counter
from contextlib import suppress
from functools import cache

from reglesdor.game import Kind
from reglesdor.results.sites import site_key
from reglesdor.session import Session
from reglesdor.store import DamagedGame, Store

# Each game counted is replayed. And over all time, a new card would come first for hundreds of games.
_GAMES_COUNTED = 30
_GAMES_SEARCHED = 300


def times_played(store: Store, site: str, pack_id: str) -> Counter[str]:
    """By card id, in play or in the closing round, over the site's latest games with this pack."""
    key = cache(site_key)
    here = [session_id for session_id, name in store.sites() if key(name) == key(site.strip())]
    played, counted = Counter[str](), 0
    for session_id in here[:_GAMES_SEARCHED]:
        with suppress(DamagedGame):  # the list of past games reports it
            setup = store.record(session_id).setup
            if setup.kind == Kind.SCREEN and setup.pack.id == pack_id:
                game = Session.open(store, session_id).game
                played.update(answer.card.id for answer in game.answers)
                played.update(answer.card.id for answer in game.debrief.closing)
                counted += 1
        if counted == _GAMES_COUNTED:
            break
    return played
