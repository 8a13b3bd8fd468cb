"""How to reach the server of a data folder. It loads nothing heavy, so that a second launch is quick."""

import hashlib
import os
import re
import secrets
import threading
import webbrowser
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

from reglesdor.paths import data_folder

DEFAULT_PORT = 8866
HELLO_PATH, QUIT_PATH = "/reglesdor/hello", "/reglesdor/quit"
PORT_FILE = "server.port"
_PATIENCE_SECONDS = 5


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
