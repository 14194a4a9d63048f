import asyncio
import gc
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from itertools import count

import pytest
from hypothesis import settings

from bot.mailboxes.gmail import discovery
from bot.reader import downloaded
from bot.store.database import Database, parse_url
from bot.store.migrate import migrate
from tests.support import postgres, quick_engines, quick_tls
from tests.support.dovecot import running_dovecot
from tests.support.world import open_world

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")

collect_ignore = ["live"]  # Only `make test-live` runs it.

_TESTS_BETWEEN_COLLECTIONS = 100
_finished = count(1)


def pytest_sessionstart():
    downloaded()
    quick_engines.install()
    quick_tls.install()
    # Late in a run, a full collection can outlast the three seconds that Slack allows an answer.
    # Young objects are looked at seldom, since most are gone by then.
    gc.set_threshold(50_000, 10, 10**9)


def pytest_collection_modifyitems(items):
    # These mostly wait, which other workers can fill only while they have tests left.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/flows/process/"))


def pytest_collection_finish():
    gc.freeze()  # Modules and tests stay to the end, so no collection need look at them.


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown():
    if next(_finished) % _TESTS_BETWEEN_COLLECTIONS == 0:
        discovery.resource.cache_clear()  # It is kept by endpoint, and each test has its own.
        gc.collect()
        gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and not postgres.SERVER_URL:
        pytest.skip("needs PostgreSQL: run under scripts/with-postgres")
    if item.get_closest_marker("sqlite") and postgres.SERVER_URL:
        pytest.skip("concerns SQLite alone")


@pytest.fixture(scope="session")
def postgres_template():
    with postgres.migrated_database() as url:
        yield url


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """Copying it is much quicker than migrating for each test."""
    file = tmp_path_factory.mktemp("template") / "inboxcue.db"

    async def make():
        database = Database(parse_url(f"sqlite:///{file}"))
        await migrate(database)
        await database.close()

    with ThreadPoolExecutor() as apart_from_the_tests_loop:
        apart_from_the_tests_loop.submit(asyncio.run, make()).result()
    return file


@pytest.fixture
def database_url(request, tmp_path):
    if postgres.SERVER_URL:
        with postgres.copy_of(request.getfixturevalue("postgres_template")) as url:
            yield url
    else:
        file = shutil.copy(request.getfixturevalue("sqlite_template"), tmp_path)
        yield f"sqlite:///{file}"


@pytest.fixture
async def world(database_url):
    async with open_world(database_url) as opened:
        yield opened


@pytest.fixture(scope="session")
def dovecots():
    with ExitStack() as servers:
        yield cache(lambda kind: servers.enter_context(running_dovecot(kind)))


@pytest.fixture
def dovecot(dovecots, monkeypatch):
    """Gives the server of that kind, trusted, running and without faults. Mark the test too."""

    def of_kind(kind="full"):
        server = dovecots(kind)
        server.start()
        server.sink.faults, server.sink.refused = [], {}
        server.sink.on_recipient = server.sink.on_delivery = lambda _: None
        monkeypatch.setenv("SSL_CERT_FILE", str(server.certificates.ca))
        return server

    return of_kind
