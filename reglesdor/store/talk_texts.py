"""The story and the replies that a talk shows. They are free text, so they are kept outside its events."""

import base64
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from reglesdor.game import Picture, Story
from reglesdor.game.talk import Reply
from reglesdor.store import doubts

if TYPE_CHECKING:
    from reglesdor.store.games import Store

_TEXT_COLUMNS = (("talk_stories", "text"), ("talk_replies", "note_text"), ("talk_replies", "reply_text"))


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


def blank_names(store: "Store", people: Iterable[tuple[str, str]]) -> None:
    """These texts are copies that nobody can correct, so an erasure takes out any word of these names."""
    execute, telling = store.database.execute, doubts.telling_words(people)
    for table, column in _TEXT_COLUMNS:
        for rowid, session_id, text in execute(f"SELECT rowid, session, {column} FROM {table}"):
            if found := doubts.found_in(text, telling):
                with store.changing(session_id, correction=False):
                    execute(
                        f"UPDATE {table} SET {column} = ? WHERE rowid = ?",
                        (doubts.blanked(text, found), rowid),
                    )
