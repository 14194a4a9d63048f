"""Connections, and transactions that are confined to one account."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from contextlib import (
    AbstractAsyncContextManager,
    asynccontextmanager,
    closing,
    nullcontext,
    suppress,
)
from contextvars import ContextVar
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zlib import crc32

from sqlalchemy import URL, Executable, bindparam, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession, create_async_engine
from sqlalchemy.orm import ORMExecuteState, Session, with_loader_criteria

from bot.clock import Clock, system_clock
from bot.config import Settings, data_folder
from bot.domain.jobs import Ticket
from bot.errors import UserError
from bot.store.columns import Id
from bot.store.leader import leave_note
from bot.store.statements import once_for_each_statement
from bot.store.tables import Account, Owned
from bot.store.transaction import Transaction

EVERYONE = 0
"""In place of an account's id: the scheduler and the shared rate limits look across accounts."""

POOL_SIZE = 7
_PREPARED_STATEMENTS = 300
"""More than everyday work uses, so that none is planned again and again."""
MEASURE_EVERY_SECONDS = 600
ABANDONED_AFTER_SECONDS = 30
# Without these, a connection that the network dropped in silence would hang for many minutes.
_LIVENESS = {
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "tcp_user_timeout": "20000",
}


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
    return url.set(drivername="postgresql+psycopg", query={**_LIVENESS, **url.query})


