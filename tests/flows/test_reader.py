"""The reader in the running bot, and the bot without it."""

from datetime import timedelta

import pytest

from bot.reader import downloaded
from bot.workflows.sync.missing_reader import MESSAGES_AT_ONCE
from tests.support.world import BOSS, CLIENT, COLLEAGUE, OWNER, SISTER
from triage.reader.reader import Reader

TOLD_CALMLY = "Ines, water has been coming through the ceiling for an hour, onto the fuse box."


def alerts(world):
    posts = (call for call in world.slack.calls if call.method == "chat.postMessage")
    return [call.arguments["text"] for call in posts if "Urgent ·" in call.arguments["text"]]


@pytest.mark.parametrize("when", ["first connection", "catch-up", "live"])
async def test_an_emergency_without_a_keyword_sounds_once(world, when):
    if when != "first connection":
        await world.start()
        await world.restart(hours=3 * (when == "catch-up"))
    to = f"{OWNER}, {BOSS}"
    world.receive(COLLEAGUE, "Stockroom", TOLD_CALMLY, to=to, ago=timedelta(minutes=1))
    await (world.poll() if world.owner.messages else world.start())
    await world.restart(minutes=1)
    await world.poll()

    [alert] = alerts(world)
    assert alert.startswith("Urgent · Sana Okafor: Stockroom")


async def test_private_mail_is_read_though_no_model_sees_it(world, model):
    await world.start()
    world.receive(SISTER, "Dad", "Dad's speech went slurred at lunch and he can't lift his arm.")
    await world.poll()

    assert alerts(world) == ["Urgent · Pia Marlow: Dad"]
    assert not model.requests


def told(world, words):
    return [one.text for one in world.owner.messages if words in one.text]


async def test_the_owner_is_told_once_and_stored_mail_is_read_when_it_is_back(world, tmp_path):
    folder = tmp_path / "encoder"
    world.settings["inboxcue_reader"] = str(folder)
    await world.start()
    world.receive(COLLEAGUE, "Stockroom", TOLD_CALMLY)
    world.receive(CLIENT, "URGENT: proofs", "Could you call me?")
    await world.restart(minutes=1)
    await world.poll()
    [notice] = told(world, "keywords alone")
    assert "INBOXCUE_READER" in notice
    assert alerts(world) == ["Urgent · Wren Adeyemi: URGENT: proofs"]

    folder.symlink_to(downloaded())
    await world.services.reader.load_aside()
    await world.advance(minutes=30)
    assert len(told(world, "I have my reader now")) == 1
    assert alerts(world)[1:] == ["Urgent · Sana Okafor: Stockroom"]


async def test_no_rule_archives_what_the_missing_reader_has_yet_to_read(world, tmp_path):
    folder = tmp_path / "encoder"
    world.settings["inboxcue_reader"] = str(folder)
    world.profile["auto_archive"] = ["newsletters"]
    await world.start()
    notice = world.receive(
        "Hostwell <billing@hostwell.example>",
        "Your hosting",
        "We could not charge your card. Your site goes offline unless you give us another.",
        List_Unsubscribe="<https://hostwell.example/leave>",
        Precedence="bulk",
    )
    await world.poll()

    folder.symlink_to(downloaded())
    await world.services.reader.load_aside()
    await world.advance(minutes=30)
    assert "INBOX" in world.labels(notice)
    assert world.labels(notice) & {"Triage/Routine", "Triage/Important"}


async def test_turning_it_on_reads_all_that_is_open_and_reopens_nothing(world):
    world.settings["inboxcue_reader"] = "off"
    await world.start()
    dealt_with = world.receive(COLLEAGUE, "Cellar", TOLD_CALMLY)
    await world.poll()
    world.mailbox.relabel(dealt_with.thread_id, remove=["INBOX"])
    world.receive(COLLEAGUE, "Stockroom", TOLD_CALMLY)
    await world.poll()
    for number in range(2 * MESSAGES_AT_ONCE):
        world.receive(COLLEAGUE, f"Minutes {number}", "They are in the usual folder.")
    await world.poll()
    assert not alerts(world)

    del world.settings["inboxcue_reader"]
    await world.restart(minutes=1)
    await world.poll()
    assert alerts(world) == ["Urgent · Sana Okafor: Stockroom"]
    assert not told(world, "my reader")


async def test_a_fault_in_the_reader_loses_no_mail(world, monkeypatch):
    await world.start()
    monkeypatch.setattr(Reader, "read", lambda *_: 1 / 0)
    world.receive()
    await world.poll()

    assert await world.approve(world.latest)
    assert all("the reader failed" in error for error in world.errors)
    world.errors.clear()
