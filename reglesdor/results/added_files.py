"""The exports that were added on the results screen. They stay in the data folder until removed."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from reglesdor.files.kept_files import KeptFiles
from reglesdor.i18n import _
from reglesdor.paths import StrPath

Uploads = Sequence[tuple[str, bytes]]


def shelf(folder: StrPath) -> KeptFiles:
    return KeptFiles(Path(folder, "added-results"))


def bundled(uploads: Uploads) -> Uploads:
    """CSV files that come together are one export, so they are kept, and removed, as one zip."""
    tables = {name: data for name, data in uploads if name.lower().endswith(".csv")}
    if len(tables) < 2:
        return uploads
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(tables):  # undated, so that the same files give the same bytes
            archive.writestr(zipfile.ZipInfo(name), tables[name], zipfile.ZIP_DEFLATED)
    others = [upload for upload in uploads if upload[0] not in tables]
    return [*others, (_("{n} fichiers CSV").format(n=len(tables)) + ".zip", content.getvalue())]
