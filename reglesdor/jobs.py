"""Work that must not hold up a window: in another process, and with a deadline where it may hang.

**Heavy work** goes to `in_subprocess(task)`, which screens reach through `Window.run`, or to a `Worker`,
whose process stays between jobs. A task and its result are pickled, so a task is a module-level function,
or a `partial` of one.

**Any access to a shared folder** may hang, and nothing can interrupt it. So inside a job, call

    with_deadline(task)                             # its result, or Stalled
    futures = [watched(task) for task in tasks]     # several at once: one that hangs holds up no other

A task is given up when it has neither computed nor called `progressed()` for `DEADLINE_SECONDS`. One that
goes through many files calls `progressed()` at each, and then takes as long as a slow folder needs.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

from reglesdor.errors import UserError
from reglesdor.i18n import _, language, set_language
from reglesdor.paths import StrPath

DEADLINE_SECONDS = 15.0
_LOOKS = 10  # at a watched task, within one deadline
_COMPUTING = 0.05  # a process that uses this share of a processor is not just waiting for a drive

# Starts a task and gives the future of its result.
JobRunner = Callable[[Callable[[], Any]], Future[Any]]
_Result = TypeVar("_Result")


class Stalled(UserError):
    """A folder stopped answering."""


def with_deadline(task: Callable[[], _Result]) -> _Result:
    return watched(task).result()


def watched(task: Callable[[], _Result]) -> Future[_Result]:
    """Starts `task` in a thread. If it hangs, the future fails with `Stalled` and the thread is left."""
    watch = _Watch(task)
    _in_thread(watch.work)
    _in_thread(watch.keep_deadline)
    return watch.future


def progressed() -> None:
    """Renews the deadline of the calling task, if it has one. Stops a task that was already given up."""
    if watch := _current_watch.get():
        if watch.future.done():
            raise _stalled()
        watch.steps += 1


class _Watch(Generic[_Result]):
    def __init__(self, task: Callable[[], _Result]) -> None:
        self.task, self.future, self.steps = task, Future[_Result](), 0

    def work(self) -> None:
        _current_watch.set(self)
        _settle(self.future, self.task)

    def keep_deadline(self) -> None:
        """Counts looks rather than seconds, so that a laptop's sleep is not taken for a hang."""
        silent_looks, interval = 0, DEADLINE_SECONDS / _LOOKS
        while silent_looks < _LOOKS:
            steps, processor_time = self.steps, time.process_time()
            if wait([self.future], interval).done:
                return
            computing = time.process_time() - processor_time > interval * _COMPUTING
            silent_looks = 0 if computing or self.steps > steps else silent_looks + 1
        with suppress(InvalidStateError):  # it ended at the last moment
            self.future.set_exception(_stalled())


_current_watch = ContextVar[_Watch[Any] | None]("watch", default=None)


def _stalled() -> Stalled:
    return Stalled(_("Le dossier ne répond pas. Vérifiez le réseau ou OneDrive, puis réessayez."))


def in_subprocess(task: Callable[[], _Result]) -> Future[_Result]:
    """In a process of its own. Cancelling the future ends the work."""
    worker = Worker()
    future = worker.start(task)
    future.add_done_callback(lambda _future: worker.close())
    return future


def detached(module: str, *arguments: StrPath) -> "subprocess.Popen[bytes]":
    """Runs one of the package's modules in a process that outlives this one."""
    return _start_module(module, *arguments, pipes=subprocess.DEVNULL)


class Worker:
    """A process that does one job at a time and stays, so that only the first pays for importing pandas."""

    def __init__(self) -> None:
        self._turn = threading.Lock()  # held by the job that has the process
        self._changing = threading.Lock()  # held to start or end the process
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def start(self, task: Callable[[], _Result]) -> Future[_Result]:
        """A job that is cancelled before its turn is skipped. One that has begun goes on until `close`."""
        request, future = pickle.dumps((language(), task)), Future[_Result]()

        def take_turn() -> None:
            with self._turn:
                if not future.cancelled():
                    _settle(future, lambda: self._ask(request))

        _in_thread(take_turn)
        return future

    def close(self) -> None:
        with self._changing:
            self._closed = True
            self._end_process()

    def _ask(self, request: bytes) -> Any:
        process = self._live_process()
        assert process.stdin and process.stdout
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):  # its pipes close just before it ends
                process.wait(1)
            with self._changing:
                error = _no_answer(process.returncode)
                self._end_process()
            raise error from None
        result, failure = pickle.loads(reply)
        if failure:
            raise failure
        return result

    def _live_process(self) -> "subprocess.Popen[bytes]":
        with self._changing:
            if self._closed:
                raise RuntimeError("this worker is closed")
            if not self._process or self._process.poll() is not None:
                self._end_process()
                self._process = _start_module(__name__, pipes=subprocess.PIPE)
            return self._process

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            _in_thread(lambda: _reap(process))  # one that is stuck on a network drive is slow to die


def _start_module(module: str, *arguments: StrPath, pipes: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=pipes,
        stdout=pipes,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # closing the page interrupts the kernel's group: no error to log
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _reap(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # closes the pipes, and waits
        pass


def _no_answer(status: int | None) -> Exception:
    """On Windows, a kernel that is closing terminates its jobs: no fault, so nothing for the log."""
    if status in (signal.SIGTERM, -signal.SIGTERM):
        return UserError(_("Cette action a été interrompue. Vos parties sont enregistrées : réessayez."))
    return RuntimeError(f"the job gave no answer (status {status})")


def _in_thread(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _settle(future: Future[_Result], task: Callable[[], _Result]) -> None:
    with suppress(InvalidStateError):  # cancelled or given up: nobody waits for the answer
        try:
            result = task()
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(result)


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
    """A worker's process, until the kernel's end closes both pipes."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not corrupt a reply
    with suppress(EOFError, OSError):
        while True:
            pickle.dump(_answer(pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


if __name__ == "__main__":
    _serve()
    os._exit(0)  # whatever a thread is still reading
