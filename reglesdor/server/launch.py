"""Starting the server, or finding the one that is already running."""

import logging
import os
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import BUNDLED, data_folder
from reglesdor.server import access

DEFAULT_PORT = 8866
_PORTS_IN_SEQUENCE = 5  # Voilà tries this many before it picks at random


def serve(port: int | None, *, open_browser: bool) -> None:
    port = DEFAULT_PORT if port is None else port
    if not 1 <= port <= 65_000:
        raise UserError(_("Le port doit être compris entre 1 et 65000."))
    os.environ["REGLESDOR_DATA"] = str(data_folder())  # kernels start in another folder
    if running := _already_serving(port):
        print(_("Le jeu est déjà lancé :"), access.address(running), sep="\n", flush=True)
        if open_browser:
            access.open_in_browser(running)
        return

    from tornado.ioloop import IOLoop
    from voila.app import Voila

    voila = Voila(config_file_paths=[str(BUNDLED)], log_level=logging.ERROR)
    voila.initialize([str(BUNDLED / "notebooks" / "session.ipynb")])
    voila.port, voila.open_browser = port, open_browser
    logging.getLogger("tornado").setLevel(logging.CRITICAL)  # a closed tab is no news for a trainer
    IOLoop.current().add_callback(lambda: _announce(voila.port, port))
    voila.start()


def _announce(port: int, wanted: int) -> None:
    if port != wanted:
        print(_("Le port {wanted} est déjà pris : le jeu en utilise un autre.").format(wanted=wanted))
    farewell = _("Laissez cette fenêtre ouverte pendant le jeu. Pour quitter, fermez-la ou tapez Ctrl+C.")
    print(_("Le jeu est prêt à cette adresse :"), access.address(port), farewell, sep="\n", flush=True)


def _already_serving(first: int) -> int | None:
    for port in range(first, first + _PORTS_IN_SEQUENCE):
        with closing(HTTPConnection("127.0.0.1", port, timeout=1)) as connection:
            try:
                connection.connect()
            except OSError:
                return None
            try:
                connection.request("GET", access.HELLO_PATH)
                if connection.getresponse().read(100) == access.fingerprint(port).encode():
                    return port
            except (OSError, HTTPException):
                continue
    return None
