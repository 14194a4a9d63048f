"""Rate limits as sliding windows in the database, so that they hold across workers and restarts."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, func, insert, select, update

from bot.store.database import EVERYONE, Database
from bot.store.statements import NOW, value
from bot.store.tables import Usage
from bot.store.transaction import Transaction

_EVERYTHING = 10**6
_ITS = Usage.meter == value("name")
_USED = select(func.sum(Usage.units)).where(_ITS, Usage.expires_at > NOW)
_FREES_AT = select(func.min(Usage.expires_at)).where(_ITS, Usage.expires_at > NOW)
# A row that has expired is used again, so a meter never has more than in its busiest window.
_AN_EXPIRED_ROW = select(Usage.id).where(_ITS, Usage.expires_at <= NOW).limit(1)
_REUSE = update(Usage).where(Usage.id == _AN_EXPIRED_ROW.scalar_subquery())
_ADD = insert(Usage)


@dataclass(frozen=True, slots=True)
class Meter:
    name: str
    window: timedelta = timedelta(minutes=1)

    async def used(self, tx: Transaction) -> int:
        return await tx.sql.first(_USED, name=self.name) or 0

    async def frees_at(self, tx: Transaction) -> datetime:
        return await tx.sql.first(_FREES_AT, name=self.name) or tx.now

    async def record(self, tx: Transaction, units: int) -> None:
        await self._record(tx, tx.account_id, units, self.window)

    async def erase(self, tx: Transaction) -> None:
        await tx.sql.execute(delete(Usage).where(Usage.meter == self.name))

    async def take(self, database: Database, account_id: int, limit: int) -> datetime | None:
        """Take one unit of a limit that all accounts share, or say when to try again."""
        async with database.writing(EVERYONE, turn=self.name) as tx:
            if await self.used(tx) >= limit:
                return await self.frees_at(tx)
            await self._record(tx, account_id, 1, self.window)
            return None

    async def rest(self, database: Database, account_id: int, seconds: float) -> datetime:
        """Obey a Retry-After in every worker."""
        async with database.writing(EVERYONE, turn=self.name) as tx:
            await self._record(tx, account_id, _EVERYTHING, timedelta(seconds=seconds))
            return tx.now + timedelta(seconds=seconds)

    async def _record(self, tx: Transaction, account_id: int, units: int, span: timedelta) -> None:
        usage = {"account_id": account_id, "units": units, "expires_at": tx.now + span}
        if not await tx.sql.write(_REUSE, name=self.name, now=tx.now, **usage):
            await tx.sql.write(_ADD, meter=self.name, **usage)
