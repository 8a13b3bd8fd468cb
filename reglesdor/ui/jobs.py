"""Heavy work in another process, so that the kernel stays small and answers at once."""

import gc
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from reglesdor.errors import UserError
from reglesdor.i18n import _, language, set_language
from reglesdor.processes import start_module

# Starts a task and gives the future of its result. Cancelling the future ends the work.
JobRunner = Callable[[Callable[[], Any]], Future[Any]]
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # most of what a job makes is its libraries, which stay


def in_subprocess(task: Callable[[], Any]) -> Future[Any]:
    """`task` and its result are pickled: it is a module-level function, or a `partial` of one."""
    request, future = pickle.dumps((language(), task)), Future[Any]()
    process = start_module(__name__, pipes=subprocess.PIPE, errors=subprocess.PIPE)

    def wait() -> None:
        reply, errors = process.communicate(request)
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(_result(process.returncode, reply, errors))
            except Exception as error:
                future.set_exception(error)

    future.add_done_callback(lambda _future: process.kill())
    threading.Thread(target=wait, daemon=True).start()
    return future


def no_answer(status: int | None, details: str = "") -> Exception:
    """On Windows, a kernel that is closing terminates its jobs: no fault, so nothing for the log."""
    if status in (signal.SIGTERM, -signal.SIGTERM):
        return UserError(_("Cette action a été interrompue. Vos parties sont enregistrées : réessayez."))
    return RuntimeError(f"the job gave no answer (status {status})\n{details}")


def _result(status: int, reply: bytes, errors: bytes) -> Any:
    if status:
        raise no_answer(status, errors.decode(errors="replace"))
    refused, value = pickle.loads(reply)
    if refused:
        raise UserError(value)
    return value


def _work() -> int:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not corrupt the reply
    code, task = pickle.load(sys.stdin.buffer)
    set_language(code)
    try:
        reply = False, task()
    except UserError as error:
        reply = True, str(error)
    except Exception:
        traceback.print_exc()
        return 1
    pickle.dump(reply, replies)
    replies.flush()
    return 0


if __name__ == "__main__":
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = _work()
    gc.freeze()  # the kernel waits for this process to end, and its end would walk every library
    sys.exit(status)
