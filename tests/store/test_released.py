import sqlite3
from contextlib import closing

import pytest

from bot.store.tables import Base, Mailbox, Send
from tests.store.release import APPROVED_TEXT, KEY, RELEASED
from tests.support.world import open_world


@pytest.mark.sqlite
@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*.sql")), ids=lambda dump: dump.stem)
async def test_what_a_release_stored_opens_whole(dump, tmp_path):
    file = tmp_path / "inboxcue.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(dump.read_text("utf-8"))
        tables = [name for (name,) in database.execute("SELECT tbl_name FROM sqlite_schema")]
        stored = {t: database.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in tables}

    async with open_world(f"sqlite:///{file}") as world:
        world.settings["inboxcue_secret_key"] = KEY
        await world.boot()
        for mapper in Base.registry.mappers:
            assert len(await world.rows(mapper.class_)) == stored.get(mapper.local_table.name, 0)
        [mailbox], [send] = await world.rows(Mailbox), await world.rows(Send)
        assert world.services.vault.open(mailbox.sealed_token).startswith("1//")
        assert (send.text, send.envelope.to[0].email) == (APPROVED_TEXT, "tobias@quarry.example")

        await world.owner.command("status")
        assert "1 waiting on others · 1 snoozed" in world.owner.ephemeral[-1].text
