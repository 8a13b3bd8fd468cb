"""Heavy work in another process, so that the kernel stays small and answers at once."""

import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import Any

from reglesdor.errors import UserError
from reglesdor.i18n import language, set_language


class Job:
    """`function(*arguments)`. The function is a module-level one, or its name as "module:function"."""

    def __init__(self, function: Callable[..., Any] | str, arguments: tuple[Any, ...]) -> None:
        self.cancelled = False
        self._request = pickle.dumps((language(), function, arguments))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # closing the page interrupts the kernel's group: no error to log
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def result(self) -> Any:
        """Blocks until the work is done."""
        reply, errors = self._process.communicate(self._request)
        if self._process.returncode:
            raise RuntimeError(errors.decode(errors="replace"))
        refused, value = pickle.loads(reply)
        if refused:
            raise UserError(value)
        return value

    def cancel(self) -> None:
        self.cancelled = True
        self._process.kill()


def _work() -> int:
    from pkgutil import resolve_name

    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not corrupt the reply
    code, function, arguments = pickle.load(sys.stdin.buffer)
    set_language(code)
    try:
        reply = False, (resolve_name(function) if isinstance(function, str) else function)(*arguments)
    except UserError as error:
        reply = True, str(error)
    except Exception:
        traceback.print_exc()
        return 1
    pickle.dump(reply, replies)
    replies.flush()
    return 0


if __name__ == "__main__":
    sys.exit(_work())