def sqlite_file(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


class _AccountSession(Session):
    """Adds the account to every query, so a forged id finds nothing on either database."""


@event.listens_for(_AccountSession, "do_orm_execute")
def _confine(state: ORMExecuteState) -> None:
    account_id = state.session.info["account_id"]
    if account_id != EVERYONE and not state.is_insert and not state.is_column_load:
        _confined_to.set(account_id)
        state.statement = _confined(state.statement)


# The account is looked up as a statement runs, so that one statement serves every account.
_confined_to: ContextVar[int] = ContextVar("confined_to")
_OWN = bindparam("own_account", type_=Id, callable_=_confined_to.get)
_ONLY_OWN_ROWS = (
    # Without include_aliases, criteria on a mixin are silently applied to nothing.
    with_loader_criteria(Owned, lambda row: row.account_id == _OWN, include_aliases=True),
    with_loader_criteria(Account, Account.id == _OWN),
)


@once_for_each_statement
def _confined(statement: Executable) -> Executable:
    return statement.options(*_ONLY_OWN_ROWS)


def _sqlite_engine(url: URL, path: Path) -> AsyncEngine:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise UserError(f"Cannot create {path}: {error.strerror}. Check DATABASE_URL.") from None
    # The mode is kept in the file. Of two processes that set it at once, one is refused.
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    # Each connection has a thread and a page cache of its own, and only one can write.
    engine = create_async_engine(
        url, hide_parameters=True, pool_size=4, max_overflow=0, pool_recycle=MEASURE_EVERY_SECONDS
    )

    @event.listens_for(engine.sync_engine, "connect")
    def _configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # We begin transactions ourselves.
        for pragma in ("busy_timeout=5000", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    # Unless SQLite has measured its tables, it reads them whole through `account_id`. This is its
    # own way to keep up with their growth, and each new connection reads the figures afresh.
    @event.listens_for(engine.sync_engine, "close")
    def _measure(connection: Any, _: object) -> None:
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA optimize")

    return engine


def _postgres_engine(url: URL) -> AsyncEngine:
    engine = create_async_engine(
        url,
        hide_parameters=True,
        isolation_level="AUTOCOMMIT",  # We begin transactions ourselves.
        pool_size=POOL_SIZE,
        max_overflow=0,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def _keep_plans(connection: Any, _: object) -> None:
        connection.driver_connection.prepared_max = _PREPARED_STATEMENTS

    return engine


class Database:
    def __init__(self, url: URL, clock: Clock = system_clock) -> None:
        self.url = url
        self.clock = clock
        self.file = sqlite_file(url)
        self.engine = _sqlite_engine(url, self.file) if self.file else _postgres_engine(url)
        self.role: str | None = None
        """The PostgreSQL role that transactions take on, where ours bypasses row-level security."""
        self.on_due: Callable[[Mapping[Ticket, datetime]], None] = self._tell_the_bot
        """Told of the jobs that a commit has woken, and for when."""
        self.mailboxes_changed = asyncio.Event()
        """Set when this process has connected one, or disconnected it."""
        # SQLite makes waiting writers poll; queueing here is faster, and fair.
        self._writer: AbstractAsyncContextManager[object] = (
            asyncio.Lock() if self.file else nullcontext()
        )

    def _tell_the_bot(self, times: Mapping[Ticket, datetime]) -> None:
        """For a process with no scheduler, such as `init` beside a running bot."""
        if times and self.file:
            leave_note(self.file)

    @asynccontextmanager
    async def reading(self, account_id: int) -> AsyncIterator[Transaction]:
        """Sees the database as it was at one moment."""
        snapshot = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {self._scope(account_id)}"
        async with self._session(account_id, "BEGIN" if self.file else snapshot) as session:
            yield Transaction(session, account_id, self.clock())
            if not self.file:
                # After a rollback, psycopg would prepare every statement afresh.
                session.expunge_all()
                await session.commit()

    @asynccontextmanager
    async def writing(
        self, account_id: int, *, turn: str = "", accounts: Collection[int] = ()
    ) -> AsyncIterator[Transaction]:
        """An account's writers take turns, across processes. Make no network call in here.

        Those who name a `turn` wait only for others who name the same. One that writes for
        EVERYONE takes its turn in each of the `accounts` that it names.
        """
        turns = [-1 - crc32(turn.encode())] if turn else accounts or [account_id]
        begin = self._begin_writing(account_id, turns)
        async with self._writer, self._session(account_id, begin) as session:
            transaction = Transaction(session, account_id, self.clock())
            yield transaction
            await transaction.finish()
            await session.commit()
        self.on_due(transaction.wakes)
        if transaction.mailboxes.have_changed:
            self.mailboxes_changed.set()

    @asynccontextmanager
    async def altering(self) -> AsyncIterator[AsyncConnection]:
        """A transaction for changes to the schema, in turn with every other process."""
        async with self._writer, self.engine.connect() as connection:
            try:
                if self.file:
                    # SQLite alters a table by dropping it, which would erase all that refers to it.
                    await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                untimed = "" if self.file else "; SET LOCAL statement_timeout = 0"
                await connection.exec_driver_sql(
                    self._begin_writing(EVERYONE, [EVERYONE]) + untimed
                )
                yield connection
                await connection.commit()
            finally:
                await connection.invalidate()

    def _begin_writing(self, account_id: int, turns: Iterable[int]) -> str:
        if self.file:
            return "BEGIN IMMEDIATE"
        # In one order everywhere, so that two who want several cannot deadlock.
        locks = ", ".join(f"({key:d})" for key in sorted(turns))
        # A process that freezes, or whose host vanishes, must not keep its turn.
        return (
            f"BEGIN; {self._scope(account_id)};"
            f" SET LOCAL idle_in_transaction_session_timeout = '{ABANDONED_AFTER_SECONDS}s';"
            f" SELECT pg_advisory_xact_lock(column1) FROM (VALUES {locks}) AS turns"
        )

    def _scope(self, account_id: int) -> str:
        """What PostgreSQL's row-level security reads, for this transaction only."""
        role = f"; SET LOCAL ROLE {self.role}" if self.role else ""
        return f"SET LOCAL inboxcue.account = {account_id:d}{role}"

    @asynccontextmanager
    async def _session(self, account_id: int, begin: str) -> AsyncIterator[AsyncSession]:
        async with AsyncSession(
            self.engine,
            sync_session_class=_AccountSession,
            autoflush=False,  # `Sql` flushes, and less often.
            expire_on_commit=False,
            info={"account_id": account_id},
        ) as session:
            await (await session.connection()).exec_driver_sql(begin)
            yield session

    async def close(self) -> None:
        await self.engine.dispose()
