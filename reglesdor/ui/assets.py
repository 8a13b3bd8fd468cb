"""The CSS and JavaScript files of static/."""

from pathlib import Path

from reglesdor import palette

_STATIC = Path(__file__).with_name("static")
_COLOURS = ("INK", "MUTED", "PAPER", "LINE", "GOLD", "RIGHT", "WRONG")


def script(*names: str) -> str:
    """anywidget takes one module a widget, so its files are joined."""
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in names)


def stylesheet() -> str:
    colours = "".join(f"--{name.lower()}: {getattr(palette, name)};" for name in _COLOURS)
    names = sorted((path.name for path in _STATIC.glob("*.css")), key=lambda name: (name != "base.css", name))
    return f".rd {{ {colours} }}\n{script(*names)}"
