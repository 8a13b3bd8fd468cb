"""Installs the game in .venv when it needs to, then runs it. Only Python and this checkout are needed.

python run.py [ARGUMENTS]              the `reglesdor` command: with no argument, the dashboard
python run.py test [ARGUMENTS]         the tests, side by side; the arguments are pytest's
python run.py test quick [ARGUMENTS]   only those that need no browser
"""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).absolute().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 11)
LONGEST_ROOT = 115  # Windows stops at 260 characters, and the deepest installed file adds about 140
MOST_TEST_WORKERS = 4  # each may hold a server and a browser


def fingerprint() -> str:
    """Of all that an installation depends on, copies or points to. While it holds, no network is needed."""
    files = [ROOT / "pyproject.toml", CONSTRAINTS, *sorted((ROOT / "template").iterdir())]
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(path.read_bytes() for path in files)).hexdigest()


def obstacle(system: str, largest_size: int, root: Path) -> str:
    """What would make the installation fail whatever the network."""
    if largest_size < 2**32:
        return "Ce Python est en 32 bits, et pandas n’existe qu’en 64 bits. Installez un Python 64 bits."
    if system == "nt" and len(str(root)) > LONGEST_ROOT:
        return (
            f"Le chemin de ce dossier est trop long pour Windows ({len(str(root))} caractères, pour "
            f"{LONGEST_ROOT} au plus). Déplacez-le, par exemple dans Documents, puis relancez la commande."
        )
    return ""


def install_libraries(pip: list[str], extra: str) -> None:
    """The tested versions. A later Python may have no wheel of them: it gets the newest ones allowed."""
    command = [*pip, "install", "--editable", f".[{extra}]" if extra else "."]
    tested = ["--constraint", str(CONSTRAINTS.relative_to(ROOT)), "--only-binary=:all:"]
    if subprocess.run([*command, *tested], cwd=ROOT, stdout=sys.stderr).returncode:
        print(
            "Les versions testées des bibliothèques n’ont pas pu être installées pour ce Python "
            f"({platform.python_version()}). Nouvel essai avec les plus récentes que le jeu accepte…",
            file=sys.stderr,
            flush=True,
        )
        subprocess.run([*command, "--prefer-binary"], cwd=ROOT, stdout=sys.stderr, check=True)


def install(extra: str) -> None:
    stamp = VENV / f"installed-{extra or 'game'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == fingerprint():
        return
    if problem := obstacle(os.name, sys.maxsize, ROOT):
        sys.exit(problem)
    print("Installation : quelques minutes, avec Internet, une seule fois…", file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    try:
        if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
            subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
        install_libraries(pip, extra)
        for done in {stamp, VENV / "installed-game"}:
            done.write_text(fingerprint(), encoding="ascii")
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"L’installation dans {VENV} a échoué. Vérifiez la connexion à Internet et le droit d’écrire "
            "dans ce dossier, puis relancez la même commande. Si une bibliothèque n’existe pas encore pour "
            "votre Python, supprimez ce dossier et relancez-la avec Python 3.12."
        )


def pytest_arguments(arguments: list[str]) -> list[str]:
    workers = os.cpu_count() or 1
    if arguments[:1] == ["quick"]:
        arguments = ["--ignore=tests/browser", *arguments[1:]]
    else:
        workers += 1  # a browser test often waits, which leaves its core idle
    os.environ["PYTEST_XDIST_AUTO_NUM_WORKERS"] = str(min(workers, MOST_TEST_WORKERS))
    return ["--numprocesses=auto", "--dist=worksteal", *arguments]  # with a number, --pdb would be refused


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Il faut Python 3.11 ou plus récent. Celui-ci est le {platform.python_version()}.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *pytest_arguments(arguments[1:])]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "reglesdor", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the game
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
