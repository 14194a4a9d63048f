from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, or_, select, update

from bot.store.sql import Queries
from bot.store.statements import value
from bot.store.tables import TodoRow

_IS_OPEN = TodoRow.done_at.is_(None)
_SOONEST_FIRST = (TodoRow.due.is_(None), TodoRow.due, TodoRow.id.desc())


def _found_in(item_id: object) -> tuple[ColumnElement[bool], ...]:
    return TodoRow.item_id == item_id, ~TodoRow.by_hand


_FOUND_IN = select(TodoRow).where(*_found_in(value("item")))
_ASKING = select(TodoRow.item_id).where(
    TodoRow.item_id != value("other_than"),
    TodoRow.text == value("text"),
    TodoRow.person == value("person"),
    TodoRow.due.is_not_distinct_from(value("due")),
    or_(_IS_OPEN, TodoRow.done_at >= value("at")),
)


class Todos(Queries):
    async def get(self, todo_id: int) -> TodoRow:
        return await self._sql.get(TodoRow, todo_id)

    async def found_in(self, item_id: int) -> Sequence[TodoRow]:
        return await self._sql.all(_FOUND_IN, item=item_id)

    async def has_open(self, text: str, due: datetime | None, item_id: int | None) -> bool:
        same = (TodoRow.text == text, TodoRow.due == due, TodoRow.item_id == item_id)
        return await self._sql.count(TodoRow, _IS_OPEN, TodoRow.by_hand.expression, *same) > 0

    async def others_asking(
        self, item_id: int, text: str, person: str, due: datetime | None, at: datetime
    ) -> list[int]:
        """The ids of other items that had put the same thing on the list by that time."""
        same = {"text": text, "person": person, "due": due}
        return [*filter(None, await self._sql.all(_ASKING, other_than=item_id, at=at, **same))]

    async def count_open(self) -> int:
        return await self._sql.count(TodoRow, _IS_OPEN)

    async def open_with_a_date(self) -> Sequence[TodoRow]:
        return await self._sql.all(select(TodoRow).where(_IS_OPEN, TodoRow.due.is_not(None)))

    async def soonest(self, limit: int, ticked_since: datetime, ticked: int) -> Sequence[TodoRow]:
        """The open ones, with the last few that were `ticked` still in their places."""
        first = select(TodoRow.id).where(_IS_OPEN).order_by(*_SOONEST_FIRST).limit(limit)
        last = select(TodoRow.id).where(TodoRow.ticked, TodoRow.done_at > ticked_since)
        last = last.order_by(TodoRow.done_at.desc(), TodoRow.id).limit(ticked)
        ids = [*await self._sql.all(first), *await self._sql.all(last)]
        return await self._sql.all(
            select(TodoRow).where(TodoRow.id.in_(ids)).order_by(*_SOONEST_FIRST)
        )

    async def hand_over(
        self, remote_ids: Collection[str], holders: Collection[int], heir: int
    ) -> None:
        theirs = (TodoRow.item_id.in_(holders), TodoRow.remote_id.in_(remote_ids))
        await self._sql.execute(update(TodoRow).where(*theirs).values(item_id=heir))

    async def settle_asks(self, item_id: int) -> bool:
        """What has a date stays until it is ticked. Returns whether there was any."""
        return await self._set_done(item_id, self._sql.now, _IS_OPEN, TodoRow.due.is_(None))

    async def revive_asks(self, item_id: int, settled_since: datetime) -> bool:
        return await self._set_done(
            item_id, None, TodoRow.done_at >= settled_since, ~TodoRow.ticked
        )

    async def _set_done(
        self, item_id: int, at: datetime | None, *which: ColumnElement[bool]
    ) -> bool:
        asks = update(TodoRow).where(*_found_in(item_id), ~TodoRow.promised, *which)
        return await self._sql.execute(asks.values(done_at=at)) > 0
