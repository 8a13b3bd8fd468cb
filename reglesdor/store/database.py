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

FILE_NAME = "reglesdor.sqlite"
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"RdOr")
_BUSY_SECONDS = 2


class StoreError(UserError):
    """The database cannot be read or written. Nothing was overwritten."""


class Conflict(StoreError):
    """Another window acted first. The session has caught up, and the action was not applied."""


class DamagedDatabase(StoreError):
    """The file, or the part of it that was being read, is not what was written."""


class Database:
    def __init__(self, folder: Path, read_only: bool) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        with self._explaining_failures():
            if not read_only:
                folder.mkdir(parents=True, exist_ok=True)
            elif not self.path.exists():
                raise self._empty()
            # The folder may be a Windows share, whose host SQLite wants in the path of the URI.
            uri = self.path.as_uri().replace("file://", "file:////", self.path.drive.startswith("\\\\"))
            self._connection = sqlite3.connect(
                f"{uri}?mode={'ro' if read_only else 'rwc'}",
                uri=True,
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            if self._is_blank():
                if read_only:
                    raise self._empty()
                self._create()
            for pragma in ("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
                self.execute(f"PRAGMA {pragma}")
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
                yield
                self.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    with suppress(sqlite3.Error):
                        self._connection.rollback()

    def close(self) -> None:
        self._connection.close()

    def _is_blank(self) -> bool:
        """Refuses, before anything is written, a file that is not ours or that a later version wrote."""
        ((application, version, tables),) = self.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if tables and application != _APPLICATION_ID:
            raise self._damaged()
        if version > FORMAT_VERSION:
            message = _(
                "Le fichier {path} vient d’une version plus récente du jeu. "
                "Mettez le jeu à jour pour l’ouvrir. Rien n’a été modifié."
            )
            raise StoreError(message.format(path=self.path))
        return not tables

    def _create(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        self._use_wal()
        with self.transaction():
            if self._is_blank():  # another window may have been quicker
                for statement in schema.split(";"):
                    self.execute(statement)
                self.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                self.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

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

    def _empty(self) -> StoreError:
        return StoreError(_("Aucune partie n’est enregistrée dans {folder}.").format(folder=self.path.parent))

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
        return StoreError(message.format(folder=self.path.parent))
