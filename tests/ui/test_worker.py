"""The warm process, for real."""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from reglesdor import UserError, load_pack
from reglesdor.ui import worker as module
from reglesdor.ui.jobs import in_subprocess

PATIENCE = 60


@pytest.fixture
def worker():
    yield (started := module.Worker())
    started.close()


def process_of(worker):
    return psutil.Process(worker.start(os.getpid).result(PATIENCE))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_process_answers_every_job_even_after_errors_and_ends_when_closed(worker, tmp_path):
    first = process_of(worker)
    with pytest.raises(UserError, match="absent"):
        worker.start(partial(load_pack, tmp_path / "absent.toml")).result(PATIENCE)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        worker.start(partial(divmod, 1, 0)).result(PATIENCE)
    assert worker.start(partial(print, "stray")).result(PATIENCE) is None
    assert process_of(worker) == first
    worker.close()
    wait_until(partial(has_ended, first))


def test_a_killed_or_idle_process_is_replaced_unnoticed(worker, monkeypatch):
    (first := process_of(worker)).kill()
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.01)
    second = worker.start(os.getpid).result(PATIENCE)
    assert second != first.pid
    wait_until(lambda: not psutil.pid_exists(second))
    assert worker.start(partial(abs, -1)).result(PATIENCE) == 1


def test_a_job_that_kills_its_process_fails_instead_of_looping(worker):
    with pytest.raises(RuntimeError, match="no answer"):
        worker.start(partial(os._exit, 3)).result(PATIENCE)


def test_a_job_terminated_by_a_closing_kernel_is_no_fault_to_log(worker):
    for start in (worker.start, in_subprocess):
        with pytest.raises(UserError, match="interrompue"):
            start(partial(exec, "import psutil; psutil.Process().terminate()")).result(PATIENCE)


@pytest.mark.parametrize(("seconds", "grace", "replaced"), [(0.3, PATIENCE, False), (600, 0.05, True)])
def test_cancelled_jobs_are_dropped(worker, monkeypatch, tmp_path, seconds, grace, replaced):
    monkeypatch.setattr(module, "GRACE_SECONDS", grace)
    first, begun = process_of(worker), tmp_path / "begun"
    running = worker.start(partial(exec, f"import os, time; os.mkdir({str(begun)!r}); time.sleep({seconds})"))
    wait_until(begun.exists)
    worker.start(partial(Path.touch, tmp_path / "waiting")).cancel()
    running.cancel()
    assert (process_of(worker) != first) == replaced
    assert not (tmp_path / "waiting").exists()


def test_it_ends_with_a_kernel_that_crashes():
    kernel = (
        "import os; from reglesdor.ui.worker import Worker\n"
        "print(Worker().start(os.getpid).result(), flush=True); input(); os._exit(1)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", kernel], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        process = psutil.Process(int(run.stdout.readline()))
        run.communicate(b"\n")
    wait_until(partial(has_ended, process))
