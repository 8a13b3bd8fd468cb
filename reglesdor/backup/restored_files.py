"""What « Restaurer » does with each file of a backup. None replaces a file of this laptop's."""

import json
import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from reglesdor.attendance import shelf
from reglesdor.attendance.erased import Erased
from reglesdor.backup.bundle import Bundle
from reglesdor.content.editing import copy_of, same_working_pack, unused_title
from reglesdor.content.editions import read_edition
from reglesdor.content.formats.archive import read_draft
from reglesdor.content.formats.board_toml import read_board
from reglesdor.content.library import Entry, Library
from reglesdor.content.versions import Versions
from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.files.kept_files import KeptFiles
from reglesdor.game import Pack
from reglesdor.i18n import _, ngettext
from reglesdor.sharing import head_office
from reglesdor.store import Store
from reglesdor.sync import ledger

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
    if n := files.each(["added-results", shelf.FOLDER], files.added_export):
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
        if place == shelf.FOLDER:
            self._report.left += shelf.add(self._folder, [(name, data)], Erased(self._store))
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
