"""The story and the replies that a talk shows. They are free text, so they are kept outside its events."""

import base64
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from reglesdor.game import Picture, Story
from reglesdor.game.talk import Reply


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
