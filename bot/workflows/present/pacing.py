"""Slack's rate limits, kept across workers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.slack.errors import SlackBusy
from bot.store.meters import Meter
from bot.workflows.services import Services

# Slack tolerates bursts. A person who is clicking gets one; the rest keeps to the stated rate.
BURST = 4


class Later(Exception):
    def __init__(self, at: datetime) -> None:
        self.at = at


@dataclass(frozen=True, slots=True)
class Limit:
    meter: Meter
    calls: int


UPDATES = Limit(Meter("slack:chat.update"), 50)
VIEWS = Limit(Meter("slack:views.publish"), 100)
LOOKUPS = Limit(Meter("slack:conversations"), 50)


def posts_to(account_id: int) -> Limit:
    return Limit(Meter(f"slack:post:{account_id}", timedelta(seconds=1)), 1)


@asynccontextmanager
async def paced(
    services: Services, account_id: int, limit: Limit, *, owner_waits: bool = False
) -> AsyncIterator[None]:
    """Raises Later, before the call or after a 429."""
    calls = limit.calls * BURST if owner_waits else limit.calls
    if free_at := await limit.meter.take(services.database, account_id, calls):
        raise Later(free_at)
    try:
        yield
    except SlackBusy as busy:
        raise Later(
            await limit.meter.rest(services.database, account_id, busy.retry_after)
        ) from None
