"""The forecast is about the pack that the next game will play."""

from dataclasses import replace

from reglesdor import Store
from reglesdor.content.library import Library
from reglesdor.ui.screens.pack_choice import remember_pack
from tests.support import make_pack
from tests.ui.test_pack_editing import field


def test_the_forecast_starts_from_her_pack(dashboard):
    keys = [Library().save_pack(replace(make_pack(), id=name, title=name)) for name in ("a", "b", "c")]
    remember_pack(store := Store(), keys[1])
    store.close()
    assert field(dashboard(tab="boards"), "Règles et cartes").value == keys[1]
