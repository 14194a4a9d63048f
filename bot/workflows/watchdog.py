"""Announces an outage of our own, such as a full disk, which could not be queued as a message."""

import asyncio
import logging
from collections import Counter
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from bot.slack.client import SlackError
from bot.slack.views.posts import notice
from bot.store.database import EVERYONE
from bot.store.tables import Account, Mailbox
from bot.workflows.services import Services

log = logging.getLogger(__name__)

CHECK_EVERY = timedelta(minutes=1)
# More than the five minutes after which sync speaks for itself.
CHECKS_BEFORE_TELLING = 7
STUCK = (
    "⚠️ I have not been able to read your mail for several minutes, through a fault on my side."
    " Check Gmail yourself for now. Whoever hosts me should look at my database, disk and log."
)
RECOVERED = "✅ I am working again, and am catching up on what came."


class Watchdog:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._channels: set[str] = set()
        self._stuck_for: Counter[str] = Counter()
        self._told: set[str] = set()

    async def watch(self) -> None:
        while True:
            await self.check()
            await asyncio.sleep(CHECK_EVERY.total_seconds())

    async def check(self) -> None:
        stuck = await self._stuck_channels()
        self._stuck_for = Counter({channel: self._stuck_for[channel] + 1 for channel in stuck})
        for channel in stuck - self._told:
            if self._stuck_for[channel] >= CHECKS_BEFORE_TELLING and await self._say(
                channel, STUCK
            ):
                self._told.add(channel)
        for channel in self._told - stuck:
            if await self._say(channel, RECOVERED):
                self._told.remove(channel)

    async def _stuck_channels(self) -> set[str]:
        """The DMs of owners whose poll is overdue; all of them, if the database does not answer."""
        try:
            async with self._services.database.reading(EVERYONE) as tx:
                overdue = (Mailbox.poll_at < tx.now - CHECK_EVERY) & (Mailbox.blindness_told == "")
                query = select(Account.channel_id, overdue).join(Mailbox)
                rows = (await tx.session.execute(query)).all()
        except SQLAlchemyError:
            return self._channels
        self._channels = {channel for channel, _ in rows if channel}
        return {channel for channel, is_overdue in rows if channel and is_overdue}

    async def _say(self, channel: str, text: str) -> bool:
        try:
            await self._services.slack.post(channel, notice(text), token="")
        except SlackError as error:
            log.warning("could not report an outage", extra={"cause": str(error)})
            return False
        return True
