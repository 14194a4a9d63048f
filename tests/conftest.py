import pytest
from hypothesis import settings

from tests.support import postgres
from tests.support.world import open_world

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and not postgres.SERVER_URL:
        pytest.skip("needs PostgreSQL: run under scripts/with-postgres")
    if item.get_closest_marker("sqlite") and postgres.SERVER_URL:
        pytest.skip("concerns SQLite alone")


@pytest.fixture(scope="session")
def postgres_template():
    with postgres.migrated_database() as url:
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    if postgres.SERVER_URL:
        with postgres.copy_of(request.getfixturevalue("postgres_template")) as url:
            yield url
    else:
        yield f"sqlite:///{tmp_path / 'inboxcue.db'}"


@pytest.fixture
async def world(database_url):
    async with open_world(database_url) as opened:
        yield opened
