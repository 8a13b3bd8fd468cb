"""« Restaurer »: add what a backup holds to what this laptop has, and say what became of each part.

No file of this laptop's is replaced.
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from reglesdor import themes
from reglesdor.backup.bundle import Bundle, too_new
from reglesdor.content.editing import copy_of, same_working_pack, unused_title
from reglesdor.content.editions import read_edition
from reglesdor.content.formats.archive import read_draft
from reglesdor.content.formats.toml_files import read_board
from reglesdor.content.library import Entry, Library, Versions
from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.files.kept_files import KeptFiles
from reglesdor.files.zips import damaged
from reglesdor.game import Pack
from reglesdor.i18n import _, ngettext
from reglesdor.people import added_attendance, erasure, retention
from reglesdor.people.erased import Erased
from reglesdor.sharing import head_office, ledger
from reglesdor.store import (
    DamagedGame,
    Setting,
    Store,
    StoreError,
    backups,
    doubts,
    follow_ups,
    names,
    notes,
    transfer,
)
from reglesdor.store.database import FILE_NAME, NewerDatabase
from reglesdor.store.settings import Scope, settings_of
from reglesdor.store.versions import Order

_TITLE_START = 30  # what is sure to be left of a title that was numbered to tell it from another
_EDITIONS = ("editions", "editions-published", "editions-unsent")  # the last two are format 1's


@dataclass
class Report:
    """Sentences for the user."""

    added: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)

    @property
    def sections(self) -> list[tuple[str, list[str]]]:
        both = (_("Ajouté"), self.added or [_("Rien de nouveau.")]), (_("Non repris"), self.left)
        return [(title, lines) for title, lines in both if lines]


def restore_files(bundle: Bundle, store: Store, report: Report, take_over: bool) -> None:
    files = _Files(bundle, store, report)
    if n := files.each(_EDITIONS, files.edition):
        report.added.append(ngettext("{n} édition", "{n} éditions", n).format(n=n))
    files.each(["packs"], files.pack)
    files.each(["boards"], files.board)
    if n := files.each(["versions"], files.version):
        report.added.append(ngettext("{n} version précédente", "{n} versions précédentes", n).format(n=n))
    if n := files.each(["added-results", added_attendance.FOLDER], files.added_export):
        report.added.append(ngettext("{n} export ajouté", "{n} exports ajoutés", n).format(n=n))
    if take_over:
        files.take_over()
    files.each([ledger.FOLDER, head_office.STATE_FILE], lambda _member: False)  # they are the other laptop's
    if n := files.each(None, files.as_it_is):
        report.added.append(ngettext("{n} autre fichier", "{n} autres fichiers", n).format(n=n))


class _Files:
    def __init__(self, bundle: Bundle, store: Store, report: Report) -> None:
        self._bundle, self._store, self._report = bundle, store, report
        self._folder, self._library = store.folder, Library(store.folder)
        self._left = list(bundle.members)

    def each(self, places: Collection[str] | None, restore: Callable[[str], bool]) -> int:
        """Restores what is left in these places of the data folder, or in any, and counts what was added."""
        members = [each for each in self._left if places is None or each.partition("/")[0] in places]
        self._left = [each for each in self._left if each not in members]
        added = 0
        for member in members:
            try:
                added += restore(member)
            except UserError as error:
                self._report.left.append(str(error))
        return added

    def edition(self, member: str) -> bool:
        if not member.endswith(".reglesdor"):
            return False
        data, editions = self._bundle.read(member), self._library.editions
        return not editions.holds(read_edition(data, member)) and bool(editions.add(data, member))

    def pack(self, member: str) -> bool:
        if (
            member.endswith(".reglesdor")
            and str(PurePosixPath(member).with_suffix(".draft")) in self._bundle.members
        ):
            return False  # what is played follows from the draft
        library, data = self._library, self._bundle.read(member)
        try:
            pack = library.editions.stamped(read_draft(data, member))
        except UserError:
            self.as_it_is(member)  # support may get something out of it
            raise
        own, entries = library.own_packs().values(), library.packs(drafts=True)
        if any(_is_copy(each, pack) for each in own):
            raise UserError(_("Le contenu « {title} », déjà présent.").format(title=pack.title))
        message = _("Le contenu « {title} »")
        if any(same_working_pack(each, pack) for each in own):
            pack = copy_of(pack, library)
            message = _("Le contenu « {title} », à côté de la version de cet ordinateur, qui est différente")
        elif any(each.title == pack.title for each in own):
            pack = replace(pack, title=unused_title(pack.title, entries))
        library.save_pack(pack, _free_key(member, entries))
        self._report.added.append(message.format(title=pack.title))
        return True

    def board(self, member: str) -> bool:
        library, data = self._library, self._bundle.read(member)
        try:
            board = read_board(data, member)
        except UserError:
            self.as_it_is(member)
            raise
        entries = [entry for entry in library.boards() if not entry.shipped]
        own = [library.board(entry.key) for entry in entries if not entry.problem]
        if any(
            each.squares == board.squares and each.name.startswith(board.name[:_TITLE_START]) for each in own
        ):
            raise UserError(_("Le plateau « {title} », déjà présent.").format(title=board.name))
        if any(each.name == board.name for each in own):
            board = replace(board, name=unused_title(board.name, library.boards()))
        library.save_board(board, _free_key(member, entries))
        self._report.added.append(_("Le plateau « {title} »").format(title=board.name))
        return True

    def version(self, member: str) -> bool:
        """Two that bear one number are both listed."""
        data, here = self._bundle.read(member), Versions((self._folder / member).parent).newest_first()
        if any(each.size == len(data) and each.read()[0] == data for each in here):
            return False
        place = PurePosixPath(member)
        if (self._folder / member).exists():
            place = place.with_name(f"{here[0].serial + 1}.{place.name.partition('.')[2]}")
        return self.as_it_is(member, str(place))

    def added_export(self, member: str) -> bool:
        place, name = member.partition("/")[0], PurePosixPath(member).name.partition(" ")[2]
        kept, data = KeptFiles(self._folder / place), self._bundle.read(member)
        before = kept.files()
        if place == added_attendance.FOLDER:
            self._report.left += added_attendance.add(self._folder, [(name, data)], Erased(self._store))
        else:
            kept.add(name, data)
        return kept.files() != before

    def take_over(self) -> None:
        for part in (ledger.RESULTS, ledger.NAMES):
            ours, saved = ledger.Ledger.read(self._folder, part), None
            with suppress(KeyError, ValueError):
                saved = json.loads(self._bundle.read(f"{ledger.FOLDER}/{part}.json"))
            ours.inherit(ledger.Ledger.parse(ours.file, saved))
            ours.save()
        self._report.added.append(
            _("Les dossiers partagés de l’autre ordinateur, et les fichiers qu’il y a déposés")
        )
        role = head_office.STATE_FILE
        if role in self._bundle.members and head_office.inherit(self._folder, self._bundle.read(role)):
            self._report.added.append(_("Le rôle du siège"))

    def as_it_is(self, member: str, place: str = "") -> bool:
        if (path := self._folder / (place or member)).exists():
            return False
        with suppress(OSError):  # write_file says what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, self._bundle.read(member))
        with suppress(OSError, ValueError):
            os.utime(path, (self._bundle.modified(member),) * 2)
        return True


def _is_copy(own: Pack, saved: Pack) -> bool:
    """The pack itself, or what an earlier restore made of it."""
    same = replace(own, id=saved.id, title=saved.title, example=saved.example) == saved
    return same and (own.id == saved.id or own.title.startswith(saved.title[:_TITLE_START]))


def _free_key(member: str, entries: list[Entry]) -> str | None:
    """Set-up remembers a pack and a board by key, so one keeps its own where it can."""
    key = PurePosixPath(member).stem
    usual = re.fullmatch(r"[a-z0-9-]{1,100}-[0-9a-f]{6}", key)
    return key if usual and all(entry.key != key for entry in entries) else None


def restore(folder: Path, data: bytes, name: str, *, take_over: bool = False) -> Report:
    """With `take_over`, this laptop replaces the one that made the file."""
    bundle, report = Bundle(data, name), Report()
    with ExitStack() as stack:
        try:
            source = stack.enter_context(backups.scratch_copy(bundle.read(FILE_NAME)))
            if not source.database.is_well_formed():
                raise damaged(name)
        except NewerDatabase:
            raise too_new(name) from None
        except StoreError:
            raise damaged(name) from None
        target = stack.enter_context(Store(folder))
        with target.database.transaction():
            had_names = bool(names.everyone(target))
            _share_erasures(source, target, report)
            _add_sessions(source, target, report)
            if follow_ups.adopt(target, follow_ups.own(source)):
                report.added.append(_("Le suivi des remontées"))
            _add_settings(source, target, report, take_over)
            _add_retention(source, target, report, take_over and not had_names)
            target.database.settle()
        restore_files(bundle, target, report, take_over)
        themes.keep_latest(target.folder)
        if purged := retention.apply(target):
            message = ngettext(
                "Les noms d’une partie, qui dépasse la durée de conservation.",
                "Les noms de {n} parties, qui dépassent la durée de conservation.",
                purged,
            )
            report.left.append(message.format(n=purged))
        if erasure.is_due(target):
            report.left += erasure.scrub(target).unreached
    return report


def _share_erasures(source: Store, target: Store, report: Report) -> None:
    """First, so that they make no copy differ from the other. `source` is a scratch copy."""
    if erasure.carry_over(source, target, within=source.label_sums()):
        target.note_deleted_text(Setting.ERASURE_DUE)
        report.added.append(_("Les effacements de personnes faits sur l’autre ordinateur"))
    if erasure.carry_over(target, source):
        report.left.append(_("Les noms des personnes effacées sur cet ordinateur."))


def _add_sessions(source: Store, target: Store, report: Report) -> None:
    new, by_order, unreadable = 0, defaultdict[Order, list[str]](list), []
    for session_id in source.states():
        try:
            source.record(session_id)
            order = transfer.standing(copy := source.copy_of(session_id), target)
        except DamagedGame:
            unreadable.append(source.describe(session_id))
            continue
        if not target.exists(session_id):
            target.put(copy, source)
            new += 1
            continue
        by_order[order].append(target.describe(session_id))
        if order is Order.AHEAD:
            notes.share_doubts(target, source, session_id)
            target.put(source.copy_of(session_id), source)
        else:
            notes.share_doubts(source, target, session_id)
    notes.hold(target, doubts.known_people(target.database.execute))

    if new:
        report.added.append(ngettext("{n} partie", "{n} parties", new).format(n=new))
    if n := len(by_order[Order.AHEAD]):
        message = ngettext(
            "La suite ou les corrections d’une partie", "La suite ou les corrections de {n} parties", n
        )
        report.added.append(message.format(n=n))
    if n := len(by_order[Order.SAME]) + len(by_order[Order.BEHIND]):
        report.left.append(
            ngettext("{n} partie déjà présente.", "{n} parties déjà présentes.", n).format(n=n)
        )
    for game in by_order[Order.DIVERGED]:
        message = _("{game} : modifiée sur les deux ordinateurs. La version de celui-ci est gardée.")
        report.left.append(message.format(game=game))
    for game in unreadable:
        report.left.append(_("{game} : illisible, ou d’une version plus récente du jeu.").format(game=game))


def _add_settings(source: Store, target: Store, report: Report, take_over: bool) -> None:
    """Where both laptops have made a choice, this one's stays unless it replaces the other."""
    added = kept = False
    for setting in settings_of(Scope.USER, Scope.LAPTOP):
        theirs, ours = source.setting(setting), target.setting(setting)
        if theirs is None or setting in (Setting.RETENTION_MONTHS, Setting.FOLLOW_UPS):
            continue
        if setting.scope is Scope.LAPTOP and not take_over:
            if setting in (Setting.SHARED_FOLDER, Setting.NAMES_FOLDER) and theirs and ours is None:
                message = _("Le dossier {folder}, qui se choisit dans « Dossier partagé ».")
                report.left.append(message.format(folder=theirs))
            continue
        chosen = _joined(theirs, ours) if take_over else _joined(ours, theirs)
        kept |= chosen != _joined(theirs, ours)
        if chosen != ours:
            target.set_setting(setting, chosen)
            added = True
    if added:
        report.added.append(_("Les réglages"))
    if kept:
        report.left.append(_("Les réglages déjà choisis sur cet ordinateur sont gardés."))


def _joined(first: object, second: object) -> object:
    """`first` wins."""
    if isinstance(first, dict) and isinstance(second, dict):
        return second | first
    return second if first is None else first


def _add_retention(source: Store, target: Store, report: Report, may_adopt: bool) -> None:
    """Only to a replacement, and never where it would erase, unasked, names that this laptop had."""
    months = retention.months(source)
    if not months or months == retention.months(target):
        return
    if not may_adopt or retention.months(target):
        message = _(
            "La durée de conservation des noms ({n} mois), qui s’appliquerait aussi à ceux de cet "
            "ordinateur. Elle se règle dans « Présences »."
        )
        report.left.append(message.format(n=months))
    else:
        target.set_setting(Setting.RETENTION_MONTHS, months)
        report.added.append(_("La durée de conservation des noms : {n} mois").format(n=months))
