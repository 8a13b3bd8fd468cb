import traceback

from reglesdor.diagnostic import diagnostic
from reglesdor.people import records
from reglesdor.people.person import Person
from reglesdor.store import Store
from tests.support import started


def test_it_says_what_failed_and_where_but_names_nobody(tmp_path):
    with Store(tmp_path / "Users" / "Zorglub") as store:
        game = started(store, ["Zorglub", "Rouges"], trainer="Zorglub", site="Zorglub")
        records.set_participants(store, game.id, [[Person("Zorglub")], []])
    try:
        int("Zorglub")
    except ValueError:
        logged = f"2026-03-05 09:30:15 Zorglub\n{traceback.format_exc()}Zorglub\nZorglub: {store.folder}"
    for name in ("erreurs.log", "serveur.log"):
        (store.folder / name).write_text(logged, encoding="utf-8")
    text = diagnostic(store.folder).decode()
    assert "zorglub" not in text.lower()
    for fact in (
        "1 games",
        "integrity: ok",
        "2026-03-05 09:30:15",
        "test_diagnostic.py",
        "ValueError",
        "voila==",
    ):
        assert fact in text


def test_it_is_written_even_when_the_database_is_damaged(tmp_path):
    (tmp_path / "reglesdor.sqlite").write_bytes(b"rien de bon" * 100)
    assert "unreadable: DamagedDatabase" in diagnostic(tmp_path).decode()
