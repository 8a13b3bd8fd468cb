"""Sessions from one database to another: in a restore, in a repair, and into an earlier backup."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from reglesdor.store import rows
from reglesdor.store.database import StoreError
from reglesdor.store.games import Store
from reglesdor.store.versions import Order, compare


def standing(copy: rows.Rows, target: Store) -> Order:
    """How this copy of a session stands to the target's. One that the target lacks is ahead."""
    if not target.exists(copy.labels.head.id):
        return Order.AHEAD
    theirs, ours = copy.version, target.copy_of(copy.labels.head.id).version
    order = compare(theirs, ours)
    return Order.AHEAD if order is Order.SAME and theirs.facts.keys() > ours.facts.keys() else order


def whatever_verifies(damaged: Store) -> Iterator[tuple[str | None, rows.Rows | None]]:
    """Each session that a damaged file lists, with its rows if they still fit its checksums.

    The id is None where not even that can be read.
    A table is read whole if it can be, which needs no index, and else session by session.
    """
    damaged.database.read_through_bad_text()
    execute = damaged.database.execute
    scanned = {table: _scan(damaged, table) for table in rows.ORDERS}

    def read(table: str, session_id: str) -> list[Any]:
        whole = scanned[table]
        return rows.read_table(execute, table, session_id) if whole is None else whole[session_id]

    for head in _heads(damaged):
        if head is None:
            yield None, None
            continue
        try:
            labels = rows.Labels(head, {table: read(table, head.id) for table in rows.LABEL_TABLES})
            copy = rows.Rows(labels, read("events", head.id))
        except StoreError:
            yield head.id, None
        else:
            yield head.id, copy if labels.are_whole and head.vouches_for(copy.events) else None


def _scan(damaged: Store, table: str) -> dict[str, list[Any]] | None:
    by_session = defaultdict[str, list[Any]](list)
    try:
        for row in damaged.database.execute(f"SELECT * FROM {table} NOT INDEXED"):
            by_session[row[0]].append(row)
    except StoreError:
        return None
    return by_session


def _heads(damaged: Store) -> Iterator[rows.Head | None]:
    """One at a time, so that a lost page costs only the sessions that are on it."""
    execute = damaged.database.execute
    try:
        rowids = execute("SELECT rowid FROM sessions INDEXED BY sessions_by_date")
    except StoreError:
        rowids = []
    with suppress(StoreError):
        rowids += execute("SELECT rowid FROM sessions NOT INDEXED")
    for rowid in sorted(set(rowids)):
        try:
            yield from map(rows.Head._make, execute("SELECT * FROM sessions WHERE rowid = ?", rowid))
        except StoreError:
            yield None
