"""The operator's commands, on a database that the real bot filled."""

import asyncio
import json
import os
from contextlib import contextmanager

import pytest
from cryptography.fernet import Fernet
from sqlalchemy import select

from bot.app import running
from bot.cli import audit, commands
from bot.config import Settings
from bot.errors import UserError
from bot.store.database import EVERYONE
from bot.store.leader import leader_lock
from bot.store.tables import Base, Mailbox
from bot.workflows.accounts.mailboxes import disconnect
from tests.support import postgres
from tests.support.world import BOSS, CLIENT, open_world, settings_from


@pytest.fixture
def cli(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    async def invoke(command, settings, *arguments, **options):
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name.upper(), value)
            await asyncio.to_thread(command, *arguments, **options)
        return capsys.readouterr().out

    return invoke


@pytest.fixture
async def laptop(tmp_path):
    """One owner on SQLite, with the key in a file."""
    async with open_world(f"sqlite:///{tmp_path / 'laptop.db'}") as world:
        del world.settings["inboxcue_secret_key"]
        world.receive(BOSS, "Layouts")
        world.receive(CLIENT, "Proofs")
        world.first_digest = await world.start()
        yield world


@contextmanager
def new_database():
    with postgres.role() as owner, postgres.empty_database(owner) as url:
        yield url


async def everything(world):
    found = {}
    async with world.services.database.reading(EVERYONE) as tx:
        for name, table in Base.metadata.tables.items():
            query = select(*(c for c in table.c if c.name != "sealed_token")).order_by(table.c.id)
            found[name] = (await tx.sql.session.execute(query)).all()
    return found


@pytest.mark.postgres
@pytest.mark.parametrize("own_key", [True, False])
async def test_an_installation_moves_whole_and_carries_on(laptop, cli, tmp_path, own_key):
    gone = laptop.google.add_mailbox("gone@quarry.example")
    await laptop.connect(laptop.owner, gone)
    await disconnect(laptop.services, laptop.account_id, mailbox_id=2)
    await laptop.click(laptop.first_digest, "Approve", near="Layouts")
    before = await everything(laptop)
    await laptop.stop()
    if not own_key:
        laptop.settings["inboxcue_secret_key"] = Fernet.generate_key().decode()

    with new_database() as url:
        said = await cli(commands.move_to_postgres, laptop.settings, url)
        key = (tmp_path / "laptop.key").read_text()
        assert ("laptop.key" in said) is own_key
        assert key not in said
        with pytest.raises(UserError, match="in use already"):
            await cli(commands.move_to_postgres, laptop.settings, url)

        laptop.settings = {"inboxcue_secret_key": key} | laptop.settings | {"database_url": url}
        await laptop.boot()
        after = await everything(laptop)
        # Starting makes a job due.
        assert len(after.pop("wakeups")) == len(before.pop("wakeups"))
        assert after == before
        await laptop.click(laptop.first_digest, "Approve", near="Proofs")
        laptop.receive(BOSS, "Paper")
        await laptop.connect(laptop.owner, laptop.google.add_mailbox("new@quarry.example"))
        await laptop.poll()
        assert sorted(m.parsed["Subject"] for m in laptop.sent) == ["Re: Layouts", "Re: Proofs"]
        assert [mailbox.id for mailbox in await laptop.rows(Mailbox)] == [1, 3]
        await laptop.stop()


@pytest.mark.postgres
async def test_a_running_bot_or_a_lost_key_moves_nothing(laptop, cli, tmp_path):
    await laptop.stop()
    services = laptop.google.environment() | laptop.slack.environment()
    with new_database() as url:
        async with running(settings_from(services, **laptop.settings), clock=laptop.clock):
            with pytest.raises(UserError, match="Stop it first"):
                await cli(commands.move_to_postgres, laptop.settings, url)
        (tmp_path / "laptop.key").write_bytes(Fernet.generate_key())
        with pytest.raises(UserError, match="another key"):
            await cli(commands.move_to_postgres, laptop.settings, url)
        assert postgres.sql(postgres.as_superuser(url), "SELECT * FROM accounts") == []


