"""« Restaurer »: add what a backup holds to what this laptop has, and say what became of each part."""

from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from reglesdor.attendance import erasure, retention
from reglesdor.backup.bundle import Bundle, too_new
from reglesdor.backup.restored_files import Report, restore_files
from reglesdor.files.zips import damaged
from reglesdor.i18n import _, ngettext
from reglesdor.store import DamagedGame, Setting, Store, StoreError, backups, doubts, names, notes, transfer
from reglesdor.store.database import FILE_NAME, NewerDatabase
from reglesdor.store.settings import Scope, settings_of
from reglesdor.store.versions import Order

__all__ = ["Report", "restore"]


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
            _add_settings(source, target, report, take_over)
            _add_retention(source, target, report, had_names)
            target.database.settle()
        restore_files(bundle, target, report, take_over)
        if purged := retention.apply(target):
            message = ngettext(
                "Les noms de {n} partie, qui dépasse la durée de conservation.",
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
            "La suite ou les corrections de {n} partie", "La suite ou les corrections de {n} parties", n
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
        if theirs is None or setting is Setting.RETENTION_MONTHS:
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


def _add_retention(source: Store, target: Store, report: Report, had_names: bool) -> None:
    """Never where it would erase, unasked, names that this laptop had."""
    months = retention.months(source)
    if not months or months == retention.months(target):
        return
    if had_names or retention.months(target):
        message = _(
            "La durée de conservation des noms ({n} mois), qui s’appliquerait aussi à ceux de cet "
            "ordinateur. Elle se règle dans « Présences »."
        )
        report.left.append(message.format(n=months))
    else:
        target.set_setting(Setting.RETENTION_MONTHS, months)
        report.added.append(_("La durée de conservation des noms : {n} mois").format(n=months))
