"""The connection: durability, the format version, and failures put into words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from reglesdor.errors import UserError
from reglesdor.files.disk import patiently
from reglesdor.i18n import _
from reglesdor.store import migrations
from reglesdor.store.settings import Scope, settings_of

FILE_NAME = "reglesdor.sqlite"
_APPLICATION_ID = int.from_bytes(b"RdOr")
_BUSY_SECONDS = 2
_SETTLE_MILLISECONDS = 50
_COLUMNS = (
    'SELECT m.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master m, pragma_table_info(m.name) c'
    " WHERE m.type = 'table'"
)


class StoreError(UserError):
    """The database cannot be read or written. Nothing was overwritten."""


class Conflict(StoreError):
    """Another window acted first. The session has caught up, and the action was not applied."""


class DamagedDatabase(StoreError):
    """The file, or the part of it that was being read, is not what was written."""


class NewerDatabase(StoreError):
    """A later version of the game wrote it."""


class NoDatabase(StoreError):
    """A folder was to be read, and no game was ever stored there."""


class _CannotWrite(StoreError):
    """The disk is full, or the folder is protected."""


def connect(path: Path, options: str, timeout: float = 0) -> sqlite3.Connection:
    # The folder may be a Windows share, whose host SQLite wants in the path of the URI.
    uri = path.as_uri().replace("file://", "file:////", path.drive.startswith("\\\\"))
    return sqlite3.connect(
        f"{uri}?{options}", uri=True, timeout=timeout, isolation_level=None, check_same_thread=False
    )


def copy_database(source: Path, target: Path) -> None:
    """As one file with no log, for its owner alone, and without the forms being filled."""
    target.touch(0o600)
    with closing(connect(source, "mode=ro")) as original, closing(connect(target, "mode=rw")) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        original.backup(copy)
        copy.execute("PRAGMA secure_delete = ON")
        copy.executemany("DELETE FROM settings WHERE key = ?", zip(settings_of(Scope.FORM)))
        copy.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would do it too, but hide a failure


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


class Database:
    """Migrates before it writes. Until then, an earlier format is read through a migrated copy in memory."""

    def __init__(self, folder: Path, read_only: bool) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        self._read_only = read_only
        self._unsettled = False
        self._migrated: tuple[int, sqlite3.Connection] | None = None  # with the data_version that it shows
        self._is_current = False
        self.damage_seen = False
        with self.explaining_failures():
            if not self.path.exists() and self._was_backed_up():
                raise self.damaged()
            if not read_only:
                folder.mkdir(parents=True, exist_ok=True)
                self._keep_private()
            elif not self.path.exists():
                raise self._empty()
            self._connection = connect(self.path, f"mode={'ro' if read_only else 'rwc'}", _BUSY_SECONDS)
        try:
            self._open()
        except StoreError:
            self.close()
            raise

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock, self.explaining_failures(), closing(self._reader().cursor()) as cursor:
            return cursor.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. A nested transaction joins the outer one."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self._on_file("BEGIN IMMEDIATE")
            try:
                self._migrate()
                yield
                self._on_file("COMMIT")
            finally:
                with suppress(sqlite3.Error):
                    self._connection.rollback()
            if self._unsettled:
                self.settle()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """For reading only: every query sees the same state, whatever other windows write meanwhile."""
        with self._lock, self.explaining_failures():
            reader = self._reader()
            if reader.in_transaction:
                yield
                return
            reader.execute("BEGIN")
            try:
                yield
            finally:
                reader.rollback()

    def write(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.transaction():
            return self.execute(sql, parameters)

    @property
    def version(self) -> int:
        """The file's format now: another window may migrate it at any time."""
        version = int(self._on_file("PRAGMA user_version")[0][0])
        if version > migrations.FORMAT_VERSION:
            message = _(
                "Le fichier {path} vient d’une version plus récente du jeu. "
                "Mettez le jeu à jour pour l’ouvrir. Rien n’a été modifié."
            )
            raise NewerDatabase(message.format(path=self.path))
        return version

    def outside_version(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self._on_file("PRAGMA data_version")[0][0])

    def write_count(self) -> tuple[int, int]:
        """Changes whenever this connection or another writes anything."""
        return self.outside_version(), self._connection.total_changes

    def rewrite(self) -> bool:
        """Leave no deleted byte: secure_delete misses what page splits copied, and the old pages in the log.

        False if a reader is in the way.
        """
        self._on_file("VACUUM")
        return not self._on_file("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]

    def settle(self) -> None:
        """Empty the log into the file, which then stands alone. In a transaction, once it is committed.

        If a reader or a full disk is in the way, the log keeps everything and the next write tries again.
        """
        with self._lock, suppress(StoreError):
            self._unsettled = True
            if not self._connection.in_transaction:
                ((patience,),) = self._on_file("PRAGMA busy_timeout")
                self._on_file(f"PRAGMA busy_timeout = {_SETTLE_MILLISECONDS}")
                try:
                    self._unsettled = bool(self._on_file("PRAGMA wal_checkpoint(TRUNCATE)")[0][0])
                finally:
                    self._on_file(f"PRAGMA busy_timeout = {patience}")

    def is_well_formed(self) -> bool:
        """Its pages, indexes and columns. `Store.is_sound` also checks what they hold."""
        with closing(_in_memory()) as model:
            migrations.migrate(model, 0, self.path.parent)
            expected = set(model.execute(_COLUMNS))
        try:
            return (
                self.execute("PRAGMA integrity_check(1)") == [("ok",)]
                and expected <= set(self.execute(_COLUMNS))
                and not self.execute("SELECT 1 FROM pragma_foreign_key_check LIMIT 1")
            )
        except DamagedDatabase:
            return False

    def read_through_bad_text(self) -> None:
        """For a repair: a byte that is not UTF-8 then spoils only its own row."""
        self._connection.text_factory = lambda data: data.decode(errors="replace")

    def close(self) -> None:
        self._connection.close()
        self._drop_migrated_copy()

    def _on_file(self, sql: str) -> list[Any]:
        with self._lock, self.explaining_failures(), closing(self._connection.cursor()) as cursor:
            return cursor.execute(sql).fetchall()

    def _reader(self) -> sqlite3.Connection:
        if self._is_current or self._connection.in_transaction:
            return self._connection
        if self._migrated and self._migrated[1].in_transaction:
            return self._migrated[1]
        state, version = self.outside_version(), self.version
        if version == migrations.FORMAT_VERSION:
            self._is_current = True
            self._drop_migrated_copy()
            return self._connection
        if not self._migrated or self._migrated[0] != state:
            self._drop_migrated_copy()
            self._connection.backup(copy := _in_memory())
            migrations.migrate(copy, version, self.path.parent)
            copy.execute("PRAGMA query_only = ON")
            self._migrated = state, copy
        return self._migrated[1]

    def _drop_migrated_copy(self) -> None:
        if self._migrated:
            self._migrated[1].close()
            self._migrated = None

    def _was_backed_up(self) -> bool:
        """Then a file that is missing or blank has been lost, and must not pass for a first start."""
        return any(self.path.parent.glob(f"{FILE_NAME}.*.backup"))

    def _keep_private(self) -> None:
        """SQLite gives its log the permissions of the file."""
        with suppress(FileExistsError):
            self.path.touch(0o600, exist_ok=False)
        for path in self.path.parent.glob(f"{FILE_NAME}*"):
            with suppress(OSError):
                if (mode := path.stat().st_mode) & 0o077 and os.name == "posix":
                    path.chmod(mode & 0o700)

    def _open(self) -> None:
        try:
            version = self._identify()
        except _CannotWrite:
            # Even a reader makes files beside the database. If it cannot, nobody is writing: it can do
            # without locks, and index the log in memory.
            if not self._read_only:
                raise
            self.close()
            log = self.path.with_name(f"{FILE_NAME}-wal")
            lockless = f"vfs={'win32' if os.name == 'nt' else 'unix'}-none"
            with self.explaining_failures():
                options = lockless if log.exists() and log.stat().st_size else "immutable=1"
                self._connection = connect(self.path, f"mode=ro&{options}")
            self._on_file("PRAGMA locking_mode = EXCLUSIVE")
            version = self._identify()
        for pragma in ("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
            self._on_file(f"PRAGMA {pragma}")
        if not version:
            if self._was_backed_up():
                raise self.damaged()
            if self._read_only:
                raise self._empty()
            self._use_wal()
            self.write(f"PRAGMA application_id = {_APPLICATION_ID}")
        elif version < migrations.FORMAT_VERSION and not self._read_only:
            # A full or busy disk must not hide the games: the first write tries again, and says why it fails.
            with suppress(StoreError), self.transaction():
                pass

    def _identify(self) -> int:
        """The format, or 0 for a blank file. Refuses one that is not ours before anything is written."""
        ((application, version, tables),) = self._on_file(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if (tables and application != _APPLICATION_ID) or bool(tables) != (version > 0):
            raise self.damaged()
        return self.version if tables else 0

    def _migrate(self) -> None:
        """Under the write lock, so that two windows cannot both do it."""
        if (version := self.version) == migrations.FORMAT_VERSION:
            return
        if self._read_only:
            raise self._explain(PermissionError())
        with self.explaining_failures():
            if version:
                self._back_up_format(version)
            migrations.migrate(self._connection, version, self.path.parent)

    def _back_up_format(self, version: int) -> None:
        """The copy gets its name only once it is whole."""
        partial = self.path.with_name(f"{FILE_NAME}.format-{version}.partial")

        def remove_partial() -> None:
            for path in partial.parent.glob(f"{partial.name}*"):  # with its log
                path.unlink()

        try:
            remove_partial()
            copy_database(self.path, partial)
            patiently(lambda: partial.replace(partial.with_suffix(".backup")))
        finally:
            with suppress(OSError):
                remove_partial()

    def _use_wal(self) -> None:
        """SQLite does not wait for this lock as it does for the others: two new windows would collide."""
        deadline = time.monotonic() + _BUSY_SECONDS
        with self.explaining_failures():
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(0.01)

    def _empty(self) -> NoDatabase:
        return NoDatabase(_("Aucune partie n’est enregistrée dans {folder}.").format(folder=self.path.parent))

    def damaged(self) -> DamagedDatabase:
        self.damage_seen = True
        message = _(
            "Le fichier {path} est endommagé. Ne le supprimez pas : ouvrez le jeu, ou rechargez sa page, "
            "et il proposera de le réparer à partir de la dernière sauvegarde."
        )
        return DamagedDatabase(message.format(path=self.path))

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:  # SQLite quotes a damaged schema
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> StoreError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            message = _(
                "Le disque est plein ou ne répond plus : cette action n’a pas été enregistrée dans {folder}. "
                "Libérez de la place, puis recommencez. Tout ce qui précède est conservé."
            )
        elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            message = _(
                "Un autre programme utilise les parties enregistrées dans {folder}. "
                "Fermez-le, puis recommencez."
            )
            return StoreError(message.format(folder=self.path.parent))
        elif isinstance(error, OSError) or code in (
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
            sqlite3.SQLITE_PERM,
        ):
            message = _(
                "Impossible d’écrire dans le dossier {folder}. Retirez sa protection en écriture, "
                "ou choisissez un autre dossier avec l’option --data. Rien n’a été modifié."
            )
        else:
            return self.damaged()
        return _CannotWrite(message.format(folder=self.path.parent))
