"""What was decided, and what was spent."""

from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import func, select

from bot.domain.states import Actor
from bot.store.sql import Queries
from bot.store.tables import Audit, Spend


class Ledger(Queries):
    async def history_of(self, item_id: int) -> Sequence[Audit]:
        return await self._sql.all(select(Audit).where(Audit.item_id == item_id).order_by(Audit.id))

    async def days_the_owner_acted(self, since: datetime) -> set[date]:
        acted = select(Audit.at).where(Audit.actor == Actor.OWNER, Audit.at > since)
        return {moment.date() for moment in await self._sql.all(acted)}

    async def spent_since(self, start: datetime) -> float:
        spent = select(func.sum(Spend.cost_usd)).where(Spend.at >= start)
        return await self._sql.first(spent) or 0.0
