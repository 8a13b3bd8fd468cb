"""What has been deposited and what is waiting, from this laptop's own files alone."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reglesdor.i18n import _, ngettext
from reglesdor.sharing import receive
from reglesdor.sharing.folders import names_folder, shared_folder
from reglesdor.sharing.ledger import FOLDER, NAMES, RESULTS, Ledger, read_json, write_json
from reglesdor.sharing.send import needs_scrubbing, privacy, states_for
from reglesdor.store import Store


class FolderStatus(NamedTuple):
    part: str
    folder: Path
    sent: int
    waiting: int
    to_redo: int  # other files, which may still hold a name that was erased
    editions_waiting: int
    problems: list[str]  # of the last attempt
    tried: float | None  # when that was

    @property
    def is_behind(self) -> bool:
        return bool(self.waiting or self.to_redo or self.editions_waiting)

    @property
    def title(self) -> str:
        return _("Dossier partagé :") if self.part == RESULTS else _("Dossier des présences :")

    @property
    def counts(self) -> str:
        if self.part == RESULTS:
            sent = ngettext("{n} partie déposée", "{n} parties déposées", self.sent)
            waiting = ngettext("{n} partie en attente", "{n} parties en attente", self.waiting)
        else:
            sent = ngettext("{n} liste de noms déposée", "{n} listes de noms déposées", self.sent)
            waiting = ngettext("{n} liste en attente", "{n} listes en attente", self.waiting)
        to_redo = ngettext("{n} fichier à refaire", "{n} fichiers à refaire", self.to_redo)
        editions = ngettext("{n} édition en attente", "{n} éditions en attente", self.editions_waiting)
        counts = {
            sent: self.sent,
            waiting: self.waiting,
            to_redo: self.to_redo,
            editions: self.editions_waiting,
        }
        said = [words.format(n=n) for words, n in counts.items() if n]
        return ", ".join(said if self.is_behind else [*said, _("rien en attente")]) + "."


def folders(store: Store) -> dict[str, Path]:
    chosen = {RESULTS: shared_folder(store), NAMES: names_folder(store)}
    return {part: folder for part, folder in chosen.items() if folder}


def status(store: Store) -> dict[str, FolderStatus]:
    """Of the folders that are chosen."""
    return {part: _status(store, part, folder) for part, folder in folders(store).items()}


def former_folders(store: Store) -> list[str]:
    chosen = folders(store)
    return [
        each for part in (RESULTS, NAMES) for each in Ledger.read(store.folder, part).left(chosen.get(part))
    ]


def record_attempt(data_folder: Path, part: str, folder: Path, problems: list[str]) -> None:
    write_json(_attempt_file(data_folder, part), [str(folder), time.time(), problems])


def _attempt_file(data_folder: Path, part: str) -> Path:
    return data_folder / FOLDER / f"{part}-attempt.json"


def _status(store: Store, part: str, folder: Path) -> FolderStatus:
    ledger = Ledger.read(store.folder, part)
    if ledger.folder != str(folder):
        ledger.deposits = []
    states, erasures = states_for(store, part, ledger), privacy(store)
    sent = ledger.sent(states)
    waiting = {
        key for key, state in states.items() if key not in sent and ledger.unplayed.get(key) != state.checksum
    }
    counted = [key for key in sent if not states[key].set_aside and (part == RESULTS or states[key].named)]
    to_redo = sum(
        each.current and waiting.isdisjoint(each.games) and needs_scrubbing(each, states, erasures)
        for each in ledger.deposits
    )
    problems, tried = [], None
    with suppress(TypeError, ValueError):
        place, moment, said = read_json(_attempt_file(store.folder, part))
        if place == str(folder):
            problems, tried = list(said), float(moment)
    editions = receive.waiting(store.folder) if part == RESULTS else 0
    return FolderStatus(part, folder, len(counted), len(waiting), to_redo, editions, problems, tried)
