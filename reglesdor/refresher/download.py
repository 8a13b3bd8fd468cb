"""The refresher's two files, as the command and the dashboard give them."""

from collections.abc import Sequence

from reglesdor.files.overwriting import BLANK_SEAL, sealed, sealed_zip
from reglesdor.game import Pack
from reglesdor.refresher.page import refresher_html
from reglesdor.refresher.scorm import scorm_zip

SEAL = "refresher"


def refresher_file(pack: Pack, rules: Sequence[int], suffix: str) -> bytes:
    """The SCORM package for ".zip", or else the page."""
    if suffix == ".zip":
        return sealed_zip(scorm_zip(pack, rules), SEAL)
    return sealed(f"{refresher_html(pack, rules)}\n<!-- {BLANK_SEAL} -->\n".encode(), SEAL)
