"""The few ways in which a statement is run. Only `store/` has a use for them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, CursorResult, Executable, Select, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.errors import Gone
from bot.store.tables import Base, Owned

Row = TypeVar("Row", bound=Base)
OwnedRow = TypeVar("OwnedRow", bound=Owned)
T = TypeVar("T")

_VALUES_AT_ONCE = 1000


def in_lots(values: Iterable[T]) -> Iterator[list[T]]:
    """Databases limit how many values one query may name."""
    remaining = iter(values)
    while some := list(islice(remaining, _VALUES_AT_ONCE)):
        yield some


class Sql:
    def __init__(self, session: AsyncSession, account_id: int, now: datetime) -> None:
        self.session, self.account_id, self.now = session, account_id, now
        self.added: set[object] = set()

    async def get(self, table: type[Row], row_id: int) -> Row:
        if row := await self.session.get(table, row_id):
            return row
        raise Gone(f"{table.__tablename__} {row_id}")

    def add(self, row: OwnedRow) -> OwnedRow:
        row.account_id = self.account_id
        self.session.add(row)
        self.added.add(row)
        return row

    async def all(self, query: Select[T]) -> Sequence[T]:
        return (await self.session.scalars(query)).all()

    async def first(self, query: Select[T]) -> T | None:
        return await self.session.scalar(query.limit(1))

    async def count(self, table: type[Base], *conditions: ColumnElement[bool]) -> int:
        return await self.first(select(func.count()).select_from(table).where(*conditions)) or 0

    async def execute(self, statement: Executable) -> int:
        """Returns the number of rows changed."""
        return cast(CursorResult[Any], await self.session.execute(statement)).rowcount


class Queries:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql
