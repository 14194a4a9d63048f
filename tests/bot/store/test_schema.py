import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.errors import UserError
from bot.store.database import EVERYONE, Database, parse_url
from bot.store.migrate import alembic_config, migrate, newest_revision
from bot.store.tables import Account, Base
from tests.support import postgres


@pytest.fixture
async def database(database_url):
    opened = Database(parse_url(database_url))
    await migrate(opened)
    yield opened
    await opened.close()


def differences(connection):
    options = {
        "include_name": lambda name, *_: not (name or "").startswith("procrastinate"),
        "compare_server_default": True,
    }
    return compare_metadata(MigrationContext.configure(connection, opts=options), Base.metadata)


async def test_the_migrations_make_the_tables_that_the_code_describes(database):
    async with database.reading(EVERYONE) as tx:
        assert await (await tx.sql.session.connection()).run_sync(differences) == []


def test_the_names_of_the_migrations_tell_the_newest():
    scripts = ScriptDirectory.from_config(alembic_config(None))
    assert scripts.get_heads() == [newest_revision()]


@pytest.mark.parametrize("name", sorted(Base.metadata.tables.keys() - {"accounts"}))
def test_every_row_belongs_to_an_account_and_is_erased_with_it(name):
    column = Base.metadata.tables[name].c.account_id
    [key] = column.foreign_keys
    assert (key.target_fullname, key.ondelete, column.nullable) == ("accounts.id", "CASCADE", False)


async def test_several_processes_may_migrate_at_once(tmp_path):
    async def migrate_together(url):
        databases = [Database(parse_url(url)) for _ in range(3)]
        await asyncio.gather(*map(migrate, databases))
        async with databases[0].reading(EVERYONE) as tx:
            assert await tx.sql.count(Account) == 0
        for database in databases:
            await database.close()

    if postgres.SERVER_URL:
        with postgres.role() as owner, postgres.empty_database(owner) as url:
            await migrate_together(url)
    else:
        await migrate_together(f"sqlite:///{tmp_path / 'new.db'}")


async def test_a_database_from_a_newer_version_is_refused(database):
    async with database.writing(EVERYONE) as tx:
        await tx.sql.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="newer Inboxcue"):
        await migrate(database)


def test_a_flush_writes_a_new_item_before_the_rows_that_refer_to_it():
    """With no relationships to go by, SQLAlchemy takes the tables in the order of these names."""
    names = {
        mapper.local_table: f"{mapper.class_.__module__}.{mapper.class_.__name__}"
        for mapper in Base.registry.mappers
    }
    items = Base.metadata.tables["items"]
    referring = [t for t in names if any(key.references(items) for key in t.foreign_keys)]
    assert min(names[table] for table in referring) > names[items]
