from reglesdor import load_results
from tests.content.content_support import zipped
from tests.results.games import short_game


def test_the_files_that_a_mac_adds_are_not_listed(store, tmp_path):
    (inbox := tmp_path / "reçus").mkdir()
    short_game(store).results().to_excel(inbox / "lyon.xlsx")
    (inbox / "._lyon.xlsx").write_bytes(b"\0\5\x16\7")
    (inbox / "envoi.zip").write_bytes(zipped({"__MACOSX/._sessions.csv": b"\0\5\x16\7"}))
    results = load_results(inbox)
    assert len(results.sessions) == 1 and results.problems.empty
