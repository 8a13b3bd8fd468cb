"""What the installer asks of the Python that it carries.

maintenance.py unpack         unpacks the libraries that lie beside this file
maintenance.py stop FOLDER    ends the game that runs from that program folder
"""

import os
import subprocess
import sys
import tarfile
from contextlib import suppress
from pathlib import Path

_QUIT_SECONDS = 30
_END_MS = 10_000


def unpack(folder: Path) -> None:
    for path in sorted(folder.glob("*.tar.xz")):
        with tarfile.open(path, "r|xz") as archive:
            for member in archive:
                # Not extractall(), whose times, modes and link checks are slow on Windows.
                target, content = folder / member.name, archive.extractfile(member)
                assert content is not None
                if not target.parent.is_dir():
                    target.parent.mkdir(parents=True)
                target.write_bytes(content.read())
        path.unlink()


def _own_processes(program: Path, *, end: bool) -> int:
    """Counts those whose executable is in that very folder, so never another Python's."""
    count = 0
    if sys.platform == "win32":
        import ctypes
        from ctypes import byref, wintypes

        kernel = ctypes.WinDLL("kernel32")
        kernel.OpenProcess.restype = wintypes.HANDLE
        query_end_and_wait = 0x1000 | 0x1 | 0x100000
        ids, filled = (wintypes.DWORD * 65_536)(), wintypes.DWORD()
        kernel.K32EnumProcesses(ids, ctypes.sizeof(ids), byref(filled))
        for pid in set(ids[: filled.value // ctypes.sizeof(wintypes.DWORD)]) - {os.getpid()}:
            if not (handle := wintypes.HANDLE(kernel.OpenProcess(query_end_and_wait, False, pid))):
                continue
            name, size = ctypes.create_unicode_buffer(32_768), wintypes.DWORD(32_768)
            with suppress(OSError):
                named = kernel.QueryFullProcessImageNameW(handle, 0, name, byref(size))
                if named and os.path.realpath(Path(name.value).parent) == os.path.realpath(program):
                    count += 1
                    if end:
                        kernel.TerminateProcess(handle, 1)
                        kernel.WaitForSingleObject(handle, _END_MS)
            kernel.CloseHandle(handle)
    return count


def stop(program: Path) -> None:
    if _own_processes(program, end=False):
        with suppress(OSError, subprocess.TimeoutExpired):
            ask = [str(program / "pythonw.exe"), "-m", "reglesdor.server.desktop", "--quit"]
            subprocess.run(ask, timeout=_QUIT_SECONDS)
        for _ in range(2):  # a server may start a kernel again before it is ended itself
            _own_processes(program, end=True)


if __name__ == "__main__":
    if sys.argv[1] == "unpack":
        unpack(Path(__file__).parent)
    else:
        stop(Path(sys.argv[2]))
