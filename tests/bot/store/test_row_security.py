"""With raw SQL, which the filter on our own queries never sees."""

import asyncio
import os
from contextlib import asynccontextmanager

import pytest
from cryptography.fernet import Fernet
from sqlalchemy import make_url, text
from sqlalchemy.exc import ProgrammingError

from bot.domain.mailbox import Login
from bot.errors import UserError
from bot.store.database import EVERYONE
from bot.store.health import check_confinement, open_store
from bot.store.tables import Base, Mailbox
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account
from tests.support import postgres
from tests.support.world import settings_from

pytestmark = pytest.mark.postgres


def settings_for(url):
    return settings_from(database_url=url, inboxcue_secret_key=Fernet.generate_key().decode())


@asynccontextmanager
async def two_owners(url):
    async with open_store(settings_for(url)) as (database, vault):
        ids = [await ensure_account(database, user) for user in ("U1", "U2")]
        for account_id in ids:
            await connect_mailbox(
                database, vault, account_id, Login("gmail", f"{account_id}@a.example", "token")
            )
        yield database, *ids


@pytest.fixture(params=["", "SUPERUSER", "BYPASSRLS CREATEROLE"])
def url(request):
    with postgres.role(request.param) as owner, postgres.empty_database(owner) as made:
        yield made


async def test_one_account_can_neither_see_nor_touch_another(url):
    async with two_owners(url) as (database, mine, theirs):
        async with database.writing(mine) as tx:
            assert await tx.sql.all(text("SELECT account_id FROM mailboxes")) == [mine]
            assert await tx.sql.all(text("SELECT id FROM accounts")) == [mine]
            assert not await tx.sql.execute(text(f"DELETE FROM accounts WHERE id = {theirs}"))
            assert await tx.sql.execute(text("UPDATE mailboxes SET failures = 7")) == 1
        for planting in (
            f"UPDATE mailboxes SET account_id = {theirs}",
            f"INSERT INTO usage VALUES (99, {theirs}, 'm', 1, now())",
        ):
            with pytest.raises(ProgrammingError, match="row-level security"):
                async with database.writing(mine) as tx:
                    await tx.sql.execute(text(planting))
        async with database.reading(EVERYONE) as tx:
            assert await tx.sql.all(text("SELECT failures FROM mailboxes ORDER BY id")) == [7, 0]
    assert "binds" in await check_confinement(settings_for(url))


def test_it_is_forced_on_every_table(database_url):
    guarded = """SELECT relname FROM pg_class JOIN pg_policy ON polrelid = pg_class.oid
        WHERE relrowsecurity AND relforcerowsecurity"""
    assert {name for [name] in postgres.sql(database_url, guarded)} == set(Base.metadata.tables)


async def test_a_connection_keeps_no_account_after_its_transaction(database_url):
    async with two_owners(database_url) as (database, *_):
        async with database.reading(EVERYONE) as tx:
            assert await tx.sql.count(Mailbox) == 2
        async with database.engine.connect() as connection:
            assert await connection.scalar(text("SELECT count(*) FROM mailboxes")) == 0


async def test_a_role_that_cannot_be_bound_is_announced(caplog):
    with postgres.role("BYPASSRLS") as owner, postgres.empty_database(owner) as url:
        with pytest.raises(UserError, match="Row-level security is OFF"):
            await check_confinement(settings_for(url))
        assert "Row-level security is OFF" in caplog.text


async def test_the_documented_backup_restores_every_row_and_policy(database_url, tmp_path):
    async def run(*command):
        env = {"PATH": os.environ["PATH"], "PGOPTIONS": "-c inboxcue.account=0"}
        assert await (await asyncio.create_subprocess_exec(*command, env=env)).wait() == 0

    async with two_owners(database_url) as (_, mine, _):
        dump = tmp_path / "inboxcue.dump"
        await run("pg_dump", "--enable-row-security", "-Fc", "-f", dump, database_url)
    with postgres.empty_database(make_url(database_url).username) as url:
        await run("pg_restore", "--no-owner", "--no-privileges", "-1", "-d", url, dump)
        for account_id, rows in ((EVERYONE, 2), (mine, 1)):
            scope = f"SET inboxcue.account = {account_id}"
            assert postgres.sql(url, scope, "SELECT count(*) FROM mailboxes") == [(rows,)]
