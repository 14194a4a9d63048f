"""The clock. It only asks the database what is due, so a missed tick loses nothing."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy.exc import DBAPIError

from bot.runners import Runner

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25


@asynccontextmanager
async def ticking(runner: Runner) -> AsyncIterator[None]:
    async def tick() -> None:
        try:
            await runner.submit_due()
        except DBAPIError:
            log.exception("cannot ask the database what is due")

    # It reports each tick, and each tick that it skips.
    logging.getLogger("apscheduler").setLevel(logging.CRITICAL)
    scheduler = AsyncIOScheduler(timezone=UTC)
    scheduler.add_job(tick, "interval", seconds=TICK_SECONDS, misfire_grace_time=None)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
