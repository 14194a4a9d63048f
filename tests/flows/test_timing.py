"""Interruptions, follow-ups, and what happens overnight."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.store.tables import Base, Mailbox
from bot.workflows.requests import poll_now
from bot.workflows.upkeep.watchdog import CHECKS_BEFORE_TELLING, Watchdog
from tests.support.world import BOSS, CLIENT, COLLEAGUE, EMERGENCY, SISTER, address_of, body_of


@pytest.fixture(autouse=True)
def slow_polls(world):
    world.settings["inboxcue_poll_seconds"] = 3600


async def read_now(world):
    """Polls without asking for a digest."""
    async with world.services.database.writing(world.account_id) as tx:
        poll_now(tx, (await world.services.owner(tx)).mailboxes)
    await world.advance(seconds=2)


async def test_digests_come_on_time_and_an_empty_one_is_not_posted(world):
    await world.start()
    world.receive_notification()
    await world.advance(hours=5, minutes=59)
    assert len(world.owner.messages) == 1

    await world.advance(minutes=1)
    assert "1 new" in world.latest.text
    await world.advance(days=1)
    assert len(world.owner.messages) == 2


async def test_a_burst_of_alerts_is_one_message_until_the_owner_acts(world):
    await world.start()
    for number in range(3):
        world.receive(subject=f"Outage {number}", text=EMERGENCY)
        await read_now(world)
    [_, burst] = world.owner.messages
    assert burst.buttons.count("Skip") == 3

    await world.click(burst, "Skip")
    world.receive(subject="Outage 3", text=EMERGENCY)
    await read_now(world)
    assert world.latest is not burst


async def test_only_vips_and_family_pass_quiet_hours(world):
    world.profile["quiet_hours"] = "09:00-12:00"
    await world.start()
    world.receive(COLLEAGUE, "From a colleague", EMERGENCY)
    world.receive(BOSS, "From the boss", EMERGENCY)
    world.receive(SISTER, "From home", "Mum has collapsed and is in an ambulance. Call me now.")
    await read_now(world)
    subjects = {alert.fallback.partition(": ")[2] for alert in world.owner.messages[1:]}
    assert subjects == {"From the boss", "From home"}

    await world.advance(hours=2)
    assert "From a colleague" in world.latest.text


async def test_an_answer_that_is_owed_for_a_day_is_brought_up_once(world):
    world.receive()
    await world.start()
    await world.advance(days=3)

    [_, reminder] = world.owner.messages
    assert "1 from earlier" in reminder.text


async def test_one_nudge_is_offered_after_a_working_day_and_then_no_more(world):
    world.clock.now = datetime(2026, 3, 6, 20, 0, tzinfo=UTC)  # Friday afternoon
    await world.start()
    question = world.write_in_gmail(CLIENT, "Proofs", "Wren, could you confirm the proofs?")
    await world.advance(days=2, hours=20)
    assert len(world.owner.messages) == 1

    await world.advance(hours=8)
    assert "No answer yet" in world.latest.text
    await world.click(world.latest, "Approve")
    await world.advance(days=5)
    [nudge] = world.sent
    assert (nudge.thread_id, address_of(CLIENT) in nudge.parsed["To"]) == (question.thread_id, True)
    assert "Wren" in body_of(nudge)
    assert len(world.owner.messages) == 2


async def test_a_nudge_is_withdrawn_when_the_answer_comes(world):
    question = world.write_in_gmail(
        CLIENT, "Proofs", "Wren, could you confirm the proofs?", ago=timedelta(hours=25)
    )
    digest = await world.start()
    offered = digest.snapshot()
    assert "No answer yet" in digest.text

    world.receive(CLIENT, text="Confirmed, thanks!", after=question)
    await read_now(world)
    await world.click(offered, "Approve")
    await world.advance(minutes=1)
    assert "No answer yet" not in digest.text
    assert not world.sent


async def test_no_nudge_follows_a_boundary(world):
    ask = world.write_in_gmail(CLIENT, "Again?", "Would you reconsider?", ago=timedelta(hours=60))
    no = world.receive(CLIENT, text="Please stop emailing me.", after=ask, ago=timedelta(hours=50))
    world.write_in_gmail(CLIENT, text="May I ask why?", after=no, ago=timedelta(hours=40))
    await world.start()
    await world.advance(days=2)

    assert not any("Approve" in message.buttons for message in world.owner.messages)


async def test_the_self_audit_reports_a_miss_in_the_morning_and_learns(world):
    await world.start()
    pitch = (
        "We help agencies like yours book more demos. Open to a quick call? Reply no to opt out."
    )
    mail = world.receive("Rex <rex@growthpilot.example>", "Grow your studio", pitch)
    await read_now(world)
    assert (await world.item(mail)).category in ("low", "archive")
    world.write_in_gmail("rex@growthpilot.example", text="Tell me more.", after=mail)
    await world.advance(hours=22)
    assert not any("too low" in message.text for message in world.owner.messages)

    await world.advance(days=2)
    [report] = [message for message in world.owner.messages if "too low" in message.text]
    assert "Grow your studio" in report.text
    assert any((await world.rows(Mailbox))[0].tuning.shifts.values())


async def test_silence_while_paused_teaches_nothing(world):
    await world.start()
    await world.command("pause")
    world.receive(COLLEAGUE)
    await world.advance(days=5)

    [mailbox] = await world.rows(Mailbox)
    assert (mailbox.tuning.received, mailbox.tuning.shifts) == (0, {})


async def everything_stored(world):
    async with world.services.database.reading(world.account_id) as tx:
        connection = await tx.sql.session.connection()
        tables = Base.metadata.tables
        return str([(await connection.exec_driver_sql(f"SELECT * FROM {t}")).all() for t in tables])


async def test_an_expired_thread_is_found_by_its_sender_alone(world):
    world.receive_notification()
    await world.start()
    await world.restart(days=31)
    await world.advance(minutes=2)

    assert "No stored thread" in await world.command("why expired")
    await world.command("why pictor")
    assert "(text expired)" in world.latest.text


async def test_mail_text_expires_after_thirty_days_unless_its_item_is_open(world):
    world.receive(BOSS, "Quokka", "Ines, can you approve the quokka poster?")
    world.receive(CLIENT, "Wombat", "Ines, can you approve the wombat poster?")
    world.receive("Pictor <notifications@pictor.example>", "Numbat", "A numbat was tagged.")
    digest = await world.start()
    await world.click(digest, "Edit", near="Quokka")
    await world.submit({"Reply": "The quokka is fine."})
    await world.advance(minutes=1)
    await world.restart(days=28)
    await world.advance(minutes=1)
    stored = await everything_stored(world)
    assert "quokka" in stored
    assert "numbat" in stored

    await world.restart(days=4)
    await world.advance(minutes=1)
    stored = (await everything_stored(world)).lower()
    assert ("quokka" in stored, "numbat" in stored, "wombat" in stored) == (False, False, True)


async def test_an_outage_of_our_own_is_told_once_and_so_is_its_end(world):
    await world.start()
    watchdog = Watchdog(world.services)
    await watchdog.check()
    world.clock.now += timedelta(minutes=90)  # No job runs, as when nothing can be written.
    for _ in range(CHECKS_BEFORE_TELLING - 1):
        await watchdog.check()
    assert len(world.owner.messages) == 1

    for _ in range(3):
        await watchdog.check()
    await world.settle()
    await watchdog.check()
    await watchdog.check()
    stuck, recovered = (message.text for message in world.owner.messages[1:])
    assert "not been able to read your mail" in stuck
    assert "I am working again" in recovered
