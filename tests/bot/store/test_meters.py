import asyncio
from datetime import timedelta

import pytest

from bot.store.database import Database, parse_url
from bot.store.meters import Meter
from bot.store.migrate import migrate
from bot.workflows.accounts.mailboxes import ensure_account
from tests.support.world import Clock

METER = Meter("shared")


@pytest.fixture
async def workers(database_url):
    """Each has its own connections, as another process would, and its own owner."""
    clock = Clock()
    databases = [Database(parse_url(database_url), clock) for _ in range(3)]
    await migrate(databases[0])
    yield [(each, await ensure_account(each, f"U{n}")) for n, each in enumerate(databases)]
    for database in databases:
        await database.close()


async def admitted(workers, limit):
    answers = await asyncio.gather(*(METER.take(*worker, limit) for worker in workers * 6))
    return answers.count(None)


async def test_a_limit_holds_across_workers_and_owners(workers):
    assert await admitted(workers, 7) == 7
    assert await admitted(workers, 7) == 0
    workers[0][0].clock.now += timedelta(minutes=1)
    assert await admitted(workers, 7) == 7


async def test_one_workers_retry_after_stops_them_all(workers):
    until = await METER.rest(*workers[0], seconds=20)
    assert await METER.take(*workers[1], 100) == until
    workers[0][0].clock.now = until
    assert await METER.take(*workers[2], 100) is None
