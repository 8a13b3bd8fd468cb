"""The connection: durability, the format version, and failures put into words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from reglesdor.errors import UserError
from reglesdor.files.disk import patiently
from reglesdor.i18n import _
from reglesdor.store import backups, integrity, migrations

FILE_NAME = "reglesdor.sqlite"
_APPLICATION_ID = int.from_bytes(b"RdOr")
_BUSY_SECONDS = 2
_SETTLE_MILLISECONDS = 50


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


class Database:
    """Reads every format up to the current one, and migrates before it writes."""

    def __init__(self, folder: Path, read_only: bool) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        self._read_only = read_only
        self._unsettled = False
        self.damage_seen = False
        with self._explaining_failures():
            if not read_only:
                folder.mkdir(parents=True, exist_ok=True)
                self._keep_private()
            elif not self.path.exists():
                raise self._empty()
            self._connection = backups.connect(
                self.path, f"mode={'ro' if read_only else 'rwc'}", _BUSY_SECONDS
            )
        try:
            self._open()
        except StoreError:
            self.close()
            raise

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock, self._explaining_failures(), closing(self._connection.cursor()) as cursor:
            return cursor.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. A nested transaction joins the outer one."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.execute("BEGIN IMMEDIATE")
            try:
                self._migrate()
                yield
                self.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    with suppress(sqlite3.Error):
                        self._connection.rollback()
            if self._unsettled:
                self.settle()

    def write(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.transaction():
            return self.execute(sql, parameters)

    @property
    def version(self) -> int:
        """The file's format now: another window may migrate it at any time."""
        version = int(self.execute("PRAGMA user_version")[0][0])
        if version > migrations.FORMAT_VERSION:
            message = _(
                "Le fichier {path} vient d’une version plus récente du jeu. "
                "Mettez le jeu à jour pour l’ouvrir. Rien n’a été modifié."
            )
            raise NewerDatabase(message.format(path=self.path))
        return version

    def rewrite(self) -> bool:
        """Leave no deleted byte: secure_delete misses what page splits copied, and the old pages in the log.

        False if a reader is in the way.
        """
        self.execute("VACUUM")
        return not self.execute("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]

    def settle(self) -> None:
        """Empty the log into the file, which then stands alone. In a transaction, once it is committed.

        If a reader or a full disk is in the way, the log keeps everything and the next write tries again.
        """
        with self._lock, suppress(StoreError):
            self._unsettled = True
            if not self._connection.in_transaction:
                ((patience,),) = self.execute("PRAGMA busy_timeout")
                self.execute(f"PRAGMA busy_timeout = {_SETTLE_MILLISECONDS}")
                try:
                    self._unsettled = bool(self.execute("PRAGMA wal_checkpoint(TRUNCATE)")[0][0])
                finally:
                    self.execute(f"PRAGMA busy_timeout = {patience}")

    def back_up(self) -> None:
        """Add a dated backup. The caller has found the database sound."""
        with self._explaining_failures():
            backups.write_dated(self.path, datetime.now())

    def copy_to(self, target: Path) -> None:
        self.require_sound()
        with self._lock, self._explaining_failures():
            backups.copy(self._connection, target, cleaned=True)

    def remove_backups(self, kind: str, *, every: bool, last_copies: bool = False) -> bool:
        """All of a kind, or those that have outlived their month or one of their names. True if any went.

        A backup of games that the database has lost goes only with `last_copies`.
        """
        with self._explaining_failures():
            doomed = [
                each
                for each in backups.existing(self.path, kind)
                if every or (backups.is_old(each) if kind == "damaged" else backups.outlived(each, self.path))
            ]
            if doomed and kind == "auto" and not last_copies:
                spared = backups.with_lost_games(self.path)
                doomed = [each for each in doomed if each not in spared]
            if doomed:
                if kind == "auto":
                    self.require_sound()  # or else they are the only good copies
                with self.transaction():  # not while another window is writing one
                    for backup in doomed:
                        patiently(partial(backup.unlink, missing_ok=True))
        return bool(doomed)

    def is_sound(self) -> bool:
        """Reads the whole file."""
        try:
            return integrity.is_sound(self.execute, self.version)
        except DamagedDatabase:
            return False

    def require_sound(self) -> None:
        if not self.is_sound():
            raise self._damaged()

    def close(self) -> None:
        self._connection.close()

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
            with self._explaining_failures():
                options = lockless if log.exists() and log.stat().st_size else "immutable=1"
                self._connection = backups.connect(self.path, f"mode=ro&{options}")
            self.execute("PRAGMA locking_mode = EXCLUSIVE")
            version = self._identify()
        for pragma in ("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
            self.execute(f"PRAGMA {pragma}")
        if not version:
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
        ((application, version, tables),) = self.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if (tables and application != _APPLICATION_ID) or bool(tables) != (version > 0):
            raise self._damaged()
        return self.version if tables else 0

    def _migrate(self) -> None:
        """Under the write lock, so that two windows cannot both do it."""
        version = self.version
        if 0 < version < migrations.FORMAT_VERSION:
            if self._read_only:
                raise self._explain(PermissionError())
            with self._explaining_failures():
                backups.write(self.path, version)
        for statement in migrations.statements_after(version):
            self.execute(statement)

    def _use_wal(self) -> None:
        """SQLite does not wait for this lock as it does for the others: two new windows would collide."""
        deadline = time.monotonic() + _BUSY_SECONDS
        with self._explaining_failures():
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

    def _damaged(self) -> DamagedDatabase:
        self.damage_seen = True
        message = _(
            "Le fichier {path} est endommagé. Ne le supprimez pas : ouvrez le jeu, ou rechargez sa page, "
            "et il proposera de le réparer à partir de la dernière sauvegarde."
        )
        return DamagedDatabase(message.format(path=self.path))

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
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
            return self._damaged()
        return _CannotWrite(message.format(folder=self.path.parent))
