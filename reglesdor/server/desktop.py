"""What the icon runs: the game with no terminal. Its server stops by itself once no page is left.

pythonw -m reglesdor.server.desktop           opens the game, starting it if need be
pythonw -m reglesdor.server.desktop --quit    stops it

It exits with TOLD when it has shown why it failed.
"""

import argparse
import logging
import os
import subprocess
import sys
import time
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from reglesdor.errors import UserError
from reglesdor.i18n import _, labels
from reglesdor.paths import data_folder
from reglesdor.server import launch

TOLD = 2
LOOK_SECONDS = 10
IDLE_LOOKS = 60
_START_SECONDS = 180  # an antivirus reads every file at the first start
_QUIT_SECONDS = 15


class IdleWatch:
    """It counts its looks rather than reading a clock, so a night's sleep is one look."""

    def __init__(self, pages_open: Callable[[], bool], stop: Callable[[], object]) -> None:
        self._pages_open, self._stop = pages_open, stop
        self._idle_looks = 0

    def look(self) -> None:
        self._idle_looks = 0 if self._pages_open() else self._idle_looks + 1
        if self._idle_looks >= IDLE_LOOKS:
            self._stop()


def _stop_when_idle(voila: Any) -> None:
    gate, greetings = voila.identity_provider, 0

    def pages_open() -> bool:
        nonlocal greetings
        greeted, greetings = gate.greetings != greetings, gate.greetings
        return greeted or any(kernel["connections"] for kernel in voila.kernel_manager.list_kernels())

    def look() -> None:
        loop.call_later(LOOK_SECONDS, look)
        watch.look()

    watch, loop = IdleWatch(pages_open, voila.ioloop.stop), voila.ioloop.asyncio_loop
    look()


def _start_server() -> int:
    # python.exe with a hidden console, which its kernels share. Under pythonw.exe each would open its own.
    python = Path(sys.executable)
    python = python.with_name("python.exe") if python.name.lower() == "pythonw.exe" else python
    try:
        log = launch.log_file()
        output = log.open("ab")
    except OSError:
        message = _(
            "Le jeu ne peut pas écrire dans le dossier {folder}. S’il est sur une clé USB, retirez sa "
            "protection en écriture. Sinon, montrez ce message à votre service informatique."
        )
        raise UserError(message.format(folder=data_folder())) from None
    with output:
        server = subprocess.Popen(
            [python, "-P", "-m", "reglesdor.server.desktop", "--serve"],
            cwd=log.parent,  # Windows cannot replace a folder that is some program's current one
            env=os.environ | {"REGLESDOR_DATA": str(log.parent), "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if port := launch.running_port():
            return port
        time.sleep(0.2)
    server.kill()
    message = _(
        "Le jeu n’a pas pu démarrer. Vos parties ne sont pas perdues. Redémarrez l’ordinateur, puis "
        "réessayez. Si cela recommence, envoyez ce fichier à votre service informatique : {path}"
    )
    raise UserError(message.format(path=log))


def _open() -> None:
    launch.token()  # before the server makes another
    port = launch.running_port() or _start_server()
    if not os.environ.get("REGLESDOR_NO_BROWSER") and not webbrowser.open(launch.address(port)):
        message = _("Le navigateur ne s’est pas ouvert. Ouvrez-le, puis tapez cette adresse : {address}")
        raise UserError(message.format(address=launch.address(port)))


def _quit() -> None:
    if port := launch.running_port():
        launch.ask_to_quit(port)
        deadline = time.monotonic() + _QUIT_SECONDS
        while (data_folder() / launch.PORT_FILE).exists() and time.monotonic() < deadline:
            time.sleep(0.1)


def _tell(message: str) -> None:
    if sys.platform == "win32":
        import ctypes

        error_icon, in_front = 0x10, 0x50000
        ctypes.windll.user32.MessageBoxW(None, message, labels.game_title(), error_icon | in_front)
    else:
        print(message, file=sys.stderr)


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="the data folder")
    parser.add_argument("--preload", help="a folder of packs to import")
    parser.add_argument("--folders", help="a text file that presets the shared folders")
    parser.add_argument("--quit", action="store_true")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    asked = parser.parse_args(arguments)
    given = {"DATA": asked.data, "PRELOAD": asked.preload, "FOLDERS": asked.folders}
    for name, value in given.items():
        if value:
            os.environ[f"REGLESDOR_{name}"] = value
    try:
        if asked.serve:
            to_the_log = logging.StreamHandler()  # _start_server sends stderr there
            launch.run_voila(launch.DEFAULT_PORT, _stop_when_idle, to_the_log)
        elif asked.quit:
            _quit()
        else:
            _open()
    except UserError as error:
        _tell(str(error))
        return TOLD
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
