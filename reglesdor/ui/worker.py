"""A process that stays between jobs, so that only the first pays for importing pandas."""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any

from reglesdor.errors import UserError
from reglesdor.i18n import language, set_language
from reglesdor.processes import start_module
from reglesdor.ui.jobs import no_answer

IDLE_SECONDS = 600
GRACE_SECONDS = 3  # how long a cancelled job may go on: starting again would cost about as much
_ATTEMPTS = 2
_LONG_JOB_SECONDS = 1


class Worker:
    """One job at a time. A task brings all that it needs, since the process can be replaced at any time."""

    def __init__(self) -> None:
        self._turn = threading.Lock()  # held by the job that has the process
        self._state = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._running: Future[Any] | None = None
        self._timer: threading.Timer | None = None
        self._closed = False

    def start(self, task: Callable[[], Any]) -> Future[Any]:
        """A `JobRunner`."""
        request, future = pickle.dumps((language(), task)), Future[Any]()
        future.add_done_callback(self._drop)
        threading.Thread(target=self._do, args=(request, future), daemon=True).start()
        return future

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._end_after(None)
            self._end()

    def _drop(self, future: Future[Any]) -> None:
        with self._state:
            if future is self._running and future.cancelled():
                self._end_after(GRACE_SECONDS)

    def _do(self, request: bytes, future: Future[Any]) -> None:
        with self._turn, suppress(InvalidStateError):  # cancelled: nobody waits for the answer
            try:
                result, error = pickle.loads(self._ask(request, future))
            except Exception as failure:
                result, error = None, failure
            with self._state:
                self._running = None
                self._end_after(IDLE_SECONDS)
            if error:
                future.set_exception(error)
            else:
                future.set_result(result)

    def _ask(self, request: bytes, future: Future[Any]) -> bytes:
        status = None
        for _attempt in range(_ATTEMPTS):
            with self._state:
                if self._closed or future.cancelled():
                    break
                self._end_after(None)
                self._running = future
                process = self._process = self._process or _spawn()
            assert process.stdin and process.stdout
            try:
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                return bytes(pickle.load(process.stdout))
            except (OSError, ValueError, EOFError, pickle.UnpicklingError):
                with suppress(subprocess.TimeoutExpired):  # its pipes close just before it ends
                    status = process.wait(1)
                self._end()
        raise no_answer(status)

    def _end_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None and self._process:
            self._timer = threading.Timer(seconds, self._end)
            self._timer.daemon = True
            self._timer.start()

    def _end(self) -> None:
        with self._state:
            process, self._process = self._process, None
        if process:
            process.kill()
            # A process stuck on a network drive can take long to die.
            threading.Thread(target=_reap, args=(process,), daemon=True).start()


def _spawn() -> subprocess.Popen[bytes]:
    return start_module(__name__, pipes=subprocess.PIPE, errors=subprocess.DEVNULL)


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # closes the pipes, and waits
        pass


def _answer(request: bytes) -> bytes:
    try:
        code, task = pickle.loads(request)
        set_language(code)
        return pickle.dumps((task(), None))
    except UserError as error:
        return pickle.dumps((None, UserError(str(error))))
    except Exception:
        return pickle.dumps((None, RuntimeError(traceback.format_exc())))


def _serve() -> None:
    """Until the kernel's end, which closes both pipes."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not corrupt a reply
    with suppress(EOFError, OSError):
        while True:
            request, started = pickle.load(sys.stdin.buffer), time.monotonic()
            pickle.dump(_answer(request), replies)
            replies.flush()
            # While nobody waits, so that the next job's collections need not walk what stays.
            if time.monotonic() - started > _LONG_JOB_SECONDS:  # it may have replaced what stayed
                gc.unfreeze()
            gc.collect()
            gc.freeze()


if __name__ == "__main__":
    _serve()
    os._exit(0)  # whatever a thread is still reading
