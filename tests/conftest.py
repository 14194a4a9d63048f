import pytest
from hypothesis import settings

from tests.support.world import open_world

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'inboxcue.db'}"


@pytest.fixture
async def world(database_url):
    async with open_world(database_url) as opened:
        yield opened
