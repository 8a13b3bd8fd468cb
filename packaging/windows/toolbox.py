"""The programs that the build needs, and the cache of its slow stages."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
CACHE = Path(os.environ.get("REGLESDOR_BUILD_CACHE") or Path.home() / ".cache" / "reglesdor-build")
_SOURCES = {
    "micromamba": "see https://mamba.readthedocs.io",
    "uv": "pip install uv",
    "makensis": "apt-get install nsis",
    "wine": "apt-get install wine wine64",
    "x86_64-w64-mingw32-ld": "apt-get install binutils-mingw-w64-x86-64",
    "Xvfb": "apt-get install xvfb",
    "firefox": "apt-get install firefox-esr",
}
_LIBRARIES_SOURCE = "pip install -c packaging/constraints.txt -e '.[release]'"


def find(name: str) -> str | None:
    return shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)


def require(programs: list[str], libraries: list[str]) -> None:
    missing = [f"  {name}: {_SOURCES[name]}" for name in programs if not find(name)]
    if absent := [name for name in libraries if not find_spec(name)]:
        missing.append(f"  {', '.join(absent)}, in this Python: {_LIBRARIES_SOURCE}")
    if missing:
        sys.exit("\n".join(["Install these first (docs/it.md has the steps):", *missing]))


def run(program: str | Path, *arguments: str | Path) -> None:
    line = [find(str(program)) or program, *arguments]
    if code := subprocess.run(line, env=os.environ | {"LC_ALL": "C.UTF-8"}).returncode:
        sys.exit(f"{program} failed with exit code {code}.")


def cached(name: str, inputs: list[str | Path], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills, made again only when one of the texts or files in `inputs` changes."""
    contents = [item.read_bytes() if isinstance(item, Path) else item.encode() for item in inputs]
    folder = CACHE / f"{name}-{hashlib.sha256(repr(contents).encode()).hexdigest()[:12]}"
    finished = folder.with_name(f"{folder.name}.done")
    if not (finished.exists() and folder.is_dir()):
        print(f"Making {folder}", flush=True)
        finished.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        make(folder)
        finished.touch()
    return folder


def conda(name: str, *wanted: str) -> Path:
    create = ["create", "--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
    return cached(name, [*wanted], lambda folder: run("micromamba", *create, "--prefix", folder, *wanted))


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
