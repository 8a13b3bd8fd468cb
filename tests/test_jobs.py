"""Real processes, and real threads that hang."""

import os
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from reglesdor import UserError, jobs, load_pack

PATIENCE = 60


@pytest.fixture
def worker():
    yield (started := jobs.Worker())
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


def test_a_killed_process_is_replaced_unnoticed(worker):
    (first := process_of(worker)).kill()
    wait_until(partial(has_ended, first))
    assert process_of(worker) != first


def test_a_job_that_kills_its_process_fails_instead_of_looping(worker):
    with pytest.raises(RuntimeError, match="no answer"):
        worker.start(partial(os._exit, 3)).result(PATIENCE)


def test_a_job_terminated_by_a_closing_kernel_is_no_fault_to_log(worker):
    for start in (worker.start, jobs.in_subprocess):
        with pytest.raises(UserError, match="interrompue"):
            start(partial(exec, "import psutil; psutil.Process().terminate()")).result(PATIENCE)


def test_a_job_that_is_cancelled_before_its_turn_is_skipped(worker, tmp_path):
    begun = tmp_path / "begun"
    running = worker.start(partial(exec, f"import os, time; os.mkdir({str(begun)!r}); time.sleep(0.5)"))
    wait_until(begun.exists)
    worker.start(partial(Path.touch, tmp_path / "waiting")).cancel()
    running.cancel()
    assert worker.start(partial(abs, -1)).result(PATIENCE) == 1
    assert not (tmp_path / "waiting").exists()


def test_cancelling_a_job_ends_the_process_that_it_has_to_itself(tmp_path):
    script = (
        f"import os, time; os.mkdir(os.path.join({str(tmp_path)!r}, 'pid-%d' % os.getpid())); time.sleep(600)"
    )
    running = jobs.in_subprocess(partial(exec, script))
    wait_until(lambda: any(tmp_path.glob("pid-*")))
    process = psutil.Process(int(next(tmp_path.glob("pid-*")).name.removeprefix("pid-")))
    running.cancel()
    wait_until(partial(has_ended, process))


def test_it_ends_with_a_kernel_that_crashes():
    kernel = (
        "import os; from reglesdor.jobs import Worker\n"
        "print((worker := Worker()).start(os.getpid).result(), flush=True); input(); os._exit(1)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", kernel], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        process = psutil.Process(int(run.stdout.readline()))
        run.communicate(b"\n")
    wait_until(partial(has_ended, process))


def test_a_task_that_hangs_is_given_up_holds_up_no_other_and_goes_no_further(monkeypatch):
    monkeypatch.setattr(jobs, "DEADLINE_SECONDS", 0.3)
    answers, ended, written = threading.Event(), threading.Event(), []

    def hang():
        try:
            answers.wait()
            jobs.progressed()
            written.append("too late")
        finally:
            ended.set()

    hanging = jobs.watched(hang)
    assert jobs.with_deadline(partial(abs, -1)) == 1
    with pytest.raises(jobs.Stalled, match="ne répond pas"):
        hanging.result(PATIENCE)
    answers.set()
    assert ended.wait(PATIENCE) and not written


def test_a_slow_task_outlives_the_deadline_while_it_progresses(monkeypatch):
    monkeypatch.setattr(jobs, "DEADLINE_SECONDS", 0.5)

    def crawl():
        for _file in range(20):
            time.sleep(0.05)
            jobs.progressed()
        return "read"

    assert jobs.with_deadline(crawl) == "read"


def test_a_watched_task_raises_its_own_error():
    with pytest.raises(ZeroDivisionError):
        jobs.with_deadline(partial(divmod, 1, 0))
