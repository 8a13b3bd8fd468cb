"""Board pictures. matplotlib draws each one once, in another process; the data folder keeps it."""

import base64
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from reglesdor import drawing
from reglesdor.game import Board
from reglesdor.i18n import language
from reglesdor.ui.window import Window

_KEPT = 40


@cache
def _artwork_version() -> bytes:
    files = sorted(Path(drawing.__file__).parent.glob("board/*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


def board_picture(window: Window, board: Board, then: Callable[[str], object], key: object = None) -> None:
    """Call `then` with the picture as a data URL: at once if it is known, else when it is drawn."""
    digest = hashlib.sha256(_artwork_version() + " ".join((language(), *board.squares)).encode()).hexdigest()
    path = window.folder / "cache" / f"{digest[:24]}.svg"

    def deliver(svg: bytes) -> None:
        then(f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}")

    def keep(svg: str) -> None:
        if not window.read_only:
            with suppress(OSError):
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(svg.encode())
                for old in sorted(path.parent.glob("*.svg"), key=lambda each: -each.stat().st_mtime)[_KEPT:]:
                    old.unlink()
        deliver(svg.encode())

    known = b""
    with suppress(OSError):
        known = path.read_bytes()
    if known.rstrip().endswith(b"</svg>"):  # not one that a full disk cut short
        window.cancel(key)
        deliver(known)
    else:
        window.run("reglesdor.drawing.board.figure:board_svg", board, then=keep, key=key)
