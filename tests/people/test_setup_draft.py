import time

import pytest

from reglesdor.people import erasure, retention
from reglesdor.people.person import Person
from reglesdor.store import draft


@pytest.mark.parametrize(
    "forget",
    [
        lambda store: erasure.erase(store, [Person("Ada Zorglub")]),
        lambda store: (retention.apply(store, time.time() + 13 * 3600), erasure.scrub(store)),
    ],
    ids=["erased", "expired"],
)
def test_names_typed_at_set_up_leave_no_trace(store, forget):
    def on_disk():
        return any(
            b"Zorglub" in path.read_bytes()
            for path in store.folder.glob("*.sqlite*")
            if "shm" not in path.name
        )

    draft.save(store, {"people": [[["Ada Zorglub", ""]]]})
    retention.apply(store)
    assert on_disk() and draft.read(store)
    forget(store)
    assert not on_disk()


def test_erasing_one_person_leaves_the_rest_of_the_prepared_group(store):
    people = [[["Wei Li", ""], ["Léa Roy", "12"]], [["Ali Ben", ""]]]
    draft.save(store, {"site": "Lyon", "people": people, "seats": [["Chez Li", 2], ["Rouges", 1]]})
    erasure.erase(store, [Person("LI Wei", "7")])
    seats = [["", 2], ["Rouges", 1]]
    assert draft.read(store) == {"site": "Lyon", "people": [people[0][1:], people[1]], "seats": seats}
