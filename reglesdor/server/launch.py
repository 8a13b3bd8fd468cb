"""Starting the server, or finding the one that is already running."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import BUNDLED, SERVER_LOG, data_folder
from reglesdor.server import running

_PORTS_IN_SEQUENCE = 5  # Voilà tries this many before it picks at random
_LARGEST_LOG = 1_000_000


def serve(port: int | None, *, open_browser: bool) -> None:
    """From a terminal, which is told the address."""
    wanted = running.DEFAULT_PORT if port is None else port
    if not 1 <= wanted <= 65_000:
        raise UserError(_("Le port doit être compris entre 1 et 65000."))
    found = running.running_port()
    if found and (port is None or port <= found < port + _PORTS_IN_SEQUENCE):
        print(_("Le jeu est déjà lancé :"), running.address(found), sep="\n", flush=True)
        if open_browser:
            running.open_in_browser(found)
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
    # jsonschema can do without this grammar, which no schema of Jupyter's uses. It is most of Voilà's import.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from tornado.ioloop import IOLoop
    from voila.app import Voila

    from reglesdor.server import templates

    templates.compile_once()
    voila = Voila(config_file_paths=[str(BUNDLED)], log_level=logging.ERROR)
    voila.initialize([str(BUNDLED / "notebooks" / "session.ipynb")])
    voila.port, voila.open_browser = port, open_browser
    _log_to(log, voila.log)
    IOLoop.current().add_callback(on_ready, voila)
    try:
        voila.start()
    finally:
        from reglesdor.backup.automatic import settle
        from reglesdor.sync.parting import send_what_waits

        settle(data_folder())
        send_what_waits(data_folder())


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
    print(_("Le jeu est prêt à cette adresse :"), running.address(port), farewell, sep="\n", flush=True)
