import pytest

from tests.released.company import lay_out


@pytest.fixture
def company(tmp_path):
    return lay_out(tmp_path / "réseau d’hier")
