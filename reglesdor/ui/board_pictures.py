"""Board pictures. The shipped boards come drawn; any other is drawn once, and kept in the data folder.

After a change to the artwork, redraw the shipped ones: python -m reglesdor.ui.board_pictures
"""

import gzip
import hashlib
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from ipywidgets import Widget

from reglesdor import palette
from reglesdor.content import load_board, shipped
from reglesdor.game import Board
from reglesdor.game.play import TEAM_COUNTS
from reglesdor.i18n import LANGUAGES, _, set_language
from reglesdor.ui import assets, tasks
from reglesdor.ui.play import rehearsal
from reglesdor.ui.window import Window

SHIPPED = shipped.BOARDS / "pictures"
_KEPT = 40


@cache
def _artwork() -> str:
    package = Path(palette.__file__).parent
    paths = [*sorted(package.glob("drawing/board/*.py")), package / "palette.py", package / "typeface.py"]
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def file_name(board: Board) -> str:
    """It changes with all that the picture depends on: the code, the colours, the words and the squares."""
    words = map(_, re.findall(r'\b(?:N?_)\("([^"]+)"\)', _artwork()))
    return hashlib.sha256(" ".join((_artwork(), *words, *board.squares)).encode()).hexdigest()[:24] + ".svgz"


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


if __name__ == "__main__":
    SHIPPED.mkdir(exist_ok=True)
    for outdated in SHIPPED.iterdir():
        outdated.unlink()
    for each in shipped_boards():
        (SHIPPED / file_name(each)).write_bytes(gzip.compress(tasks.board_svg(each), mtime=0))
