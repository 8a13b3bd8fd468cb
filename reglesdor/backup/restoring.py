"""« Restaurer »: add what a backup holds to what this laptop has, and say what became of each part."""

import re
import sqlite3
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from reglesdor.attendance import erasing
from reglesdor.attendance.erased import Erased
from reglesdor.attendance.mentions import remembered_trainer
from reglesdor.attendance.person import Person
from reglesdor.backup.bundle import PUBLISHED_HERE, RECEIVED, UNSENT, Bundle, too_new
from reglesdor.backup.games import Fate, Merged, add_games
from reglesdor.content.editing import copy_of, same_working_pack, unused_title
from reglesdor.content.editions import Editions, read_edition
from reglesdor.content.formats.archive import read_draft
from reglesdor.content.formats.board_toml import read_board
from reglesdor.content.library import Entry, Library
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file
from reglesdor.files.scratch import scratch_folder
from reglesdor.files.zips import damaged
from reglesdor.game import Pack
from reglesdor.i18n import _, ngettext
from reglesdor.store import Record, Setting, Store, StoreError, names, transfer
from reglesdor.store.database import FILE_NAME, NewerDatabase

_GAMES_NAMED = 5
_TITLE_START = 30  # what is sure to be left of a title that was numbered to tell it from another


@dataclass
class Report:
    """Sentences for the user."""

    added: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)


def restore(folder: Path, data: bytes, name: str) -> Report:
    bundle = Bundle.read(data, name)
    report, library = _restore_database(folder, bundle.database(), name), Library(folder)
    _restore_editions(bundle, library.editions, report)
    _restore_packs(bundle, library, report)
    _restore_boards(bundle, library, report)
    return report


def restore_automatic(folder: Path, backup: Path) -> Report:
    return _restore_database(folder, read_file(backup, 10**9), backup.name)


def _restore_database(folder: Path, data: bytes, name: str) -> Report:
    report = Report()
    with ExitStack() as stack:
        try:
            scratch = stack.enter_context(scratch_folder())
            Path(scratch, FILE_NAME).write_bytes(data)
        except OSError:
            raise UserError(
                _("{name} : la place manque sur le disque pour l’ouvrir.").format(name=name)
            ) from None
        try:
            source = stack.enter_context(Store(scratch))
            source.database.require_sound()
        except NewerDatabase:
            raise too_new(name) from None
        except StoreError:
            raise damaged(name) from None
        target = stack.enter_context(Store(folder))
        try:
            with target.database.transaction():
                _restore_settings(source, target, report)
                merged = add_games(source, target)
                transfer.add_erased(source, target)
                if merged.erased_here:
                    target.set_setting(Setting.SCRUB_DUE, True)
                target.database.settle()
        except sqlite3.IntegrityError:
            raise damaged(name) from None
        games = _describe(merged)
        if purged := erasing.purge_expired(target):
            message = ngettext(
                "Les noms de {n} partie, qui dépasse la durée de conservation.",
                "Les noms de {n} parties, qui dépassent la durée de conservation.",
                purged,
            )
            games.left.append(message.format(n=purged))
    return Report(games.added + report.added, games.left + report.left)


def _describe(merged: Merged) -> Report:
    report = Report()
    if n := len(merged.games[Fate.ADDED]):
        report.added.append(ngettext("{n} partie", "{n} parties", n).format(n=n))
    if n := len(merged.games[Fate.COMPLETED]):
        message = ngettext(
            "La suite ou les corrections de {n} partie", "La suite ou les corrections de {n} parties", n
        )
        report.added.append(message.format(n=n))
    if merged.erased_here:
        report.added.append(_("Les effacements de personnes faits sur l’autre ordinateur"))
    if n := len(merged.games[Fate.SAME]):
        message = ngettext("{n} partie déjà présente.", "{n} parties déjà présentes.", n)
        report.left.append(message.format(n=n))
    for fate, message in (
        (Fate.NEWER_HERE, _("Parties modifiées sur cet ordinateur, dont la version est gardée : {games}.")),
        (
            Fate.DIVERGED,
            _("Parties jouées autrement sur cet ordinateur, dont la version est gardée : {games}."),
        ),
    ):
        if merged.games[fate]:
            report.left.append(message.format(games=_listed(merged.games[fate])))
    if n := len(merged.unreadable):
        message = ngettext(
            "{n} partie illisible, ou d’une version plus récente du jeu.",
            "{n} parties illisibles, ou d’une version plus récente du jeu.",
            n,
        )
        report.left.append(message.format(n=n))
    if merged.erased_names:
        report.left.append(_("Les noms des personnes effacées sur cet ordinateur."))
    return report


