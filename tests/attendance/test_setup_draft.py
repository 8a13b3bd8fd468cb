import time

import pytest

from reglesdor.attendance import records
from reglesdor.attendance.person import Person
from reglesdor.store import draft


@pytest.mark.parametrize(
    "forget",
    [
        lambda store: records.erase(store, [Person("Ada Zorglub")]),
        lambda store: records.purge_expired(store, time.time() + 13 * 3600),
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
    records.purge_expired(store)
    assert on_disk() and draft.read(store)
    forget(store)
    assert not on_disk()
