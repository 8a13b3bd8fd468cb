"""Builds the Windows installer and the portable zip into dist/, on Linux. See docs/it.md."""

import hashlib
import sys
import tempfile
import tomllib
from pathlib import Path

import archives
import notices
import runtime
from toolbox import CHECKOUT, HERE, files_in, require, run

DIST = CHECKOUT / "dist"
LARGEST_INSTALLER = 90 * 2**20
PROGRAMS = ["micromamba", "uv", "makensis"]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
INSTALLER = DIST / f"reglesdor-{PROJECT['version']}-installation.exe"
# With no version: extracted under another name, the next one would open on an empty data folder.
PORTABLE = DIST / "reglesdor-portable.zip"


def makensis(script: str, output: Path, **defines: object) -> None:
    defines |= {"OUTPUT": output, "VERSION": PROJECT["version"], "PROGRAM": archives.PROGRAM}
    options = [f"-D{name}={value}" for name, value in defines.items()]
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, HERE / script)


def write_command(folder: Path, form: str) -> None:
    """reglesdor.cmd, for IT's scripts. `form` is "installed" or "portable"."""
    line = f'@"%~dp0{archives.PROGRAM}\\python.exe" -m command {form} %*'
    (folder / "reglesdor.cmd").write_bytes(f"{line}\r\n@exit /b %errorlevel%\r\n".encode("ascii"))


def check_pinned(wheels: list[notices.Part], constraints: str) -> None:
    def spelt(text: str) -> list[str]:
        return text.lower().replace("_", "-").splitlines()

    if loose := sorted(set(spelt(notices.versions(wheels))) - set(spelt(constraints))):
        sys.exit(f"Not pinned in packaging/constraints.txt: {', '.join(loose)}")


def check_size(installer: Path) -> None:
    if (size := installer.stat().st_size) > LARGEST_INSTALLER:
        installer.unlink()
        sys.exit(f"The installer weighed {size / 2**20:.1f} MiB, over {LARGEST_INSTALLER // 2**20}.")


def write_notices(libraries: Path, game: Path) -> list[Path]:
    wheels = list(notices.wheel_parts(libraries / runtime.SITE))
    check_pinned(wheels, runtime.CONSTRAINTS.read_text(encoding="utf-8"))
    parts = [*notices.conda_parts(runtime.conda_python()), *wheels]
    texts = {
        "VERSIONS.txt": f"reglesdor=={PROJECT['version']}\n{notices.versions(parts)}",
        "LICENCES.txt": notices.licences(parts),
    }
    for name, text in texts.items():
        for folder in (game, DIST):
            (folder / name).write_text(text, encoding="utf-8")
    return [DIST / name for name in texts]


def build() -> None:
    if sys.platform != "linux":
        sys.exit("The Windows installer is built on Linux. See docs/it.md.")
    require(PROGRAMS, ["PIL"])
    import artwork  # only now, as it needs Pillow

    DIST.mkdir(exist_ok=True)
    python, libraries = runtime.python(), runtime.libraries(PROJECT["dependencies"])
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        game, top = runtime.game(scratch / "game"), scratch / "top"
        written = [INSTALLER, PORTABLE, *write_notices(libraries, game)]
        artwork.draw(scratch)
        top.mkdir()
        makensis("launcher.nsi", scratch / "launcher.exe", ART=scratch)
        makensis("launcher.nsi", top / "Lancer le jeu.exe", ART=scratch, PORTABLE=1)
        write_command(scratch, "installed")
        write_command(top, "portable")
        size = sum(path.stat().st_size for part in (python, libraries, game) for path in files_in(part))
        packed = archives.for_installer(libraries)
        folders = {"ART": scratch, "PYTHON": python, "GAME": game, "LIBRARIES": packed}
        makensis("installer.nsi", INSTALLER, KILOBYTES=size // 1024, **folders)
        check_size(INSTALLER)
        archives.portable(PORTABLE, python, libraries, game, top)
    sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in written]
    (DIST / "SHA256SUMS.txt").write_text("".join(sums), encoding="utf-8")
    for path in written:
        print(f"{path.stat().st_size / 2**20:6.1f} MiB  {path}")


if __name__ == "__main__":
    build()
