"""One exchange with the shared folders. It runs in a job, as any access to them may hang."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from filelock import FileLock

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.jobs import watched
from reglesdor.people import added_attendance, retention
from reglesdor.results import other_laptops
from reglesdor.results.deposits import AttendanceFiles, ResultFiles
from reglesdor.sharing import layout, monthly_themes, receive, status
from reglesdor.sharing.folders import check_apart, names_exposed
from reglesdor.sharing.ledger import FOLDER, NAMES, RESULTS, Ledger
from reglesdor.sharing.send import Sender, privacy
from reglesdor.store import Store, notes

# Given the data folder and the folders by part, it does its share and returns what was left undone.
_Step = Callable[[Path, dict[str, Path]], list[str]]


def exchange(data_folder: Path) -> bool:
    """True if nothing is left waiting. A step that hangs holds up no other."""
    retention.open_purged(data_folder).close()
    with Store(data_folder) as store:
        if not (folders := status.folders(store)):
            return True
        with store.database.transaction(), suppress(UserError):  # it migrates, which reads the old ledger
            notes.hold(store, {(row.name, row.staff_number) for row in added_attendance.rows(data_folder)})
        erasures = privacy(store)
        complete = _run_steps(data_folder, folders)
        if (
            privacy(store) != erasures
        ):  # one folder told of an erasure, and the other may have been written first
            complete = _run_steps(data_folder, folders)
    return complete


def _run_steps(data_folder: Path, folders: dict[str, Path]) -> bool:
    layout.make_folder(data_folder / FOLDER)
    steps = {RESULTS: (_send_results, _receive, _read_other_laptops), NAMES: (_send_names,)}
    started = {
        part: [watched(partial(_in_turn, step, data_folder, folders)) for step in steps[part]]
        for part in folders
    }
    complete = True
    for part, futures in started.items():
        problems = list(dict.fromkeys(problem for future in futures for problem in _problems(future)))
        status.record_attempt(data_folder, part, folders[part], problems)
        complete &= not problems
    for future in (future for futures in started.values() for future in futures):
        if (error := future.exception()) and not isinstance(error, UserError | OSError):
            raise error  # for the log
    return complete


def _in_turn(step: _Step, data_folder: Path, folders: dict[str, Path]) -> list[str]:
    """After any other window's job. The system frees the lock of one that was killed."""
    with FileLock(data_folder / FOLDER / f"{step.__name__.strip('_')}.lock"):
        return step(data_folder, folders)


def _problems(future: Future[list[str]]) -> list[str]:
    match error := future.exception():
        case None:
            return future.result()
        case UserError():
            return [str(error)]
        case OSError():
            message = _("{name} : accès impossible ({cause}).")
            return [message.format(name=error.filename or _("Dossier"), cause=error.strerror)]
    return [_("La copie n’a pas abouti. Si cela dure, envoyez le fichier de diagnostic au support.")]


def _present(folder: Path) -> Path:
    if not folder.is_dir():
        raise UserError(_("Le dossier est introuvable. Vérifiez le réseau, ou branchez la clé USB."))
    return folder


def _shared(folders: dict[str, Path]) -> Path:
    """Without its marker, it may be somebody else's stick, or where a drive should have been mounted."""
    shared = _present(folders[RESULTS])
    if not (shared / layout.MARKER).is_file():
        message = _(
            "Le fichier « {marker} » manque : ce n’est pas le dossier partagé, "
            "ou sa synchronisation n’est pas terminée."
        )
        raise UserError(message.format(marker=layout.MARKER))
    return shared


def _send_results(data_folder: Path, folders: dict[str, Path]) -> list[str]:
    shared = _shared(folders)
    layout.make_folder(shared / layout.RESULTS)
    with Store(data_folder) as store:
        ledger = Ledger.read(data_folder, RESULTS)
        ledger.use(shared)
        return Sender(store, ledger, RESULTS, shared / layout.RESULTS, ResultFiles()).run()


def _send_names(data_folder: Path, folders: dict[str, Path]) -> list[str]:
    check_apart(folders.get(RESULTS), folder := folders[NAMES])
    real = _present(folder).resolve()
    if any((each / layout.MARKER).exists() for each in (real, *real.parents)):
        raise names_exposed()
    ledger = Ledger.read(data_folder, NAMES)
    if not (folder / layout.NAMES_MARKER).is_file():
        # IT's preset is marked on first use, and an earlier release's folder where this laptop's files are.
        if ledger.folder == str(folder) and not any(
            (folder / each.path).exists() for each in ledger.deposits
        ):
            message = _(
                "Le fichier « {marker} » manque : ce n’est peut-être pas la bonne clé USB. Si c’est le bon "
                "dossier, choisissez-le à nouveau dans « Dossier partagé »."
            )
            raise UserError(message.format(marker=layout.NAMES_MARKER))
        layout.prepare_names(folder)
    with Store(data_folder) as store:
        ledger.use(folder)
        return Sender(store, ledger, NAMES, folder, AttendanceFiles()).run()


def _receive(data_folder: Path, folders: dict[str, Path]) -> list[str]:
    shared = _shared(folders)
    return receive.exchange(data_folder, shared) + monthly_themes.exchange(data_folder, shared)


def _read_other_laptops(data_folder: Path, folders: dict[str, Path]) -> list[str]:
    other_laptops.refresh(data_folder, _shared(folders) / layout.RESULTS)
    return []
