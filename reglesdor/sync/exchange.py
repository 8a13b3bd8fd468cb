"""The job. It runs in a process of its own, as any access to these folders may hang."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

from reglesdor.attendance import erasing
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.sharing import layout, receive
from reglesdor.store import Store
from reglesdor.sync import status
from reglesdor.sync.contents import AttendanceFiles, ResultFiles
from reglesdor.sync.depositing import Depositor
from reglesdor.sync.folders import check_apart, names_exposed
from reglesdor.sync.ledger import Ledger, turn
from reglesdor.sync.status import DEADLINE_SECONDS, NAMES, RESULTS

# Given the data folder and the folders by part, it does its share and returns what was left undone.
_Step = Callable[[Path, dict[str, Path]], list[str]]


def exchange(data_folder: Path, seconds: float = DEADLINE_SECONDS) -> bool:
    """True if nothing is left waiting. Each step has a thread, so that one that hangs holds up no other."""
    deadline = time.monotonic() + seconds
    with erasing.open_purged(data_folder) as store:
        folders = status.folders(store)
    steps = {RESULTS: (_send_results, _receive), NAMES: (_send_names,)}
    started = {
        part: [_start(step, data_folder, folders, deadline) for step in steps[part]] for part in folders
    }
    everything = [future for futures in started.values() for future in futures]
    wait(everything, deadline - time.monotonic())
    complete = True
    for part, futures in started.items():
        problems = list(dict.fromkeys(problem for future in futures for problem in _problems(future)))
        status.record_attempt(data_folder, part, folders[part], problems)
        complete &= not problems
    for future in filter(Future.done, everything):
        if (error := future.exception()) and not isinstance(error, UserError | OSError):
            raise error  # for the log
    return complete


def _start(step: _Step, data_folder: Path, folders: dict[str, Path], deadline: float) -> Future[list[str]]:
    future = Future[list[str]]()

    def work() -> None:
        try:
            with turn(data_folder, step.__name__.strip("_"), deadline):
                problems = step(data_folder, folders)
            future.set_result(problems)
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future


def _problems(future: Future[list[str]]) -> list[str]:
    error = future.exception() if future.done() else TimeoutError()
    match error:
        case None:
            return future.result()
        case TimeoutError():
            return [_("Le dossier ne répond pas, ou trop lentement.")]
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
    with Store(data_folder, read_only=True) as store:
        ledger = Ledger.read(data_folder, RESULTS)
        contents = ResultFiles(store, ledger)
        ledger.save()  # what to withhold is remembered even while the folder is away
        shared = _shared(folders)
        layout.make_folder(shared / layout.RESULTS)
        ledger.folder = str(shared)
        return Depositor(store, ledger, shared / layout.RESULTS, contents).run(
            status.games_for(store, RESULTS)
        )


def _send_names(data_folder: Path, folders: dict[str, Path]) -> list[str]:
    check_apart(folders.get(RESULTS), folders[NAMES])
    real = _present(folders[NAMES]).resolve()
    if any((each / layout.MARKER).exists() for each in (real, *real.parents)):
        raise names_exposed()
    with Store(data_folder, read_only=True) as store:
        ledger = Ledger.read(data_folder, NAMES)
        ledger.folder = str(folders[NAMES])
        return Depositor(store, ledger, folders[NAMES], AttendanceFiles(store)).run(
            status.games_for(store, NAMES)
        )


def _receive(data_folder: Path, folders: dict[str, Path]) -> list[str]:
    return receive.exchange(data_folder, _shared(folders))
