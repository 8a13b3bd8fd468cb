"""What reglesdor.cmd runs: the `reglesdor` command, on the same data and presets as the icon.

command.py installed|portable [ARGUMENTS]

The folders' names are here, as in common.nsh, since cmd would misread their accents in a .cmd file.
"""

import os
import sys
from pathlib import Path

from reglesdor.cli import main


def settings(home: Path, form: str) -> dict[str, str]:
    places = {"REGLESDOR_PRELOAD": "Contenus fournis", "REGLESDOR_FOLDERS": "Dossiers.ini"}
    if form == "portable":
        places["REGLESDOR_DATA"] = "Données"
    return {variable: str(home / name) for variable, name in places.items()}


if __name__ == "__main__":
    os.environ.update(settings(Path(__file__).parents[1], sys.argv[1]))
    sys.exit(main(sys.argv[2:]))
