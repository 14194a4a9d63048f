"""Everything in the inbox is counted in a digest."""

from datetime import timedelta

import pytest

from bot.workflows.assess.pairing import Pairing
from bot.workflows.sync import changes
from tests.support.world import ALIAS, BOSS, CLIENT, EMERGENCY, OWNER, address_of, recipients_of

AWAY = {"Auto_Submitted": "auto-replied", "Precedence": "bulk"}


@pytest.fixture(autouse=True)
def slow_polls(world):
    world.settings["inboxcue_poll_seconds"] = 600


@pytest.mark.parametrize("when", ["before the first connection", "while the bot is off", "live"])
async def test_the_owners_vacation_responder_answers_nothing(world, when):
    if when != "before the first connection":
        await world.start()
    if when == "while the bot is off":
        await world.restart(hours=3)
    outage = world.receive(CLIENT, "Site down", EMERGENCY, ago=timedelta(minutes=2))
    world.write_in_gmail(CLIENT, text="I am away until Monday.", after=outage, **AWAY)
    await (world.poll() if world.owner.messages else world.start())

    assert "Urgent · Wren Adeyemi: Site down" in world.latest.fallback
    assert recipients_of(await world.approve(world.latest)) == [address_of(CLIENT)]


@pytest.mark.parametrize("labels", [("INBOX",), ("INBOX", "SENT")])
@pytest.mark.parametrize(
    ("sender", "options"),
    [
        (f"Website <{ALIAS}>", {"Reply_To": "kit@press.example"}),
        (f"Sana Okafor <{ALIAS}>", {}),
        (f"Sana Okafor <{ALIAS}>", {"to": CLIENT, "Cc": ALIAS, "text": "Wren, it is posted."}),
        (OWNER, {"text": "Buy stamps."}),
    ],
    ids=["web form", "shared alias", "shared alias to a client", "note to self"],
)
async def test_mail_from_the_owners_own_address_is_counted_and_labelled(
    world, labels, sender, options
):
    await world.start()
    mail = world.receive(sender, "Enquiry", labels=labels, **options)
    digest = await world.digest()

    assert "1 new" in digest.text
    assert any(name.startswith("Triage/") for name in world.labels(mail))
    if "Reply_To" in options:
        assert recipients_of(await world.answer(digest, "Gladly.")) == ["kit@press.example"]
    assert "0 new" in (await world.digest()).text


@pytest.mark.parametrize("before", ["nothing", "Skip", "Approve"])
@pytest.mark.parametrize("is_seen_away", [True, False])
async def test_mail_that_returns_from_gmails_snooze_is_announced(world, before, is_seen_away):
    world.google.faults.repeat_history = True
    mail = world.receive()
    digest = await world.start()
    if before != "nothing":
        await world.click(digest, before)
    await world.advance(seconds=11)
    world.mailbox.relabel(mail.thread_id, remove=["INBOX"])
    if is_seen_away:
        await world.poll()
    world.mailbox.relabel(mail.thread_id, add=["INBOX"])
    await world.advance(hours=6)

    assert world.latest is not digest
    assert world.latest.fallback.startswith("1 needs you. 1 new")
    assert "0 new" in (await world.digest()).text


async def test_mail_that_undo_puts_back_is_not_new_again(world):
    mail = world.receive(
        "Pictor <notifications@pictor.example>",
        "New likes",
        "Someone liked your photo.",
        labels=("INBOX", "CATEGORY_SOCIAL"),
    )
    digest = await world.start()
    await world.click(digest, "Archive 1")
    assert "INBOX" not in world.labels(mail)
    await world.click(digest, "Undo")
    assert "INBOX" in world.labels(mail)

    assert "0 new" in (await world.digest()).text


async def test_filtered_mail_that_is_moved_to_the_inbox_is_announced(world):
    await world.start()
    mail = world.receive(labels=())
    assert "1 already handled" in (await world.digest()).text
    world.mailbox.relabel(mail.thread_id, add=["INBOX"])

    assert "1 new = 1 needs you" in (await world.digest()).text


async def test_the_check_finds_what_the_history_never_told(world, monkeypatch):
    moved = world.receive(CLIENT, "Moved", labels=())
    archived = world.receive(CLIENT, "Archived")
    first = await world.start()
    await world.advance(minutes=5)
    monkeypatch.setattr(changes, "_is_arrival", lambda change: False)
    monkeypatch.setattr(changes, "_follow", lambda changes, known: {})
    world.receive(BOSS, "Untold", EMERGENCY)
    world.mailbox.relabel(moved.thread_id, add=["INBOX"])
    world.mailbox.relabel(archived.thread_id, remove=["INBOX"])
    await world.advance(minutes=70)

    assert any("Urgent · Tobias Renn: Untold" in one.fallback for one in world.owner.messages)
    assert "Archived in Gmail" in first.text
    assert "2 new" in (await world.digest()).text


async def test_the_check_shows_what_assessment_passed_over(world, monkeypatch):
    await world.start()
    monkeypatch.setattr(Pairing, "has_changed", lambda *_: False)
    mail = world.receive()
    assert "0 new" in (await world.digest()).text

    await world.advance(minutes=70)
    digest = await world.digest()
    assert "it is in your inbox, and I could not place it" in digest.text
    assert digest.control("Open in Gmail").element["url"].endswith(mail.thread_id)
    await world.advance(hours=2)
    assert "0 new" in (await world.digest()).text


async def test_the_check_of_a_sound_inbox_is_one_listing_and_announces_nothing(world):
    world.receive()
    world.receive_notification()
    await world.click(await world.start(), "Skip")
    await world.advance(minutes=5)
    world.mailbox.calls.clear()
    await world.advance(minutes=70)

    assert [call for call in world.mailbox.calls if call != "history.list"] == ["messages.list"]
    assert "0 new" in (await world.digest()).text
