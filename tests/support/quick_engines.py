"""Spares each test what a running bot pays only once, or only to keep its event loop free.

The statements, the databases and their locks are the real ones. `tests/flows/process` runs the
bot without any of this.
"""

import asyncio

import aiosqlite
from sqlalchemy import event
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import database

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
    if sql.startswith(("BEGIN IMMEDIATE", "PRAGMA")):
        return await _on_its_thread(connection, call, *arguments, **options)
    if sql:
        await asyncio.sleep(0)  # Other tasks still get their turn between two statements.
    return call(*arguments, **options)
