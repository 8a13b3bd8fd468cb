"""A Windows to install on: this one, or Wine in a scratch folder."""

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\reglesdor"
SHORTCUT = "Le jeu des règles d’or.lnk"


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.2)


class Windows:
    prefix = ()
    classes = r"HKCU\Software\Classes"

    def __init__(self, root, profile):
        self.root = root
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("REGLESDOR_")}
        self.env["REGLESDOR_NO_BROWSER"] = "1"
        self.data = profile / "AppData/Local/reglesdor"
        menu = profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self.shortcuts = [profile / "Desktop" / SHORTCUT, menu / SHORTCUT]

    def spell(self, path):
        return str(path)

    def spawn(self, *line, output=subprocess.DEVNULL):
        words = [self.spell(word) if isinstance(word, Path) else word for word in line]
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([*self.prefix, *words], env=self.env, cwd=self.root, **streams)

    def run(self, *line):
        return self.spawn(*line).wait(600)

    def output(self, *line):
        return self.spawn(*line, output=subprocess.PIPE).communicate(timeout=60)[0].decode(errors="replace")

    def script(self, home, *arguments):
        """The exit status of reglesdor.cmd, called from a script."""
        return self.run("cmd", "/c", "call", home / "reglesdor.cmd", *arguments)

    def double_click(self, path):
        return self.spawn("cmd", "/c", "start", "/wait", "no title", path)

    def processes(self, folder):
        """Those whose program is in that folder."""
        start = self.spell(folder).lower() + "\\"
        running = psutil.process_iter(["cmdline"])
        return [each for each in running if (each.info["cmdline"] or [""])[0].lower().startswith(start)]

    @contextmanager
    def scripts_registered_as_text(self):
        key, value = rf"{self.classes}\.js", ("/v", "Content Type")
        with tempfile.TemporaryDirectory(dir=self.root) as scratch:
            saved = Path(scratch, "js.reg")
            self.run("reg", "export", key, saved)
            assert self.run("reg", "add", key, *value, "/d", "text/plain", "/f") == 0
            try:
                yield
            finally:
                self.run("reg", "delete", key, *value, "/f")
                self.run("reg", "import", saved)


class Wine(Windows):
    prefix = ("wine",)
    classes = "HKCR"

    def __init__(self, scratch, display):
        self.drive = scratch / "wine/drive_c"
        super().__init__(scratch, self.drive / "users/formatrice")
        self.env.pop("TZ", None)
        self.env |= {
            "HOME": str(scratch),
            "USER": "formatrice",
            "WINEPREFIX": str(self.drive.parent),
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            # Wine's own C library lacks functions that numpy calls.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
        }

    def boot(self):
        assert self.run("winecfg", "-v", "win10") == 0
        # Libraries written in Rust need this DLL, which Windows has and Wine 8 lacks.
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            exports = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
            (self.root / "prng.def").write_text(exports, encoding="ascii")
            for tool, *arguments in (
                ("as", "-o", "empty.o", os.devnull),
                ("ld", "--shared", "-e", "0", "-o", library, "empty.o", "prng.def"),
            ):
                subprocess.run([f"x86_64-w64-mingw32-{tool}", *arguments], cwd=self.root, check=True)
        # Through Z: Python would read Linux's mime.types, which hides the registry's.
        (self.drive.parent / "dosdevices/z:").unlink()
        self.root = self.drive / "essai"
        self.root.mkdir()

    def spell(self, path):
        return f"C:/{path.relative_to(self.drive)}".replace("/", "\\")

    def double_click(self, path):
        return self.spawn("start", "/wait", path)


@contextmanager
def machine(scratch):
    with ExitStack() as afterwards:
        if os.name == "nt":
            windows = Windows(scratch, Path.home())
            in_use = windows.data.exists() or windows.run("reg", "query", UNINSTALL_KEY) == 0
            assert not in_use, "this account has the game or its data: run the check on a throwaway one"
            afterwards.callback(_end, windows)
        else:
            line = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
            screen = afterwards.enter_context(subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
            afterwards.callback(screen.terminate)
            windows = Wine(scratch, f":{screen.stdout.readline().strip()}")
            afterwards.callback(windows.run, "wineboot", "--kill", "--shutdown")
            windows.boot()
        yield windows


def _end(windows):
    for process in windows.processes(windows.root):
        with suppress(psutil.Error):
            process.kill()