async def test_after_rotation_the_old_key_can_go(world, cli):
    await world.start()
    old, new = world.settings["inboxcue_secret_key"], Fernet.generate_key().decode()
    with pytest.raises(UserError, match="NEW,OLD"):
        await cli(commands.rotate_key, world.settings | {"inboxcue_secret_key": new})
    await cli(commands.rotate_key, world.settings | {"inboxcue_secret_key": f"{new}, {old}"})

    world.settings["inboxcue_secret_key"] = new
    await world.restart()
    mail = world.receive()
    await world.poll()
    assert any(name.startswith("Triage/") for name in world.labels(mail))


async def test_a_key_file_is_replaced_but_not_under_a_running_bot(laptop, cli, tmp_path):
    path = tmp_path / "laptop.key"
    old = path.read_text()
    with leader_lock(tmp_path / "laptop.db"), pytest.raises(UserError, match="Stop it first"):
        await cli(commands.rotate_key, laptop.settings)
    await cli(commands.rotate_key, laptop.settings)

    assert old not in path.read_text()
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600
    [mailbox] = await laptop.rows(Mailbox)
    opened = Fernet(path.read_text()).decrypt(mailbox.sealed_token)
    assert opened.decode() == laptop.mailbox.refresh_token


async def test_the_audit_log_is_exported_without_mail(world, cli, monkeypatch):
    monkeypatch.setattr(audit, "ROWS_AT_ONCE", 2)
    mail = world.receive()
    await world.click(await world.start(), "Approve")
    await world.connect(world.stranger, world.google.add_mailbox("sana@quarry.example"))
    await world.advance(seconds=15)

    text = await cli(commands.audit, world.settings)
    lines = [json.loads(line) for line in text.splitlines()]
    story = [line["action"] for line in lines if line["thread_id"] == mail.thread_id]
    assert [step for step in story if step in ("approve", "claim", "sent")] == [
        "approve",
        "claim",
        "sent",
    ]
    assert "layouts" not in text.lower()
    assert "@" not in text
    hers = (await cli(commands.audit, world.settings, user="u0sana")).splitlines()
    assert {json.loads(line)["slack_user_id"] for line in hers} == {"U0SANA"}
    assert await cli(commands.audit, world.settings, days=1) == ""


async def test_mail_that_is_handed_over_no_longer_reaches_the_old_dm(world, cli):
    world.receive(BOSS, "Layouts")
    old_digest = await world.start()
    await cli(commands.hand_over, world.settings, world.owner.id, world.stranger.id)
    await world.click(old_digest, "Approve")
    world.receive(CLIENT, "Proofs")
    await world.command(user=world.stranger)
    await world.advance(seconds=15)

    assert "Proofs" in world.stranger.messages[-1].text
    assert world.owner.messages == [old_digest]
    assert not world.sent


async def test_the_new_owner_gets_a_digest_however_late_the_bot_starts(world, cli):
    world.receive(BOSS, "Layouts")
    await world.start()
    await world.command("pause")
    await world.restart(minutes=10)
    await cli(commands.hand_over, world.settings, world.owner.id, world.stranger.id)
    await world.restart(minutes=10)
    await world.settle()

    [digest] = world.stranger.messages
    assert "Layouts" in digest.text
    assert "⚠️" not in digest.text


@pytest.mark.parametrize("command", [commands.audit, commands.rotate_key])
async def test_a_mistyped_path_makes_no_empty_database(cli, tmp_path, command):
    with pytest.raises(UserError, match="no database"):
        await cli(command, {"database_url": "sqlite:///typo.db"})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("host", ["DYNO", "INBOXCUE_IN_CONTAINER"])
async def test_sqlite_is_refused_where_the_disk_is_wiped(cli, host):
    with pytest.raises(UserError, match=r"wipes its disk.*PostgreSQL"):
        await cli(
            commands.run, {"database_url": "sqlite:////no-such-folder/inboxcue.db", host: "1"}
        )
