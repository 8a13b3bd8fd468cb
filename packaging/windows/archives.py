"""Compressing takes minutes, so Python and the libraries are compressed once, apart from the game."""

import shutil
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from toolbox import cached, files_in

PROGRAM = "reglesdor-programme"
_PARTS = 4


def for_installer(libraries: Path) -> Path:
    """A folder of .tar.xz files, which maintenance.py unpacks."""
    files = files_in(libraries)
    size = len(files) // _PARTS + 1

    def make(folder: Path) -> None:
        def compress(part: int) -> None:
            with tarfile.open(
                folder / f"libraries-{part}.tar.xz", "w:xz", format=tarfile.GNU_FORMAT
            ) as archive:
                for path in files[part * size : (part + 1) * size]:
                    archive.add(path, path.relative_to(libraries).as_posix())

        folder.mkdir()
        with ThreadPoolExecutor() as pool:
            list(pool.map(compress, range(_PARTS)))

    return cached("xz", [Path(__file__), libraries.name], make)


def portable(target: Path, python: Path, libraries: Path, game: Path, top: Path) -> None:
    def make(folder: Path) -> None:
        folder.mkdir()
        for source in (python, libraries):
            _add(folder / "base.zip", source, PROGRAM)

    shutil.copy(cached("zip", [Path(__file__), python.name, libraries.name], make) / "base.zip", target)
    _add(target, game, PROGRAM)
    _add(target, top, "")


def _add(target: Path, source: Path, under: str) -> None:
    with zipfile.ZipFile(target, "a", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in files_in(source):
            archive.write(path, under / path.relative_to(source))
