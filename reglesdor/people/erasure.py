"""Erasing people. `scrub` knows every place of the data folder where a name can live:

- a session's participants, trainer and teams (its notes are never rewritten: they wait for the trainer);
- a talk's own copy of its story and replies, which goes whole;
- the stories of past months' themes (the trainer can edit the others, and is told to);
- the replies to field notes, which wait as the notes do;
- the forms being filled, and the trainer that set-up remembers;
- the attendance exports that were added;
- the freed bytes of the database, its backups, and the damaged files that a repair has kept.

The shared folders follow at the next exchange.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from reglesdor import themes
from reglesdor.errors import UserError
from reglesdor.files.disk import remove_abandoned_scratch, remove_file
from reglesdor.i18n import _, formatting
from reglesdor.people import added_attendance, erased
from reglesdor.people.attendance_file import IsGone
from reglesdor.people.erased import Erased
from reglesdor.people.person import Person
from reglesdor.session import Session
from reglesdor.store import (
    DamagedGame,
    Setting,
    Store,
    backups,
    doubts,
    draft,
    follow_ups,
    names,
    notes,
    talk_texts,
    transfer,
)
from reglesdor.store.database import DamagedDatabase
from reglesdor.store.settings import Scope, settings_of
from reglesdor.store.versions import Order


class Outcome(NamedTuple):
    sessions: int  # of this laptop or of added exports, that named somebody
    backups: int  # made again without the names
    unreached: list[str]  # why some place may still hold them


def erase(store: Store, people: Iterable[Person]) -> Outcome:
    """These spellings, as participants and as trainers. Head counts and scores stay."""
    chosen, known = set(people), {Person(each.name, each.staff_number) for each in names.everyone(store)}
    with suppress(UserError):  # `scrub` says so
        known |= {row.person for row in added_attendance.rows(store.folder)}
    spellings = [(each.name, each.staff_number) for each in chosen]
    with store.database.transaction():
        notes.hold(store, spellings)
        talk_texts.forget(store, talk_texts.naming(store, spellings))
        _leave_forms(store, chosen)
        erased.remember(store, chosen, spared=known - chosen)
        sessions = _leave_sessions(store, lambda person, _id, _day: person in chosen)
        store.note_deleted_text(Setting.ERASURE_DUE)
    outcome = scrub(store)
    return outcome._replace(sessions=len(sessions) + outcome.sessions)


def carry_over(source: Store, target: Store, *, within: Collection[str] | None = None) -> int:
    """Applies the erasures that `source` knows and `target` does not. Returns how many sessions they reach.

    `within` limits them to some sessions.
    """
    unknown, marks = Erased(source, unknown_to=target), names.erasures(source)

    def is_gone(person: Person, session_id: str, day: date) -> bool:
        return (within is None or session_id in within) and unknown.covers(person, session_id, day)

    with target.database.transaction():
        reached = _leave_sessions(target, is_gone, marks)
        if Person(remembered_trainer(target)) in unknown:
            forget_remembered_trainer(target)
        if set(names.erased(source)) - set(names.erased(target)):  # a digest cannot be sought in a text
            talk_texts.forget(target, talk_texts.holders(target) if within is None else within)
        names.add_erased(target, names.erased(source))
    return len(reached)


def is_due(store: Store) -> bool:
    return bool(store.setting(Setting.SCRUB_DUE) or store.setting(Setting.ERASURE_DUE))


def scrub(store: Store) -> Outcome:
    """Takes out of every other place what the database no longer holds. It stays due until that is done."""
    due = {key: store.setting(key) for key in (Setting.SCRUB_DUE, Setting.ERASURE_DUE)}
    erasure, unreached = bool(due[Setting.ERASURE_DUE]), list[str]()

    def attempt(action: Callable[..., int | None], *arguments: object) -> int:
        try:
            return action(*arguments) or 0
        except UserError as error:
            unreached.append(str(error))
        except OSError as error:
            message = _("{name} : accès impossible ({cause}).")
            unreached.append(message.format(name=error.filename or store.folder, cause=error.strerror))
        return 0

    remove_abandoned_scratch()
    with backups.turn(store.folder):
        added = attempt(added_attendance.scrub, store.folder, Erased(store).covers) if erasure else 0
        remade = sum(attempt(_scrub_backup, store, each, erasure) for each in backups.every(store.folder))
        for path in backups.damaged_files(store.folder) if erasure else ():
            attempt(remove_file, path)  # a name cannot be taken out of it
        if erasure:
            attempt(themes.drop_stories, store.folder, date.today())
        attempt(_scrub_database, store)
    if not unreached:
        with store.database.transaction():
            for key, noted in due.items():
                if store.setting(key) == noted:  # or else another window has deleted more since
                    store.drop_setting(key)
            store.database.settle()
    return Outcome(added, remade, unreached)


def remembered_trainer(store: Store) -> str:
    return str(store.setting(Setting.SETUP, {}).get("trainer", ""))


def forget_remembered_trainer(store: Store) -> None:
    store.set_setting(Setting.SETUP, store.setting(Setting.SETUP, {}) | {"trainer": ""})


def _leave_sessions(store: Store, is_gone: IsGone, marks: dict[str, set[str]] | None = None) -> set[str]:
    """Returns those that named somebody who is gone, or whose entry is among their `marks`."""
    starts, marks = names.starts(store), marks or {}

    def named(each: names.Named) -> bool:
        day = date.min
        with suppress(KeyError, OverflowError, OSError, TypeError, ValueError):  # a damaged session
            day = datetime.fromtimestamp(starts[each.session]).date()
        return is_gone(Person(each.name, each.staff_number), each.session, day)

    concerned = {each.session for each in names.everyone(store) if named(each)} | marks.keys()
    return {
        key for key in concerned & starts.keys() if names.erase_from(store, key, named, marks.get(key, ()))
    }


def _leave_forms(store: Store, people: Collection[Person]) -> None:
    """The rest of the group that is being prepared stays. Any other form may hold a list not yet read."""

    def is_gone(person: Person) -> bool:
        return any(map(person.may_be, people))

    if is_gone(Person(remembered_trainer(store))):
        forget_remembered_trainer(store)
    prepared = draft.read(store)
    for form in settings_of(Scope.FORM):
        draft.drop(store, form)
    if "people" in prepared:
        prepared["people"] = [
            [who for who in team if not is_gone(Person(*who))] for team in prepared["people"]
        ]
    if is_gone(Person(prepared.get("trainer", ""))):
        prepared["trainer"] = ""
    if "seats" in prepared:
        words = doubts.telling_words((each.name, each.staff_number) for each in people)
        prepared["seats"] = [
            ("" if doubts.found_in(name, words) else name, n) for name, n in prepared["seats"]
        ]
    if prepared:
        draft.save(store, prepared)


def _scrub_database(store: Store) -> None:
    if not store.database.rewrite():
        message = _("Un autre programme lit {path}, qui n’a pas pu être nettoyé.")
        raise UserError(message.format(path=store.database.path))


def _scrub_backup(store: Store, backup: backups.Backup, erasure: bool) -> int:
    """A copy of it is scrubbed and verified, and only then takes its place. Returns 1 if it did."""
    try:
        with backups.scratch_copy(backup.path) as copy:
            before = copy.database.write_count()
            _bring_up_to_date(copy, store)
            if not erasure and copy.database.write_count() == before:
                return 0
            data = backups.verified_bytes(copy)
    except (DamagedDatabase, DamagedGame):
        data = None
    if data:
        backups.replace(backup, data)
    elif store.is_sound():  # so it is the backup that is damaged: no repair would use it
        remove_file(backup.path)
    else:
        message = _("La sauvegarde du {moment} sera nettoyée une fois le fichier des parties réparé.")
        raise UserError(message.format(moment=formatting.moment(backup.made)))
    return int(bool(data))


def _bring_up_to_date(copy: Store, store: Store) -> None:
    """A session that is damaged or lost in `store` stays as the backup has it, less the erased people."""
    carry_over(store, copy)
    if (trainer := remembered_trainer(copy)) and trainer != remembered_trainer(store):
        forget_remembered_trainer(copy)
    if follow_ups.own(copy) != follow_ups.own(store):
        copy.set_setting(Setting.FOLLOW_UPS, follow_ups.own(store))
    latest = store.label_sums()
    for session_id, label_sum in copy.label_sums().items():
        if session_id not in latest:
            if not Session.open(copy, session_id).took_place:
                copy.delete(session_id)
        elif latest[session_id] != label_sum:
            with suppress(DamagedGame):
                if transfer.standing(rows := store.copy_of(session_id), copy) in (Order.SAME, Order.AHEAD):
                    copy.put(rows, store)
