"""The connection: durability, the format version, and failures put into words."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.store import backups, migrations

FILE_NAME = "reglesdor.sqlite"
_APPLICATION_ID = int.from_bytes(b"RdOr")
_BUSY_SECONDS = 2


class StoreError(UserError):
    """The database cannot be read or written. Nothing was overwritten."""


class Conflict(StoreError):
    """Another window acted first. The session has caught up, and the action was not applied."""


class DamagedDatabase(StoreError):
    """The file, or the part of it that was being read, is not what was written."""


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
        with self._explaining_failures():
            if not read_only:
                folder.mkdir(parents=True, exist_ok=True)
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
            raise StoreError(message.format(path=self.path))
        return version

    def rewrite(self) -> bool:
        """Leave no deleted byte: secure_delete misses what page splits copied, and the old pages in the log.

        False if a reader is in the way.
        """
        self.execute("VACUUM")
        return not self.execute("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]

    def remove_backups(self, *, every: bool) -> None:
        """All of them, or those that have outlived their month or one of their names."""
        with self._explaining_failures():
            doomed = [
                each for each in backups.existing(self.path) if every or backups.outlived(each, self.path)
            ]
            if doomed:
                with self.transaction():  # not while another window is writing one
                    for backup in doomed:
                        backup.unlink(missing_ok=True)

    def is_sound(self) -> bool:
        """Reads the whole file."""
        return self.execute("PRAGMA integrity_check(1)") == [("ok",)]

    def close(self) -> None:
        self._connection.close()

    def _open(self) -> None:
        try:
            version = self._identify()
        except _CannotWrite:
            # Even a reader makes files beside the database. With no log to replay, it can do without.
            log = self.path.with_name(f"{FILE_NAME}-wal")
            if not self._read_only or (log.exists() and log.stat().st_size):
                raise
            self.close()
            with self._explaining_failures():
                self._connection = backups.connect(self.path, "mode=ro&immutable=1")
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
        message = _(
            "Le fichier {path} est endommagé. Il n’a pas été modifié. Fermez le jeu, puis remplacez ce "
            "fichier par une sauvegarde, ou renommez-le pour repartir d’un fichier vide."
        )
        return DamagedDatabase(message.format(path=self.path))

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except (sqlite3.Error, OSError) as error:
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