def _listed(games: list[Record]) -> str:
    named = [f"{each.when} {each.site}".strip() for each in games[:_GAMES_NAMED]]
    return " · ".join(named) + (f" (+{len(games) - _GAMES_NAMED})" if games[_GAMES_NAMED:] else "")


def _restore_settings(source: Store, target: Store, report: Report) -> None:
    """Only where this laptop has made no choice."""
    added = kept = False
    for key in (Setting.SETUP, Setting.SITE_NAMES, Setting.COLUMNS, Setting.PRELOADED, Setting.LANGUAGE):
        theirs, ours = source.setting(key), target.setting(key)
        if not isinstance(theirs, str if key is Setting.LANGUAGE else dict):
            continue
        if (
            isinstance(theirs, dict)
            and key is Setting.SETUP
            and Person(remembered_trainer(source)) in Erased(target)
        ):
            theirs["trainer"] = ""
        both = theirs | ours if isinstance(theirs, dict) and isinstance(ours, dict) else ours or theirs
        kept |= both != (both | theirs if isinstance(theirs, dict) else theirs)
        if both != ours:
            target.set_setting(key, both)
            added = True
    if added:
        report.added.append(_("Les réglages"))
    if kept:
        report.left.append(_("Les réglages déjà choisis sur cet ordinateur sont gardés."))
    months = erasing.retention_months(source)
    if months and months != erasing.retention_months(target):
        if erasing.retention_months(target) or names.count_named_before(target, float("inf")):
            message = _(
                "La durée de conservation des noms ({n} mois), qui s’appliquerait aussi à ceux de cet "
                "ordinateur. Elle se règle dans « Présences »."
            )
            report.left.append(message.format(n=months))
        else:
            target.set_setting(Setting.RETENTION_MONTHS, months)
            report.added.append(_("La durée de conservation des noms : {n} mois").format(n=months))


def _restore_editions(bundle: Bundle, editions: Editions, report: Report) -> None:
    added = 0
    for member in [*bundle.members(UNSENT), *bundle.members(PUBLISHED_HERE), *bundle.members(RECEIVED)]:
        try:
            data, name = bundle.file(member)
            pack = read_edition(data, name)
            if not editions.holds(pack):
                editions.add(data, name)
                added += 1
        except UserError as error:
            report.left.append(str(error))
    if added:
        report.added.append(ngettext("{n} édition", "{n} éditions", added).format(n=added))


def _restore_packs(bundle: Bundle, library: Library, report: Report) -> None:
    own, entries = library.own_packs().values(), library.packs(drafts=True)
    for member in bundle.members("packs"):
        try:
            pack = library.editions.stamped(read_draft(*bundle.file(member)))
            if any(_is_copy(each, pack) for each in own):
                report.left.append(_("Le contenu « {title} », déjà présent.").format(title=pack.title))
                continue
            message = _("Le contenu « {title} »")
            if any(same_working_pack(each, pack) for each in own):
                pack = copy_of(pack, library)
                message = _(
                    "Le contenu « {title} », à côté de la version de cet ordinateur, qui est différente"
                )
            elif any(each.title == pack.title for each in own):
                pack = replace(pack, title=unused_title(pack.title, library.packs(drafts=True)))
            library.save_pack(pack, _free_key(member, entries))
            report.added.append(message.format(title=pack.title))
        except UserError as error:
            report.left.append(str(error))


def _is_copy(own: Pack, saved: Pack) -> bool:
    """The pack itself, or what an earlier restore made of it."""
    same = replace(own, id=saved.id, title=saved.title, example=saved.example) == saved
    return same and (own.id == saved.id or own.title.startswith(saved.title[:_TITLE_START]))


def _restore_boards(bundle: Bundle, library: Library, report: Report) -> None:
    entries = [entry for entry in library.boards() if not entry.shipped]
    own = [library.board(entry.key) for entry in entries if not entry.problem]
    for member in bundle.members("boards"):
        try:
            board = read_board(*bundle.file(member))
            start = board.name[:_TITLE_START]
            if any(each.squares == board.squares and each.name.startswith(start) for each in own):
                report.left.append(_("Le plateau « {title} », déjà présent.").format(title=board.name))
                continue
            if any(each.name == board.name for each in own):
                board = replace(board, name=unused_title(board.name, library.boards()))
            library.save_board(board, _free_key(member, entries))
            report.added.append(_("Le plateau « {title} »").format(title=board.name))
        except UserError as error:
            report.left.append(str(error))


def _free_key(member: str, entries: list[Entry]) -> str | None:
    """Set-up remembers a pack and a board by key, so one keeps its own where it can."""
    key = Path(member).stem
    usual = re.fullmatch(r"[a-z0-9-]{1,100}-[0-9a-f]{6}", key)
    return key if usual and all(entry.key != key for entry in entries) else None
