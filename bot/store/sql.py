"""The few ways in which a statement is run. Only `store/` has a use for them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, CursorResult, Executable, Result, Select, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.sql.util import find_tables

from bot.store.errors import Gone
from bot.store.statements import NOW, once_for_each_statement, value
from bot.store.tables import Base, Owned

Row = TypeVar("Row", bound=Base)
OwnedRow = TypeVar("OwnedRow", bound=Owned)
T = TypeVar("T")


@once_for_each_statement
def _only_first(query: Select[Any]) -> Select[Any]:
    return query.limit(1)


@once_for_each_statement
def _tables_read(query: Select[Any]) -> set[str]:
    return {
        table.description for table in find_tables(query, check_columns=True) if table is not None
    }


@cache
def _by_id(table: Any) -> Select[Any]:
    return select(table).where(table.id == value("row"))


class Sql:
    def __init__(self, session: AsyncSession, account_id: int, now: datetime) -> None:
        self.session, self.account_id, self.now = session, account_id, now
        self.added: set[object] = set()
        self._held: dict[tuple[type, int], object] = {}
        """The session forgets a row that nothing else holds, and cannot find an unwritten one."""

    @property
    def dialect(self) -> str:
        return self.session.get_bind().dialect.name

    async def get(self, table: type[Row], row_id: int) -> Row:
        row = self._held.get((table, row_id))
        if row is None or row not in self.session:
            known = self.session.identity_map.get(self.session.identity_key(table, row_id))
            row = known or await self.first(_by_id(table), row=row_id)
        if row is None:
            raise Gone(f"{table.__tablename__} {row_id}")
        self.hold(row, row_id)
        return cast(Row, row)

    def hold(self, row: object, row_id: int) -> None:
        """So that `get` has it without a query."""
        self._held[type(row), row_id] = row

    def add(self, row: OwnedRow) -> OwnedRow:
        row.account_id = self.account_id
        self.session.add(row)
        self.added.add(row)
        return row

    async def all(self, query: Select[T], **given: object) -> Sequence[T]:
        return (await self._read(query, given)).scalars().all()

    async def rows(self, query: Select[*tuple[Any, ...]], **given: object) -> Sequence[Any]:
        return (await self._read(query, given)).all()

    async def first(self, query: Select[T], **given: object) -> T | None:
        return cast(T | None, (await self._read(_only_first(query), given)).scalar())

    async def _read(self, query: Select[Any], given: Mapping[str, object]) -> Result[Any]:
        """Flushes first only if the query reads a table with unwritten changes.

        So changes go out together. A table that is named only inside `text()` does not count.
        """
        session = self.session
        unwritten = {row.__tablename__ for row in (*session.new, *session.dirty, *session.deleted)}
        if unwritten and not unwritten.isdisjoint(_tables_read(query)):
            await session.flush()
        return await session.execute(query, {NOW.key: self.now, **given})

    async def count(self, table: type[Base], *conditions: ColumnElement[bool]) -> int:
        return await self.first(select(func.count()).select_from(table).where(*conditions)) or 0

    async def execute(self, statement: Executable, **given: object) -> int:
        """Returns the number of rows changed."""
        await self.session.flush()
        return cast(CursorResult[Any], await self.session.execute(statement, given)).rowcount

    async def write(self, statement: Executable, **given: object) -> int:
        """Like `for_each`, once. Returns the number of rows changed."""
        return (await (await self.session.connection()).execute(statement, given)).rowcount

    async def for_each(self, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
        """Past the session: rows that it has loaded do not follow, and no account is added.

        So the statement names its account, or names rows by ids that we have read ourselves.
        """
        if rows:
            await (await self.session.connection()).execute(statement, rows)


class Queries:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql
