import pytest

from tests.process.table import SET_UP, people_at
from tests.sites import site


@pytest.fixture
def people(tmp_path):
    with site(tmp_path, SET_UP, ZURPG_HOSTS="*") as server:
        yield people_at(server)
    assert "Traceback" not in server.output, server.output
