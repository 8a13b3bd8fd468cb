"""The CSS and JavaScript files of the static/ folders."""

import base64
import os
import re
from functools import cache
from pathlib import Path

from reglesdor import palette, typeface
from reglesdor.drawing import route

_UI = Path(__file__).parent
_STYLED = ("screens", "play")  # the later one wins
_COLOURS = ("INK", "MUTED", "PAPER", "LINE", "GOLD", "RIGHT", "WRONG")
_IMPORT = re.compile(r'^(import .* from )"(\.[^"]+)";$', re.MULTILINE)


def under_voila() -> bool:
    """Rather than in JupyterLab."""
    return "VOILA_REQUEST_URL" in os.environ


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def script(name: str) -> str:
    """anywidget sends one module, which has no address to import from: its imports become data URLs."""
    return _module((_UI / name).resolve())


@cache
def _module(path: Path) -> str:
    def inlined(found: re.Match[str]) -> str:
        imported = _module((path.parent / found[2]).resolve())
        return f'{found[1]}"{data_url("text/javascript", imported.encode())}";'

    return _IMPORT.sub(inlined, path.read_text(encoding="utf-8"))


def stylesheet() -> str:
    colours = "".join(f"--{name.lower()}: {getattr(palette, name)};" for name in _COLOURS)
    paths = [
        _UI / "static" / "base.css",
        *(path for part in _STYLED for path in sorted(_UI.glob(f"{part}/static/*.css"))),
    ]
    sheets = (path.read_text(encoding="utf-8") for path in paths)
    return "\n".join([*_font_faces(), f".rd {{ {colours} }}", *_pawns(), *sheets])


def _pawns() -> list[str]:
    """As backgrounds, they are neither sent nor parsed again at each click."""
    rule = '.rd [data-pawn="{}"] {{ background-image: url({}); color: {}; }}'
    return [
        rule.format(
            seat + 1, data_url("image/svg+xml", route.unnumbered(seat).encode()), palette.text_on(colour)
        )
        for seat, colour in enumerate(palette.TEAM_COLOURS)
    ]


def _font_faces() -> list[str]:
    """Under Voilà the page has its own, which the browser caches. JupyterLab has no address for them."""
    if under_voila():
        return []
    face = "@font-face {{ font-family: reglesdor; size-adjust: 108%; font-weight: {}; src: url({}); }}"
    files = {weight: typeface.font_file(weight).read_bytes() for weight in typeface.WEIGHTS}
    return [face.format(weight, data_url("font/ttf", data)) for weight, data in files.items()]
