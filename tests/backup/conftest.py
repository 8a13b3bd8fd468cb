import pytest

from reglesdor import Store


@pytest.fixture
def other(tmp_path):
    """A second laptop."""
    with Store(tmp_path / "autre poste é") as store:
        yield store
