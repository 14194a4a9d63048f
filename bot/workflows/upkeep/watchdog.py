"""Announces an outage of our own, such as a full disk, which could not be queued as a message."""

import asyncio
from collections import Counter
from datetime import timedelta

from bot.domain.notice import Notice, NoticeKind
from bot.store.database import EVERYONE
from bot.store.errors import DatabaseFailed
from bot.workflows.posting import tell_directly
from bot.workflows.services import Services

CHECK_EVERY = timedelta(minutes=1)
# More than the five minutes after which sync speaks for itself.
CHECKS_BEFORE_TELLING = 7


class Watchdog:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._owners: set[str] = set()
        self._stuck_for: Counter[str] = Counter()
        self._told: set[str] = set()

    async def watch(self) -> None:
        while True:
            await self.check()
            await asyncio.sleep(CHECK_EVERY.total_seconds())

    async def check(self) -> None:
        stuck = await self._stuck_owners()
        self._stuck_for = Counter({user_id: self._stuck_for[user_id] + 1 for user_id in stuck})
        for user_id in stuck - self._told:
            is_long = self._stuck_for[user_id] >= CHECKS_BEFORE_TELLING
            if is_long and await tell_directly(self._services, user_id, Notice(NoticeKind.STUCK)):
                self._told.add(user_id)
        for user_id in self._told - stuck:
            if await tell_directly(self._services, user_id, Notice(NoticeKind.WORKING_AGAIN)):
                self._told.remove(user_id)

    async def _stuck_owners(self) -> set[str]:
        """Those whose poll is overdue unannounced; all of them, if the database does not answer."""
        try:
            async with self._services.database.reading(EVERYONE) as tx:
                self._owners = set(await tx.accounts.users_with_mail())
                return await tx.accounts.users_unread_since(tx.now - CHECK_EVERY)
        except DatabaseFailed:
            return self._owners
