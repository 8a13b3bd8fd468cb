"""Board pictures. The shipped boards come drawn; any other is drawn once, and kept in the data folder.

After a change to the artwork, raise ARTWORK_VERSION and run: python -m reglesdor.ui.board_pictures
"""

import gzip
import hashlib
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ipywidgets import Widget

from reglesdor.content import load_board
from reglesdor.content.formats import shipped
from reglesdor.game import Board
from reglesdor.game.play import TEAM_COUNTS
from reglesdor.i18n import LANGUAGES, language, set_language
from reglesdor.ui import assets, rehearsal, tasks
from reglesdor.ui.window import Window

SHIPPED = shipped.BOARDS / "pictures"
ARTWORK_VERSION = 1  # in each picture's name, so that those which laptops have kept are drawn again
_KEPT = 40


def file_name(board: Board) -> str:
    squares = hashlib.sha256(" ".join(board.squares).encode()).hexdigest()[:16]
    return f"v{ARTWORK_VERSION}-{language()}-{squares}.svgz"


def board_picture(window: Window, board: Board, then: Callable[[str], object], screen: Widget) -> None:
    """Call `then` with the picture as a data URL: at once if it is known, else when it is drawn."""
    name, folder = file_name(board), window.folder / "cache"

    def deliver(svg: bytes) -> None:
        then(assets.data_url("image/svg+xml", svg))

    def keep(svg: bytes) -> None:
        if not window.read_only:
            with suppress(OSError):
                folder.mkdir(exist_ok=True)
                (folder / name).write_bytes(gzip.compress(svg))
                for old in sorted(folder.glob("*.svg*"), key=lambda each: -each.stat().st_mtime)[_KEPT:]:
                    old.unlink()
        deliver(svg)

    if known := _read(SHIPPED / name) or _read(folder / name):
        window.cancel(screen)
        deliver(known)
    else:
        window.run(partial(tasks.board_svg, board), keep, screen=screen)


def _read(path: Path) -> bytes:
    with suppress(OSError, EOFError, zlib.error):  # absent, or cut short by a full disk
        return gzip.decompress(path.read_bytes())
    return b""


def shipped_boards() -> Iterator[Board]:
    """Each of them in each language, which is set meanwhile."""
    for code in LANGUAGES:
        set_language(code)
        yield from (*(load_board(teams=count) for count in TEAM_COUNTS), rehearsal.BOARD)


def _draw_shipped() -> None:
    """Only the missing ones: a picture cannot change unless its name does."""
    wanted = set()
    for board in shipped_boards():
        wanted.add(path := SHIPPED / file_name(board))
        if not path.exists():
            path.write_bytes(gzip.compress(tasks.board_svg(board), mtime=0))
    for outdated in set(SHIPPED.iterdir()) - wanted:
        outdated.unlink()


if __name__ == "__main__":
    _draw_shipped()
