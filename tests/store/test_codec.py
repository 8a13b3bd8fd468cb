import json
import sqlite3
from contextlib import closing
from dataclasses import fields

import pytest

from reglesdor import Session
from reglesdor.game import events
from reglesdor.store import DamagedGame, codec
from tests.support import make_pack, rewrite_events, started


def test_what_the_first_release_stored_is_written_again_byte_for_byte(format_1_file):
    with closing(sqlite3.connect(format_1_file)) as connection:
        bodies = [body for (body,) in connection.execute("SELECT body FROM contents")]
        rows = connection.execute("SELECT at, kind, data FROM events").fetchall()
    contents = [(codec.decode_board if "squares" in body else codec.decode_pack)(body) for body in bodies]
    assert len(contents) == 2
    assert list(map(codec.encode_content, contents)) == bodies
    assert [codec.encode_event(codec.decode_event(*row)) for row in rows] == rows


def test_no_event_and_no_field_is_left_out_of_storage():
    kinds = {*events.Event.__subclasses__(), *events.DebriefEvent.__subclasses__()} - {events.DebriefEvent}
    stored = {kind: {"at", *names} for kind, names in codec._EVENTS.values()}
    stored |= {shape: set(names) for shape, names in codec._SHAPES.items()}
    assert stored == {kind: {each.name for each in fields(kind)} for kind in (*kinds, *codec._SHAPES)}


def test_a_field_with_a_default_may_be_absent():
    stored = json.loads(codec.encode_content(make_pack(1, 1)))
    (rule,) = stored["rules"]
    del stored["logo"], stored["example"], rule["talking_points"], rule["cards"][0]["picture"]
    assert codec.decode_pack(json.dumps(stored)) == make_pack(1, 1)
    with pytest.raises(codec.NewerShape):
        codec.decode_pack(json.dumps(stored | {"music": "la.ogg"}))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("kind = 'teleported'", "version plus récente"),
        ("data = json_set(data, '$.wind', 3)", "version plus récente"),
        ("kind = 'r%l?ed'", "illisible"),
        ("data = '{}'", "illisible"),
    ],
)
def test_a_game_from_a_newer_version_is_not_called_damaged(store, change, message):
    session = started(store)
    rewrite_events(store, change)
    with pytest.raises(DamagedGame, match=message):
        Session.open(store, session.id)
