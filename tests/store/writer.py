"""What the crash tests run in a process of its own. Each reports through a pipe."""

import os
import sqlite3
import time
from contextlib import contextmanager
from pathlib import Path

from reglesdor import Session, Store, UserError
from tests.support import TEAMS, make_board, make_pack

NOBODY = 65534


@contextmanager
def running(processes, work, folder, **limits):
    """Gives the process, and an iterator of what it reports."""
    reader, pipe = processes.Pipe(duplex=False)
    process = processes.Process(target=_run, args=(work, folder, pipe), kwargs=limits)
    process.start()
    pipe.close()

    def reports():
        try:
            while True:
                yield reader.recv()
        except (EOFError, OSError):
            return

    try:
        yield process, reports()
    finally:
        process.kill()
        process.join()
        reader.close()


def reported(processes, work, folder, **limits):
    with running(processes, work, folder, **limits) as (_process, reports):
        return list(reports)


def _run(work, folder, pipe, unprivileged=False, file_size=None):
    if unprivileged and os.getuid() == 0:  # root may write to a read-only folder
        os.setuid(NOBODY)
    if file_size is not None:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
    try:
        work(folder, pipe.send)
    except UserError as error:
        pipe.send(str(error))


def play(folder, report):
    """Until it is killed or a write fails. Reports each action that the store has acknowledged."""
    store = Store(folder)
    while True:
        session = Session.start(store, TEAMS, pack=make_pack(), board=make_board("?1?x?2?z" * 3))
        while not session.game.outcome:
            report((session.id, session.revision, session.game.positions, session.game.scores))
            if session.game.card:
                session.answer(choice=session.revision % 2)
            elif session.game.phase == "explanation":
                session.proceed()
            else:
                session.roll()


def everything(store):
    sessions = (Session.open(store, each) for each in store.session_ids(set_aside=True))
    return [(each.record, each.game, each.revision) for each in sessions], store.sites()


def read(folder, report):
    with Store(folder, read_only=True) as store:
        report(everything(store))


def read_then_write(folder, report):
    with Store(folder) as store:
        report(everything(store))
        Session.open(store, "finished").set_aside()


def migrate(folder, report):
    """Reports each step, and waits there long enough to be killed."""
    connect, replace = sqlite3.connect, Path.replace

    def step(name):
        report(name.strip())
        time.sleep(0.002)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(step)
        return connection

    sqlite3.connect = traced
    Path.replace = lambda path, target: (step("rename"), replace(path, target))
    Store(folder).close()
