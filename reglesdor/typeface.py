"""The one font of the screen, the charts and the PDFs. As a dependency, it is on every machine."""

from importlib.util import find_spec
from pathlib import Path

FAMILY = "Source Sans Pro"
REGULAR, SEMIBOLD, BOLD = 400, 600, 700
_STYLES = {REGULAR: "Regular", SEMIBOLD: "Semibold", BOLD: "Bold"}
WEIGHTS = tuple(_STYLES)
CAP_HEIGHT = 0.66  # of the type size
ENLARGEMENT = 1.1  # its letters are small for their size: drawings and PDFs set it this much larger


def font_file(weight: int) -> Path:
    spec = find_spec("font_source_sans_pro")
    assert spec and spec.origin
    return Path(spec.origin).with_name("files") / f"SourceSansPro-{_STYLES[weight]}.ttf"
