"""A process that plays in the data folder until it is killed or a write fails.

It prints "game revision positions scores" after each action that the store has acknowledged.
"""

import os
import sys

from reglesdor import Session, Store, UserError
from tests.support import TEAMS, make_board, make_pack

NOBODY = 65534


def acknowledgement(session):
    return f"{session.id} {session.revision} {session.game.positions} {session.game.scores}"


def play(store):
    while True:
        session = Session.start(store, TEAMS, pack=make_pack(), board=make_board("?1?x?2?z" * 3))
        while not session.game.outcome:
            # One write, so that a kill cannot cut the line.
            os.write(sys.stdout.fileno(), f"{acknowledgement(session)}\n".encode())
            if session.game.card:
                session.answer(choice=session.revision % 2)
            elif session.game.phase == "explanation":
                session.proceed()
            else:
                session.roll()


if __name__ == "__main__":
    if "--unprivileged" in sys.argv and os.getuid() == 0:  # root may write to a read-only folder
        os.setuid(NOBODY)
    if "--small-disk" in sys.argv:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
    try:
        play(Store())
    except UserError as error:
        sys.stderr.buffer.write(str(error).encode())
        sys.exit(3)
