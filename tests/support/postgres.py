"""A database for each test, on the server whose superuser TEST_POSTGRES_URL names."""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy import make_url

from bot.store.database import Database, parse_url
from bot.store.migrate import migrate

SERVER_URL = os.environ.get("TEST_POSTGRES_URL")


def sql(url, *statements):
    """Runs them outside the product, and returns the rows of the last."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


def _url(**parts):
    return make_url(SERVER_URL).set(**parts).render_as_string(hide_password=False)


def as_superuser(url):
    return _url(database=make_url(url).database)


def _name():
    return f"inboxcue_test_{secrets.token_hex(6)}"


@contextmanager
def role(attributes=""):
    name = _name()
    sql(SERVER_URL, f"CREATE ROLE {name} LOGIN PASSWORD '{name}' {attributes}")
    try:
        yield name
    finally:
        sql(SERVER_URL, f"DROP ROLE {name}")


@contextmanager
def empty_database(owner, template="template0"):
    name = _name()
    sql(SERVER_URL, f"CREATE DATABASE {name} OWNER {owner} TEMPLATE {template}")
    try:
        yield _url(username=owner, password=owner, database=name)
    finally:
        sql(SERVER_URL, f"DROP DATABASE {name} WITH (FORCE)")


def copy_of(url):
    parts = make_url(url)
    return empty_database(parts.username, parts.database)


@contextmanager
def migrated_database():
    """Owned by an ordinary role. Copying it is quicker than migrating again."""

    async def prepare(url):
        database = Database(parse_url(url))
        await migrate(database)
        await database.close()

    with role() as owner, empty_database(owner) as url:
        # On its own thread, since the caller may have an event loop.
        with ThreadPoolExecutor() as threads:
            threads.submit(asyncio.run, prepare(url)).result()
        yield url


@contextmanager
def outage(url):
    """Drops every connection to the database, and refuses new ones."""
    name = make_url(url).database
    drop = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    sql(SERVER_URL, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false", drop)
    try:
        yield
    finally:
        sql(SERVER_URL, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
