"""Python for Windows, the libraries and the game: three folders that merge into the program's."""

import shutil
import tempfile
from pathlib import Path

from toolbox import CHECKOUT, HERE, cached, conda, run

PYTHON = "3.12.14"
CONSTRAINTS = HERE.parent / "constraints.txt"
SITE = "Lib/site-packages"
_SERIES = PYTHON.rpartition(".")[0]
_RECIPE = Path(__file__)
_BESIDE_PYTHON = [
    "python*.exe",
    "python3*.dll",
    "vcruntime140*.dll",
    "msvcp140*.dll",
    "ucrtbase.dll",
    "zlib.dll",
]
_LINKED = ["ffi-*", "libbz2", "libcrypto-*", "libssl-*", "libexpat", "liblzma", "sqlite3"]
_UNUSED_PYTHON = [
    *["site-packages", "test", "tkinter", "idlelib", "turtledemo", "ensurepip", "lib2to3", "venv"],
    *["__pycache__", "*.pdb", "_test*.pyd", "_tkinter.pyd", "_wmi.pyd"],
]
_UNUSED_LIBRARIES = ["bin", "debugpy*", "jedi/third_party", "**/tests", "**/*.pdb", "**/*.js.map", "**/*.lib"]
_FOR_WINDOWS = [
    *["--quiet", "--python-platform=x86_64-pc-windows-msvc", f"--python-version={_SERIES}"],
    *["--only-binary=:all:", "--link-mode=copy"],
]


def conda_python() -> Path:
    return conda("conda-windows", "--platform=win-64", f"python={PYTHON}")


def python() -> Path:
    source = conda_python()

    def make(folder: Path) -> None:
        for name in ("DLLs", "Lib"):
            shutil.copytree(source / name, folder / name, ignore=shutil.ignore_patterns(*_UNUSED_PYTHON))
        for pattern in _BESIDE_PYTHON:
            for path in source.glob(pattern):
                shutil.copy(path, folder)
        for pattern in _LINKED:
            (path,) = source.glob(f"Library/bin/{pattern}.dll")
            shutil.copy(path, folder / "DLLs")
        # It shuts out PYTHONHOME, PYTHONPATH and the user's own packages.
        paths = folder / f"python{_SERIES.replace('.', '')}._pth"
        paths.write_text(".\nDLLs\nLib\nLib\\site-packages\n", encoding="utf-8")
        _compile(folder)

    return cached("python", [_RECIPE], make)


def libraries(requirements: list[str]) -> Path:
    def make(folder: Path) -> None:
        _install(folder, "--constraints", CONSTRAINTS, *requirements)
        for pattern in _UNUSED_LIBRARIES:
            for path in list((folder / SITE).glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        _compile(folder)

    return cached("libraries", [_RECIPE, CONSTRAINTS, *requirements], make)


def game(folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        run("uv", "build", "--quiet", "--wheel", "--python", _host_python(), "--out-dir", scratch, CHECKOUT)
        _install(folder, "--no-deps", *Path(scratch).glob("*.whl"))
    shutil.rmtree(folder / SITE / "bin")
    for script in ("command.py", "maintenance.py"):
        shutil.copy(HERE / script, folder)
    _compile(folder)
    return folder


def _host_python() -> Path:
    """Bytecode must come from the same series of Python as will run it."""
    return conda("conda-host", f"python={_SERIES}") / "bin" / "python"


def _install(folder: Path, *wanted: str | Path) -> None:
    """With uv, since pip would choose the dependencies of the system that it runs on."""
    run("uv", "pip", "install", *_FOR_WINDOWS, "--python", _host_python(), "--target", folder / SITE, *wanted)
    (folder / SITE / ".lock").unlink(missing_ok=True)
    for name in ("share", "etc"):
        if (folder / SITE / name).exists():
            (folder / SITE / name).rename(folder / name)


def _compile(folder: Path) -> None:
    """A zip keeps no exact times, so the bytecode is never compared with its source."""
    options = ["-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(folder)]
    run(_host_python(), "-W", "ignore", "-m", "compileall", *options, folder)
