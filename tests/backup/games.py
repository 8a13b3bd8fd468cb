from reglesdor.people import records
from reglesdor.people.person import Person
from tests.support import started

ALI, LEA = Person("Ali Benali", "00731"), Person("Lea Sahin", "00942")


def finished(store, teams=("Bleus", "Rouges"), people=((ALI,), (LEA,)), **options):
    session = started(store, teams, **options)
    session.roll(1)
    session.answer(True)
    records.set_participants(store, session.id, people)
    session.stop()
    return session


def named(store, session):
    return [each.person for each in records.participants(store, session.id)]


def anywhere(folder, text):
    return any(text.encode() in each.read_bytes() for each in folder.iterdir() if each.is_file())


def flip_last_event(path, session, offset=31, bit=1):
    """In the key of the event that stopped the game. Offset 32 is its number."""
    data = bytearray(path.read_bytes())
    start = data.rindex(session.id.encode(), 0, data.index(b"stopped{}"))
    data[start + offset] ^= bit
    path.write_bytes(data)
