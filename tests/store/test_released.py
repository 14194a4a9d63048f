import sqlite3
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine, text

from bot.domain.jobs import Job, Ticket
from bot.domain.mail import Purpose
from bot.jobs import perform
from bot.store.database import Database, parse_url
from bot.store.migrate import alembic_config
from bot.store.tables import Base, ItemRow, Mail, Mailbox, Send
from tests.store.release import APPROVED_TEXT, KEY, RELEASED
from tests.support import postgres
from tests.support.world import open_world


async def copy_to_postgres(file, url):
    """With the schema that the file's release had."""
    source, target = create_engine(f"sqlite:///{file}"), Database(parse_url(url))
    tables = MetaData()
    tables.reflect(source)
    with source.connect() as old:
        revision = old.scalar(text("SELECT version_num FROM alembic_version"))
        async with target.altering() as new:
            await new.run_sync(lambda sync: command.upgrade(alembic_config(sync), revision))
            for table in tables.sorted_tables:
                rows = old.execute(table.select()).mappings().all()
                if rows and "id" in table.c:
                    await new.execute(table.insert(), rows)
                    sequence = f"pg_get_serial_sequence('{table.name}', 'id')"
                    await new.execute(text(f"SELECT setval({sequence}, 1000)"))
    source.dispose()
    await target.close()


@pytest.fixture
def restore(tmp_path):
    """Gives a dump's database, with its number of rows in each table, on the server under test."""
    file = tmp_path / "inboxcue.db"

    async def restored(dump, url):
        with closing(sqlite3.connect(file)) as database:
            database.executescript(dump.read_text("utf-8"))
            database.executescript("UPDATE sqlite_sequence SET seq = 1000")
            names = [name for (name,) in database.execute("SELECT tbl_name FROM sqlite_schema")]
            stored = {t: database.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in names}
        if url:
            await copy_to_postgres(file, url)
        return url or f"sqlite:///{file}", stored

    if postgres.SERVER_URL:
        with postgres.role() as owner, postgres.empty_database(owner) as url:
            yield lambda dump: restored(dump, url)
    else:
        yield lambda dump: restored(dump, None)


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*.sql")), ids=lambda dump: dump.stem)
async def test_what_a_release_stored_opens_whole(dump, restore):
    url, stored = await restore(dump)
    async with open_world(url) as world:
        world.settings["inboxcue_secret_key"] = KEY
        await world.boot()
        for mapper in Base.registry.mappers:
            assert len(await world.rows(mapper.class_)) == stored.get(mapper.local_table.name, 0)
        [mailbox], [send] = await world.rows(Mailbox), await world.rows(Send)
        assert world.services.vault.open(mailbox.sealed_token).startswith("1//")
        assert (send.outgoing.text, send.outgoing.envelope.to[0].email) == (
            APPROVED_TEXT,
            "tobias@quarry.example",
        )
        assert not await world.rows(Mail, Mail.purpose == Purpose.LOOK_BACK)

        await world.owner.command("status")
        assert "1 waiting on others · 1 snoozed" in world.owner.ephemeral[-1].text


async def test_a_reply_that_0_1_0_addressed_from_an_aside_is_put_right(restore):
    url, _ = await restore(RELEASED / "aside" / "0.1.0.sql")
    async with open_world(url) as world:
        world.settings["inboxcue_secret_key"] = KEY
        await world.boot()
        [before] = await world.rows(ItemRow)
        assert before.reply.envelope.recipients == ("sana@quarry.example",)
        await perform(world.services, Ticket(Job.UPKEEP, before.account_id, before.account_id))

        asked, aside = await world.rows(ItemRow)
        assert asked.reply.envelope.recipients == ("wren@lanternworks.example",)
        assert asked.revision > before.revision
        assert (aside.gist.correspondent.name, aside.id) == ("Sana Okafor", 1001)
