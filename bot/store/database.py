"""Connections, and transactions that are confined to one account."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, func, make_url, select, text
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from bot.clock import Clock, system_clock
from bot.config import Settings, data_folder
from bot.domain.jobs import Ticket
from bot.errors import UserError
from bot.store.tables import Account, Owned
from bot.store.transaction import Transaction

EVERYONE = 0
"""In place of an account's id: the scheduler and the shared rate limits look across accounts."""


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite+aiosqlite", database=str(data_folder() / "inboxcue.db"))
    return parse_url(settings.database_url.get_secret_value())


def parse_url(text: str) -> URL:
    wrong = UserError("DATABASE_URL must look like sqlite:///path/to/file.db or postgres://…")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise wrong from None
    backend = url.get_backend_name()
    if backend == "sqlite" and url.database and url.database != ":memory:":
        path = Path(url.database).expanduser().resolve()
        return url.set(drivername="sqlite+aiosqlite", database=str(path))
    if backend not in ("postgres", "postgresql"):
        raise wrong
    if not find_spec("procrastinate"):
        raise UserError("PostgreSQL needs the `postgres` extra: pip install '.[postgres]'")
    return url.set(drivername="postgresql+psycopg")


class _AccountSession(Session):
    """Adds the account to every query, so a forged id finds nothing on either database."""


@event.listens_for(_AccountSession, "do_orm_execute")
def _confine(state: ORMExecuteState) -> None:
    account_id = state.session.info["account_id"]
    if account_id != EVERYONE and not state.is_insert and not state.is_column_load:
        state.statement = state.statement.options(
            with_loader_criteria(Owned, lambda row: row.account_id == account_id),
            with_loader_criteria(Account, lambda row: row.id == account_id),
        )


def _sqlite_engine(url: URL, path: Path) -> AsyncEngine:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise UserError(f"Cannot create {path}: {error.strerror}. Check DATABASE_URL.") from None
    engine = create_async_engine(url, hide_parameters=True)

    @event.listens_for(engine.sync_engine, "connect")
    def _configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # We begin transactions ourselves.
        for pragma in (
            "busy_timeout=5000",
            "journal_mode=WAL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    return engine


class Database:
    def __init__(self, url: URL, clock: Clock = system_clock) -> None:
        self.url = url
        self.clock = clock
        self.file = Path(str(url.database)) if url.get_backend_name() == "sqlite" else None
        self.engine = (
            _sqlite_engine(url, self.file)
            if self.file
            else create_async_engine(url, hide_parameters=True, pool_size=10, max_overflow=0)
        )
        self.on_due: Callable[[Ticket], None] = lambda ticket: None
        """Told of each job that a commit made due, which spares it the wait for the next tick."""
        # SQLite makes waiting writers poll; queueing here is faster, and fair.
        self._writer: AbstractAsyncContextManager[object] = (
            asyncio.Lock() if self.file else nullcontext()
        )

    @asynccontextmanager
    async def reading(self, account_id: int) -> AsyncIterator[Transaction]:
        async with self._session(account_id) as session:
            await session.execute(text("BEGIN") if self.file else select(_scope(account_id)))
            yield Transaction(session, account_id, self.clock())

    @asynccontextmanager
    async def writing(self, account_id: int) -> AsyncIterator[Transaction]:
        """An account's writers take turns, across processes. Make no network call in here."""
        async with self._writer, self._session(account_id) as session:
            await session.execute(
                text("BEGIN IMMEDIATE")
                if self.file
                else select(_scope(account_id), func.pg_advisory_xact_lock(account_id))
            )
            transaction = Transaction(session, account_id, self.clock())
            yield transaction
            await transaction.finish()
            await session.commit()
        for ticket, due in transaction.wakes.items():
            if due <= transaction.now:
                self.on_due(ticket)

    def _session(self, account_id: int) -> AsyncSession:
        return AsyncSession(
            self.engine,
            sync_session_class=_AccountSession,
            expire_on_commit=False,
            info={"account_id": account_id},
        )

    async def close(self) -> None:
        await self.engine.dispose()


def _scope(account_id: int) -> Any:
    """What PostgreSQL's row-level security reads, for this transaction only."""
    return func.set_config("inboxcue.account", str(account_id), True)
