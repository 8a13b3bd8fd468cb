import asyncio
import gc

import pytest
from hypothesis import settings

from reglesdor import Store, i18n
from tests.dashboard import Dashboard

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
gc.set_threshold(20_000)


def pytest_collection_finish():
    """Or each full collection walks every test and every library again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test touches the real data folder, or leaves the language changed."""
    monkeypatch.setenv("REGLESDOR_DATA", str(tmp_path / "données du dépôt"))
    monkeypatch.setenv("REGLESDOR_LANG", "")
    monkeypatch.setattr(i18n, "_language", "fr")


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture
def dashboard(store):
    loop, opened = asyncio.new_event_loop(), []
    yield lambda **query: opened.append(Dashboard(loop, **query)) or opened[-1]
    for each in opened:
        each.app.widget.close()
    loop.close()
    assert not (store.folder / "erreurs.log").exists()
