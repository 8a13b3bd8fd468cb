"""N.sql takes a database from format N - 1 to N. A new database runs them all. Never edit a released one."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from reglesdor.store.migrations import format_6

FORMAT_VERSION = 6


def migrate(connection: sqlite3.Connection, version: int, folder: Path) -> None:
    """From that format to the current one. `folder` is the data folder."""
    for statement in statements_after(version):
        connection.execute(statement)
    if 0 < version < 6:
        format_6.complete(lambda *query: connection.execute(*query).fetchall(), folder)


def statements_after(version: int) -> Iterator[str]:
    """One by one, because executescript() would commit the transaction that they must share."""
    for number in range(version + 1, FORMAT_VERSION + 1):
        statement = ""
        for line in Path(__file__).with_name(f"{number}.sql").read_text(encoding="utf-8").splitlines(True):
            statement += line
            if sqlite3.complete_statement(statement):
                yield statement
                statement = ""
        yield f"PRAGMA user_version = {number}"
