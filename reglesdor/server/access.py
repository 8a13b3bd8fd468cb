"""Who may open the dashboard (whoever can read the key in the data folder), and the routes beside Voilà's."""

import atexit
import hashlib
import mimetypes
from contextlib import suppress
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.auth.identity import IdentityProvider, User
from jupyter_server.base.handlers import JupyterHandler
from nbformat.sign import NotebookNotary
from tornado.ioloop import IOLoop
from tornado.web import RequestHandler, authenticated

from reglesdor import typeface
from reglesdor.paths import data_folder
from reglesdor.server.launch import HELLO_PATH, PORT_FILE, QUIT_PATH, fingerprint, open_in_browser, token


class _Hello(RequestHandler):
    def get(self) -> None:
        voila = self.settings["voila"]
        voila.identity_provider.greetings += 1
        self.set_header("Cache-Control", "no-store")
        self.finish(fingerprint(voila.port))


class _Quit(JupyterHandler):
    @authenticated
    async def post(self) -> None:
        await self.finish()
        IOLoop.current().stop()  # Voilà then shuts its kernels down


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
        # By default it keeps a key and a database in the user's profile. No notebook is ever signed here.
        notary = NotebookNotary(db_file=":memory:", secret=b"unused")  # type: ignore[no-untyped-call]
        voila.contents_manager.notary = notary
        voila.launch_browser = lambda: open_in_browser(voila.port)  # its own leaves the token out
        self.greetings = 0  # a page that has lost its kernel says hello instead
        IOLoop.current().add_callback(lambda: _note_port(voila.port))
        # Some Windows registries call scripts plain text, which a browser then refuses to run.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")

    async def get_user(self, handler: RequestHandler) -> User | None:
        """Each visit renews the cookie, which Jupyter would set once and let expire 30 days later."""
        user = await ensure_async(super().get_user(handler))
        if user is not None:
            self.set_login_cookie(handler, user)
        return user

    def get_handlers(self) -> list[tuple[str, object]]:
        fonts = f"/reglesdor/font/({'|'.join(map(str, typeface.WEIGHTS))})"
        return [("/login", _Locked), (HELLO_PATH, _Hello), (QUIT_PATH, _Quit), (fonts, _Font)]


def _note_port(port: int) -> None:
    def forget() -> None:
        with suppress(OSError):
            if path.read_text(encoding="ascii") == str(port):
                path.unlink()

    path = data_folder() / PORT_FILE
    with suppress(OSError):
        path.write_text(str(port), encoding="ascii")
    atexit.register(forget)
