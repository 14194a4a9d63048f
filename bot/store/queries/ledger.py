"""What was decided, and what was spent."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta

from sqlalchemy import func, select

from bot.domain.deeds import Deed
from bot.domain.states import Actor, State
from bot.store.sql import Queries
from bot.store.statements import Among
from bot.store.tables import Audit, ItemRow, Spend

# Long enough for five of a monthly letter.
_HABITS_LAST = timedelta(days=180)


class Ledger(Queries):
    async def history_of(self, item_id: int) -> Sequence[Audit]:
        return await self._sql.all(select(Audit).where(Audit.item_id == item_id).order_by(Audit.id))

    async def days_the_owner_acted(self, since: datetime) -> set[date]:
        acted = select(Audit.at).where(Audit.actor == Actor.OWNER, Audit.at > since)
        return {moment.date() for moment in await self._sql.all(acted)}

    async def owners_deeds(
        self, senders: Collection[str], deeds: Collection[Deed]
    ) -> dict[str, list[tuple[str, bool]]]:
        """By sender, the latest first, each with whether the card was open until then."""
        found = defaultdict(list)
        theirs = (
            select(ItemRow.correspondent, Audit.action, Audit.detail)
            .join_from(ItemRow, Audit)
            .where(Among(ItemRow.correspondent, "senders"), Audit.action.in_(deeds))
            .where(Audit.actor == Actor.OWNER, Audit.at > self._sql.now - _HABITS_LAST)
            .order_by(Audit.id.desc())
        )
        for sender, deed, detail in await self._sql.rows(theirs, senders=[*senders]):
            found[sender].append((deed, detail.get("was") == State.PENDING))
        return found

    async def has_offered_a_rule(self, sender: str, *, or_since: datetime) -> bool:
        """For this sender ever, or for anyone lately."""
        offers = select(Audit.id).where(Audit.action == Deed.OFFER_RULE)
        lately = offers.where(Audit.actor == Actor.BOT, Audit.at > or_since)
        theirs = offers.join(ItemRow).where(ItemRow.correspondent == sender)
        return bool(await self._sql.first(theirs) or await self._sql.first(lately))

    async def spent_since(self, start: datetime) -> float:
        spent = select(func.sum(Spend.cost_usd)).where(Spend.at >= start)
        return await self._sql.first(spent) or 0.0
