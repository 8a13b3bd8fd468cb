import multiprocessing
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reglesdor.paths import data_folder
from reglesdor.store.database import FILE_NAME


@pytest.fixture
def format_1_file():
    """In the data folder, closed, as the first release leaves it."""
    path = data_folder() / FILE_NAME
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    return path


@pytest.fixture(scope="session")
def processes():
    """Real ones, which start in milliseconds where they can be forked with the package already imported."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.store.writer"])
    return context
