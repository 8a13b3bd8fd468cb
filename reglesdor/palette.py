"""The colours shared by the screen, the charts and the printed kit."""

INK = "#14213d"
MUTED = "#4a5570"
PAPER = "#fdf8ec"
LINE = "#d9cfb8"
GOLD = "#ffc21a"
RIGHT = "#17703a"
WRONG = "#b81f2d"
WHITE = "#ffffff"

TEAM_COLOURS = ("#1560d0", "#d0202f", "#12803c", "#ffc21a")
RULE_COLOURS = (
    "#c62032",
    "#f58220",
    "#ffd21f",
    "#1b7f3b",
    "#4cc3e6",
    "#1d4fb8",
    "#7b35a8",
    "#f48fbd",
    "#7a4a21",
    "#a5d23c",
    "#0b7477",
    "#555f6e",
)


def _luminance(colour: str) -> float:
    channels = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first: str, second: str) -> float:
    """The WCAG 2 contrast ratio of two #rrggbb colours."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def text_on(background: str) -> str:
    """A text colour that meets WCAG AA on any background: black passes wherever white does not."""
    return next((c for c in (WHITE, INK) if contrast(c, background) >= 4.5), "#000000")
