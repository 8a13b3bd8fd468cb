"""The release check. On Linux it builds, then proves dist/ under Wine. On Windows it proves dist/ as it is.

Its arguments go to pytest.
"""

import os
import subprocess
import sys

import build
from toolbox import CHECKOUT, conda, find, require


def check(arguments: list[str]) -> int:
    settings = {"REGLESDOR_INSTALLER": str(build.INSTALLER), "REGLESDOR_PORTABLE": str(build.PORTABLE)}
    libraries = ["reglesdor", "pytest", "playwright", "selenium"]
    if sys.platform == "win32":
        require([], libraries)
    else:
        require([*build.PROGRAMS, "wine", "x86_64-w64-mingw32-ld", "Xvfb", "firefox"], libraries)
        build.build()
        driver = find("geckodriver") or conda("geckodriver", "geckodriver") / "bin" / "geckodriver"
        settings |= {"SE_GECKODRIVER": str(driver), "SE_OFFLINE": "true"}
    line = [sys.executable, "-m", "pytest", "-xv", "--durations=0", "tests/packaging/release_check.py"]
    return subprocess.run([*line, *arguments], cwd=CHECKOUT, env=os.environ | settings).returncode


if __name__ == "__main__":
    sys.exit(check(sys.argv[1:]))
