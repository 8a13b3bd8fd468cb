import re
from types import SimpleNamespace

from reglesdor import Session
from reglesdor.ui import exports


def test_the_export_of_every_game_is_named_after_the_latest_site_and_the_time(store):
    for moment, site in enumerate(("Lyon", "Évry / Nord", ""), 1_700_000_000):
        Session.start(store, ["A", "B"], site=site, clock=lambda moment=moment: moment)
    names = []
    window = SimpleNamespace(
        store=store, folder=store.folder, prepare_download=lambda name, *_task: names.append(name)
    )
    exports.download(window, "xlsx")
    assert re.fullmatch(r"reglesdor-toutes-les-parties-evry-nord-\d{4}-\d\d-\d\d-\d\dh\d\d\.xlsx", names[0])
