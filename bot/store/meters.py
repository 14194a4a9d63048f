"""Rate limits as sliding windows in the database, so that they hold across workers and restarts."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select

from bot.store.database import EVERYONE, Database
from bot.store.tables import Usage
from bot.store.transaction import Transaction

_EVERYTHING = 10**6


@dataclass(frozen=True, slots=True)
class Meter:
    name: str
    window: timedelta = timedelta(minutes=1)

    async def used(self, tx: Transaction) -> int:
        live = (Usage.meter == self.name, Usage.expires_at > tx.now)
        return await tx.sql.first(select(func.sum(Usage.units)).where(*live)) or 0

    async def frees_at(self, tx: Transaction) -> datetime:
        live = (Usage.meter == self.name, Usage.expires_at > tx.now)
        return await tx.sql.first(select(func.min(Usage.expires_at)).where(*live)) or tx.now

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
        spent = delete(Usage).where(Usage.meter == self.name, Usage.expires_at <= tx.now)
        await tx.sql.execute(spent.execution_options(synchronize_session=False))
        usage = tx.add(Usage(meter=self.name, units=units, expires_at=tx.now + span))
        usage.account_id = account_id
