"""Spares each test what a running bot pays only once, or only to keep its event loop free.

The statements, the databases and their locks are the real ones. `tests/flows/process` runs the
bot without any of this.
"""

import asyncio
import re
import sqlite3
from contextlib import contextmanager, suppress

import aiosqlite
from sqlalchemy import event
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import database

_SETTING = re.compile("PRAGMA (busy_timeout|foreign_keys|secure_delete|synchronous)=")
_first_engines = {}
_on_its_thread = aiosqlite.Connection._execute


def install():
    database.create_async_engine = _engine
    aiosqlite.Connection._execute = _in_place


def _engine(url, **options):
    """Statements are compiled for a dialect object, so all engines of a kind share the first's."""
    engine = create_async_engine(url, **options)
    own = engine.sync_engine
    first = _first_engines.setdefault(url.drivername, own)
    own.dialect, own._compiled_cache = first.dialect, first._compiled_cache
    if url.get_backend_name() == "sqlite":
        event.listen(own, "connect", lambda opened, _: opened.execute("PRAGMA synchronous=OFF"))
    return engine


async def _in_place(connection, call, *arguments, **options):
    """Only what may wait for another connection's lock goes to aiosqlite's thread."""
    sql = arguments[0] if arguments and isinstance(arguments[0], str) else ""
    if sql:
        await asyncio.sleep(0)  # Other tasks still get their turn between two statements.
    if sql == "BEGIN IMMEDIATE":
        with suppress(sqlite3.OperationalError), _impatient(connection._conn):
            return call(*arguments, **options)
    elif not sql.startswith("PRAGMA") or _SETTING.match(sql):
        return call(*arguments, **options)
    return await _on_its_thread(connection, call, *arguments, **options)


@contextmanager
def _impatient(connection):
    [[patience]] = connection.execute("PRAGMA busy_timeout")
    connection.execute("PRAGMA busy_timeout=0")
    try:
        yield
    finally:
        connection.execute(f"PRAGMA busy_timeout={patience}")
