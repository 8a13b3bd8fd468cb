"""Starting a data folder's server, or reaching the one that runs.

Voilà is imported only to serve, so that a second launch is quick.
"""

import hashlib
import logging
import os
import re
import secrets
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from reglesdor import jobs
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import BUNDLED, SERVER_LOG, data_folder

DEFAULT_PORT = 8866
HELLO_PATH, QUIT_PATH = "/reglesdor/hello", "/reglesdor/quit"
PORT_FILE = "server.port"
_PATIENCE_SECONDS = 5
_PORTS_IN_SEQUENCE = 5  # Voilà tries this many before it picks at random
_LARGEST_LOG = 1_000_000


def serve(port: int | None, *, open_browser: bool) -> None:
    """From a terminal, which is told the address."""
    wanted = DEFAULT_PORT if port is None else port
    if not 1 <= wanted <= 65_000:
        raise UserError(_("Le port doit être compris entre 1 et 65000."))
    found = running_port()
    if found and (port is None or port <= found < port + _PORTS_IN_SEQUENCE):
        print(_("Le jeu est déjà lancé :"), address(found), sep="\n", flush=True)
        if open_browser:
            open_in_browser(found)
    else:
        run_voila(
            wanted, lambda voila: _announce(voila.port, wanted), _file_handler(), open_browser=open_browser
        )


def run_voila(
    port: int, on_ready: Callable[[Any], object], log: logging.Handler, *, open_browser: bool = False
) -> None:
    """Returns once the server has stopped."""
    os.environ["REGLESDOR_DATA"] = str(data_folder())  # kernels start in another folder
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # our widgets' scripts, before any that the user installed
    # Jupyter's own folders are in the user's profile, which may be a share. Nothing is ever put in this one.
    os.environ["JUPYTER_DATA_DIR"] = os.environ["JUPYTER_CONFIG_DIR"] = str(data_folder() / "jupyter")
    # jsonschema can do without this grammar, which no schema of Jupyter's uses. It adds 1.6 s to each start.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from tornado.ioloop import IOLoop

    from reglesdor.server.kernels import KernelHost

    voila = KernelHost(config_file_paths=[str(BUNDLED)], log_level=logging.ERROR)
    voila.initialize([str(BUNDLED / "notebooks" / "session.ipynb")])
    voila.port, voila.open_browser = port, open_browser
    _log_to(log, voila.log)
    IOLoop.current().add_callback(on_ready, voila)
    try:
        voila.start()
    finally:
        finish_up(data_folder())


def finish_up(folder: Path) -> "subprocess.Popen[bytes] | None":
    """Quitting right after a session must not leave it unsaved or unsent until the next start.

    Returns at once: the process outlives this one.
    """
    from reglesdor.backup import automatic
    from reglesdor.sharing.status import status
    from reglesdor.store import Store

    with suppress(UserError, OSError):
        Store(folder, read_only=True).close()  # it is not for this to create a database
        with Store(folder) as store:
            store.database.settle()
            if automatic.is_due(store) or any(each.is_behind for each in status(store).values()):
                return jobs.detached("reglesdor", "sync", "--data", folder)
    return None


@cache
def token() -> str:
    """Kept from one run to the next, so that an open page still works after the server restarts."""
    path = data_folder() / "access.key"
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{48}", kept := path.read_text(encoding="ascii")):
            return kept
    fresh = secrets.token_hex(24)
    with suppress(OSError):  # the dashboard itself explains a folder that cannot be written
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(fresh.encode())
    return fresh


def fingerprint(port: int) -> str:
    """Tells a second launch that this port already serves its data folder, without giving the token."""
    return hashlib.sha256(f"hello {port} {token()}".encode()).hexdigest()


def address(port: int) -> str:
    query = {"token": token(), "lang": os.environ.get("REGLESDOR_LANG")}
    return f"http://127.0.0.1:{port}/?{urlencode({key: value for key, value in query.items() if value})}"


def open_in_browser(port: int) -> None:
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(address(port),)).start()


def running_port() -> int | None:
    """The port that serves this data folder. A crash may have left the file, so it is checked."""
    with suppress(OSError, ValueError, OverflowError, HTTPException):
        port = int((data_folder() / PORT_FILE).read_text(encoding="ascii"))
        if _request(port, "GET", HELLO_PATH) == fingerprint(port).encode():
            return port
    return None


def ask_to_quit(port: int) -> None:
    with suppress(OSError, HTTPException):
        _request(port, "POST", QUIT_PATH, Authorization=f"token {token()}")


def _request(port: int, method: str, path: str, **headers: str) -> bytes:
    with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)) as connection:
        connection.request(method, path, headers=headers)
        return connection.getresponse().read(100)


def log_file() -> Path:
    path = data_folder() / SERVER_LOG
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        if path.stat().st_size > _LARGEST_LOG:
            path.unlink()
    return path


def _file_handler() -> logging.Handler:
    """A click in a Windows console blocks the next write to it, and the server with it."""
    with suppress(OSError):  # the dashboard itself explains a folder that cannot be written
        return logging.FileHandler(log_file(), encoding="utf-8")
    return logging.NullHandler()


def _log_to(handler: logging.Handler, *loggers: logging.Logger) -> None:
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
    handler.addFilter(lambda record: "ClosedError" not in repr(record.exc_info))  # a closed tab is no news
    logging.captureWarnings(True)
    logging.getLogger("tornado.access").disabled = True  # an address may hold the token
    for logger in (logging.getLogger(), *loggers):
        logger.handlers = [handler]


def _announce(port: int, wanted: int) -> None:
    if port != wanted:
        print(_("Le port {wanted} est déjà pris : le jeu en utilise un autre.").format(wanted=wanted))
    farewell = _("Laissez cette fenêtre ouverte pendant le jeu. Pour quitter, fermez-la ou tapez Ctrl+C.")
    print(_("Le jeu est prêt à cette adresse :"), address(port), farewell, sep="\n", flush=True)
