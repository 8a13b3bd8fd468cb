"""The story and the replies that a talk shows. They are free text, so they are kept outside its events."""

import base64
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from reglesdor.game import Picture, Story
from reglesdor.game.talk import Reply
from reglesdor.store import doubts

if TYPE_CHECKING:
    from reglesdor.store.games import Store

TEXTS = (
    "SELECT session, text FROM talk_stories UNION ALL"
    " SELECT session, note_text || char(10) || reply_text FROM talk_replies WHERE note_id != ''"
)
# The row stays, since the talk's plan finds each reply by its place.
_EMPTY_REPLIES = "UPDATE talk_replies SET note_id = '', note_text = '', reply_text = ''"


class StoryRow(NamedTuple):
    session: str
    text: str
    media_type: str = ""
    picture: str = ""  # in base 64


def story_rows(session_id: str, story: Story | None) -> list[StoryRow]:
    if story is None:
        return []
    if story.picture is None:
        return [StoryRow(session_id, story.text)]
    encoded = base64.b64encode(story.picture.data).decode()
    return [StoryRow(session_id, story.text, story.picture.media_type, encoded)]


def read_story(stored: Iterable[Sequence[Any]]) -> Story | None:
    for row in map(StoryRow._make, stored):
        return Story(
            row.text, Picture(row.media_type, base64.b64decode(row.picture)) if row.picture else None
        )
    return None


def reply_rows(session_id: str, replies: Iterable[Reply]) -> list[tuple[Any, ...]]:
    return [(session_id, *reply) for reply in replies]


def read_replies(stored: Iterable[Sequence[Any]]) -> tuple[Reply, ...]:
    return tuple(Reply(*fields) for _id, *fields in stored)


def forget(store: "Store", session_ids: Iterable[str]) -> None:
    """They only serve while the talk is on screen, and nobody can correct them: they go whole."""
    for session_id in holders(store).intersection(session_ids):
        with store.changing(session_id, correction=False):
            store.database.execute("DELETE FROM talk_stories WHERE session = ?", (session_id,))
            store.database.execute(f"{_EMPTY_REPLIES} WHERE session = ?", (session_id,))


def forget_note(store: "Store", note_id: str) -> None:
    execute = store.database.execute
    for (session_id,) in execute("SELECT session FROM talk_replies WHERE note_id = ?", (note_id,)):
        with store.changing(session_id, correction=False):
            execute(f"{_EMPTY_REPLIES} WHERE session = ? AND note_id = ?", (session_id, note_id))


def holders(store: "Store") -> set[str]:
    """The talks that still hold a story or a reply."""
    return {session_id for session_id, _text in store.database.execute(TEXTS)}


def naming(store: "Store", people: Iterable[tuple[str, str]]) -> set[str]:
    """The talks whose texts hold a word of these names or staff numbers."""
    telling = doubts.telling_words(people)
    return {key for key, text in store.database.execute(TEXTS) if doubts.found_in(text, telling)}
