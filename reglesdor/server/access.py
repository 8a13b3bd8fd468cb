"""Who may open the dashboard: whoever can read the key in the data folder."""

import hashlib
import os
import re
import secrets
import threading
import webbrowser
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode

from jupyter_server.auth.identity import IdentityProvider
from tornado.web import RequestHandler

from reglesdor import typeface
from reglesdor.paths import data_folder

HELLO_PATH = "/reglesdor/hello"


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


class _Hello(RequestHandler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish(fingerprint(self.settings["voila"].port))


class _Font(RequestHandler):
    def get(self, weight: str) -> None:
        self.set_header("Content-Type", "font/ttf")
        self.set_header("Cache-Control", "max-age=86400")
        self.finish(typeface.font_file(int(weight)).read_bytes())


class _Locked(RequestHandler):
    def get(self) -> None:
        self.set_status(403)
        self.finish(self.settings["voila_jinja2_env"].get_template("locked.html").render())


class Gate(IdentityProvider):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"token": token()})
        self.token_generated = True  # or Voilà prints its address without the token
        voila: Any = self.parent
        voila.cookie_secret = hashlib.sha256(f"cookie {token()}".encode()).digest()
        voila.launch_browser = lambda: open_in_browser(voila.port)  # its own leaves the token out

    def get_handlers(self) -> list[tuple[str, object]]:
        fonts = f"/reglesdor/font/({'|'.join(map(str, typeface.WEIGHTS))})"
        return [("/login", _Locked), (HELLO_PATH, _Hello), (fonts, _Font)]
