"""After damage: the last good backup, plus whatever still verifies in the damaged file."""

import sqlite3
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.i18n import _, ngettext
from reglesdor.people import erasure
from reglesdor.session import Session
from reglesdor.store import (
    DamagedGame,
    Setting,
    Store,
    StoreError,
    backups,
    doubts,
    names,
    notes,
    rows,
    transfer,
)
from reglesdor.store.database import FILE_NAME, DamagedDatabase
from reglesdor.store.games import NewerGame
from reglesdor.store.settings import Scope, settings_of
from reglesdor.store.versions import Order

LOSSES = "pertes.log"  # in the data folder: those of the last repair that had any


class Repaired(NamedTuple):
    games: int
    salvaged: int  # of those, how many the backup lacked, wholly or in part
    lost: list[str]  # each loss, in a sentence
    kept: Path | None  # the damaged file


def last_good(folder: Path) -> backups.Backup | None:
    for backup in backups.every(folder):
        with suppress(DamagedDatabase), backups.scratch_copy(backup.path) as copy:
            if copy.is_sound():
                return backup
    return None


def repair(folder: Path) -> Repaired:
    """This process must have no connection to the database."""
    try:
        with backups.turn(folder):
            backup = last_good(folder)
            with backups.scratch_copy(backup.path if backup else None) as rebuilt:
                salvaged, lost = _add_what_verifies(folder / FILE_NAME, rebuilt)
                if not (data := backups.verified_bytes(rebuilt)):
                    raise rebuilt.database.damaged()
                games, kept = len(rebuilt.states()), backups.keep_damaged(folder, datetime.now())
                rebuilt.note_deleted_text()  # the damaged file may have kept the backups from being scrubbed
                rebuilt.database.rewrite()
                backups.put_in_place(rebuilt, folder)
            backups.add(folder, data, datetime.now())
        if lost:
            write_file(folder / LOSSES, "\r\n".join(lost).encode("utf-8-sig"))
    except (OSError, sqlite3.Error, StoreError) as error:
        message = _(
            "La réparation n’a pas abouti, et rien n’a été perdu. Fermez les autres fenêtres du jeu, "
            "vérifiez qu’il reste de la place dans {folder}, puis recommencez."
        )
        raise UserError(message.format(folder=folder)) from error
    return Repaired(games, salvaged, lost, kept)


def _add_what_verifies(database: Path, rebuilt: Store) -> tuple[int, list[str]]:
    salvaged, lost, listed, unreadable = 0, [], set[str](), 0
    saved, erasures = set(rebuilt.label_sums()), names.erasures(rebuilt)
    with suppress(DamagedDatabase), backups.scratch_copy(database) as damaged, rebuilt.database.transaction():
        for session_id, copy in transfer.whatever_verifies(damaged):
            if session_id is None:
                unreadable += 1
                continue
            listed.add(session_id)
            try:
                salvaged += _take(copy, damaged, rebuilt)
            except StoreError:
                lost += _loss(session_id, damaged, rebuilt)
        for session_id, marks in erasures.items():  # the damaged file may be older than the backup
            names.erase_from(rebuilt, session_id, lambda _anybody: False, marks)
        with suppress(StoreError):
            erasure.carry_over(damaged, rebuilt)
        for setting in settings_of(Scope.USER, Scope.LAPTOP):
            with suppress(StoreError):
                if (value := damaged.setting(setting)) is not None:
                    rebuilt.set_setting(setting, value)
                elif setting is Setting.RETENTION_MONTHS and listed:  # she may have lifted it since
                    rebuilt.drop_setting(setting)
        notes.hold(rebuilt, doubts.known_people(rebuilt.database.execute))
    if (n := unreadable - len(saved - listed)) > 0:
        message = ngettext(
            "{n} partie jouée depuis la sauvegarde est perdue, avec sa date et son site.",
            "{n} parties jouées depuis la sauvegarde sont perdues, avec leur date et leur site.",
            n,
        )
        lost.append(message.format(n=n))
    elif unreadable or not listed:
        lost.append(_("Si vous avez joué ou corrigé une partie depuis la sauvegarde, c’est perdu."))
    return salvaged, lost


def _take(copy: rows.Rows | None, damaged: Store, rebuilt: Store) -> bool:
    """Whether it adds something. DamagedGame if something of it cannot be added."""
    order = transfer.standing(copy, rebuilt) if copy else None
    if copy is None or order is Order.DIVERGED:
        raise DamagedGame
    if order is Order.BEHIND:
        return False
    session_id = copy.labels.head.id
    earlier = rebuilt.copy_of(session_id) if rebuilt.exists(session_id) else None
    rebuilt.put(copy, damaged)
    try:
        with suppress(NewerGame):
            Session.open(rebuilt, session_id)
    except DamagedGame:  # it was so before it had a checksum
        rebuilt.delete(session_id)
        if earlier:
            rebuilt.put(earlier, rebuilt)
        raise
    return order is Order.AHEAD and not copy.labels.head.rehearsal


def _loss(session_id: str, damaged: Store, rebuilt: Store) -> list[str]:
    """None if the backup holds all that the session did."""
    head = None
    with suppress(StoreError, ValueError):
        head = rows.read_head(damaged.database.execute, session_id)
    if head and head.rehearsal == 1:
        return []
    if not rebuilt.exists(session_id):
        return [_("{game} : cette partie est perdue.").format(game=damaged.describe(session_id))]
    saved = rebuilt.labels(session_id).head
    if head and (head.play_sum, head.corrections) == (saved.play_sum, saved.corrections):
        return []
    message = _("{game} : ce qui a été joué ou corrigé depuis la sauvegarde est perdu.")
    return [message.format(game=rebuilt.describe(session_id))]
