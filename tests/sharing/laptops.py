"""Laptops with data folders of their own, around one shared folder and one for names."""

import io
import shutil
import zipfile
from datetime import UTC, datetime

import pytest

from reglesdor import Session, Store, load_results
from reglesdor.exchange import exchange
from reglesdor.people.attendance_file import read_attendance
from reglesdor.sharing import layout
from reglesdor.sharing.status import status
from reglesdor.store import Setting
from tests.backup.games import finished
from tests.support import FakeClock


class Laptop:
    def __init__(self, folder):
        self.folder, self.store = folder, Store(folder)

    def play(self, month=3, **options):
        return finished(
            self.store, clock=FakeClock(datetime(2026, month, 10, tzinfo=UTC).timestamp()), **options
        )

    def game(self, session):
        return Session.open(self.store, session.id)

    def open(self, session_id):
        return Session.open(self.store, session_id)

    def sync(self):
        return exchange(self.folder)

    def status(self, part="results"):
        return status(self.store)[part]

    def snapshot(self):
        self.store.database.settle()
        return self.store.database.path.read_bytes()

    def go_back_to(self, snapshot):
        """As a repair from an older backup does."""
        self.store.close()
        self.store.database.path.write_bytes(snapshot)
        self.store = Store(self.folder)


class Company:
    def __init__(self, root):
        self.root, self.laptops = root, []
        self.shared, self.names = root / "Règles d’or [partagé]", root / "Présences RH"
        for folder in (self.shared, self.names):
            folder.mkdir()
        layout.prepare(self.shared)

    def laptop(self, copy_of=None):
        folder = self.root / f"portable {len(self.laptops)}"
        if copy_of:
            copy_of.store.database.settle()
            shutil.copytree(copy_of.folder, folder)
        self.laptops.append(laptop := Laptop(folder))
        self.connect(laptop.store)
        return laptop

    def connect(self, store):
        store.set_setting(Setting.SHARED_FOLDER, str(self.shared))
        store.set_setting(Setting.NAMES_FOLDER, str(self.names))

    def close(self):
        for laptop in self.laptops:
            laptop.store.close()

    def files(self):
        return files_in(self.shared / layout.RESULTS)

    def results(self):
        return load_results(self.shared, progress=False)

    def ids(self):
        return set(self.results().sessions["session_id"])

    def present(self):
        found = read_attendance((path.name, path.read_bytes()) for path in files_in(self.names))
        return {(row.session_id, row.name) for row in found.rows}


@pytest.fixture
def company(tmp_path):
    yield (made := Company(tmp_path))
    made.close()


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.name != layout.NAMES_MARKER)


def text_in(folder):
    """Every file's name and bytes, unzipped."""
    parts = []
    for path in files_in(folder):
        parts += [path.name.encode(), data := path.read_bytes()]
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                parts[-1:] = map(archive.read, archive.namelist())
    return b"\n".join(parts).decode(errors="ignore").lower()
