from datetime import date

import pytest

from reglesdor import Results, Store
from reglesdor.results import demo


@pytest.fixture(scope="session")
def year(tmp_path_factory):
    """The demonstration's games, with their planted weaknesses."""
    with Store(tmp_path_factory.mktemp("year")) as store:
        demo.fill(store, demo.demo_games(250, seed=7, last_day=date(2026, 12, 31)))
        return Results.from_store(store)
