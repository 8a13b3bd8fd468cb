"""Where the shipped files and the user's data are."""

import os
from pathlib import Path

import platformdirs

StrPath = str | os.PathLike[str]

_PACKAGE = Path(__file__).parent
# A wheel carries content/, notebooks/ and voila.json inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
SERVER_LOG, ERROR_LOG = "serveur.log", "erreurs.log"  # in the data folder


def data_folder(chosen: StrPath | None = None) -> Path:
    folder = chosen or os.environ.get("REGLESDOR_DATA") or platformdirs.user_data_dir("reglesdor", False)
    return Path(folder).expanduser().absolute()
