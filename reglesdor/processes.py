"""Starting one of the package's modules in a process of its own."""

import subprocess
import sys

from reglesdor.paths import StrPath


def start_module(module: str, *arguments: StrPath, pipes: int, errors: int) -> "subprocess.Popen[bytes]":
    """`pipes` is for its input and output: `subprocess.PIPE` or `DEVNULL`, like `errors`."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=pipes,
        stdout=pipes,
        stderr=errors,
        start_new_session=True,  # closing the page interrupts the kernel's group: no error to log
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
