"""Every emergency makes a sound, and so does trouble of our own. Only a new message does."""

from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.demo.google import Fault
from bot.domain.jobs import Job
from bot.jobs import WORK
from tests.support.world import BOSS, CLIENT, COLLEAGUE, EMERGENCY, SISTER

AT_HOME = "Mum has collapsed and is in an ambulance. Call me now."


def notifications(world):
    return [
        call.arguments["text"] for call in world.slack.calls if call.method == "chat.postMessage"
    ]


async def test_an_emergency_at_the_bottom_of_a_backlog_sounds(world):
    world.google.enforce_quota = True
    await world.start()
    await world.restart(hours=2, minutes=1)
    world.receive(CLIENT, "Site down", EMERGENCY, ago=timedelta(minutes=100))
    for number in range(90):
        world.receive_notification(number, ago=timedelta(minutes=95 - number))
    await world.advance(minutes=4)

    _, catch_up, alert = notifications(world)
    assert catch_up.startswith("Still reading your mail")
    assert alert == "Urgent · Wren Adeyemi: Site down"


async def test_a_catch_up_that_stands_in_for_alerts_leads_with_the_family(world):
    await world.start()
    await world.restart(hours=3)
    world.receive(SISTER, "Mum", AT_HOME, ago=timedelta(hours=2))
    for number in range(7):
        world.receive(subject=f"Outage {number}", text=EMERGENCY)
    await world.advance(minutes=2)

    [catch_up] = notifications(world)[1:]
    assert catch_up.startswith("Urgent · Pia Marlow: Mum (and 7 more). 8 need you")


async def test_only_repeats_of_one_alarm_join(world):
    await world.start()
    for number in range(6):
        world.receive(subject=f"Outage {number}", text=EMERGENCY)
    await world.poll()
    world.receive(subject="Outage 6", text=EMERGENCY)
    world.receive(SISTER, "Mum", AT_HOME)
    world.receive(BOSS, "Warehouse", "Ines, the warehouse is on fire. Come right now!")
    await world.poll()

    assert sorted(notifications(world)[1:]) == [
        "Urgent · Pia Marlow: Mum",
        "Urgent · Tobias Renn: Outage 0 (and 5 more)",
        "Urgent · Tobias Renn: Warehouse",
    ]


async def test_another_alarm_of_the_same_machine_sounds(world):
    await world.start()
    monitor, text = "Monitor <alerts@quarry.example>", "Alarm triggered. You are being paged."
    for subject in ("Database down (1)", "Database down (2)", "Payments down"):
        world.receive(monitor, subject, text, Auto_Submitted="auto-generated")
        await world.poll()

    assert notifications(world)[1:] == [
        "Urgent · Monitor: Database down (1)",
        "Urgent · Monitor: Payments down",
    ]


async def test_a_repeat_sounds_when_the_first_alert_was_deleted(world):
    await world.start()
    world.receive(subject="Outage 1", text=EMERGENCY)
    await world.poll()
    world.owner.messages.pop()
    world.receive(subject="Outage 2", text=EMERGENCY)
    await world.poll()

    assert "Outage 2" in world.latest.text
    assert len(notifications(world)) == 3
    assert [call.error for call in world.slack.violations] == ["message_not_found"]
    world.slack.violations.clear()


async def test_each_emergency_of_a_thread_sounds_and_a_remark_does_not(world):
    await world.start()
    mail = world.receive(CLIENT, "Site down", EMERGENCY, Cc=COLLEAGUE)
    await world.advance(minutes=3)
    world.receive(COLLEAGUE, text="Oh dear.", after=mail, Cc=CLIENT)
    await world.advance(minutes=3)
    assert len(notifications(world)) == 2

    world.receive(COLLEAGUE, text="Ines, the server room is on fire. Come right now!", after=mail)
    await world.poll()
    assert notifications(world)[2:] == ["Urgent · Sana Okafor: Re: Site down"]


async def test_an_emergency_sounds_in_a_thread_that_was_muted_before_it(world):
    mail = world.receive()
    await world.details(await world.start(), "Mute thread")
    mail = world.receive(text=EMERGENCY, after=mail)
    await world.advance(minutes=3)
    assert world.latest.fallback.startswith("Urgent")

    await world.details(world.latest, "Mute thread")
    world.receive(text=EMERGENCY, after=mail)
    await world.advance(minutes=3)
    assert len(notifications(world)) == 2


@pytest.mark.parametrize(
    ("sender", "words", "profile", "alerts"),
    [
        (BOSS, "Ines, can you talk at 11?", {}, 1),
        (COLLEAGUE, "Ines, can you talk at 11?", {}, 1),
        (COLLEAGUE, "Ines, can you send me the rota by Friday?", {}, 0),
        (CLIENT, "Ines, which paper would you suggest?", {}, 1),
        (SISTER, "Ines, could you bring the ladder?", {}, 1),
        (BOSS, "The rota is on the wall. No reply needed.", {}, 0),
        (CLIENT, "Ines, which paper would you suggest?", {"alert_on": "urgent, due"}, 0),
        (CLIENT, "Ines, which paper would you suggest?", {"quiet_hours": "09:00-12:00"}, 0),
        (COLLEAGUE, "Ines, can you talk at 11?", {"alert_on": []}, 0),
        (COLLEAGUE, "Ines, please send the rota by tomorrow.", {"alert_on": ["Important"]}, 1),
        (BOSS, EMERGENCY, {"alert_on": []}, 1),
    ],
)
async def test_what_cannot_wait_for_the_digest_alerts_once(world, sender, words, profile, alerts):
    world.profile |= profile
    await world.start()
    world.receive(sender, "Quick one", words)
    await world.advance(minutes=2)
    await world.command("vip add kit@press.example")

    assert len(notifications(world)) == 1 + alerts


async def test_polling_goes_on_when_the_clock_is_set_back(world):
    await world.start()
    world.clock.now += timedelta(hours=2)
    world.receive_notification(ago=timedelta(hours=2))
    await world.poll()
    world.clock.now -= timedelta(hours=2)
    world.receive(CLIENT, "Site down", EMERGENCY)
    await world.poll()

    assert sum("minutes fast" in text for text in notifications(world)) == 1
    assert "Urgent · Wren Adeyemi: Site down" in notifications(world)


async def test_an_approval_keeps_its_undo_window_when_the_clock_is_set_back(world):
    world.clock.now += timedelta(hours=2)
    world.receive()
    await world.click(await world.start(), "Approve")
    world.clock.now -= timedelta(hours=2)
    await world.advance(seconds=9)
    assert not world.sent

    await world.advance(seconds=2)
    assert len(world.sent) == 1


@pytest.mark.parametrize("job", list(Job))
async def test_any_job_that_keeps_failing_is_announced_once_and_so_is_its_end(
    world, monkeypatch, job
):
    await world.start()
    with monkeypatch.context() as broken:
        broken.setitem(WORK, job, None)
        async with world.services.database.writing(world.account_id) as tx:
            tx.wake(job, 1)
        await world.advance(minutes=3)
        assert len(notifications(world)) == 1
        await world.advance(minutes=5)
    await world.advance(minutes=1)

    assert [text[0] for text in notifications(world)[1:]] == ["⚠", "✅"]
    world.errors.clear()


async def test_a_damaged_post_is_announced_and_holds_no_alert_back(world):
    world.receive()
    digest = await world.start()
    await world.owner.click(digest, "Skip")
    async with world.services.database.writing(world.account_id) as tx:
        await tx.sql.execute(text("UPDATE posts SET addresses = 'damaged', draw_at = created_at"))
    world.receive(CLIENT, "Site down", EMERGENCY)
    await world.advance(minutes=7)

    assert "Urgent · Wren Adeyemi: Site down" in notifications(world)
    assert "may not be able to show you" in world.latest.text
    world.errors.clear()


async def test_an_overdue_ask_does_not_hide_one_that_is_due_now(world):
    rota = "Ines, can you send me the rota by today?"
    first = world.receive(COLLEAGUE, "Rota", rota, ago=timedelta(hours=26))
    await world.start()
    world.receive(COLLEAGUE, text="Ines, can you talk at 11?", after=first)
    await world.advance(minutes=3)

    assert len(notifications(world)) == 2


async def test_new_mail_does_not_wait_for_a_check_of_the_inbox_that_fails(world):
    world.settings["inboxcue_poll_seconds"] = 300
    await world.start()
    world.google.faults.choose = lambda call: (
        Fault.ERROR_BEFORE if call.method == "messages.list" else None
    )
    await world.advance(minutes=70)
    world.receive(CLIENT, "Site down", EMERGENCY)
    await world.advance(minutes=6)

    assert notifications(world)[1:] == ["Urgent · Wren Adeyemi: Site down"]


@pytest.mark.parametrize(("hours", "sounds"), [(1, False), (96, True)])
async def test_muting_an_emergency_does_not_mute_the_next_one(world, hours, sounds):
    world.settings["inboxcue_poll_seconds"] = 3600
    mail = world.receive(BOSS, "Trouble", EMERGENCY)
    await world.details(await world.start(), "Mute thread")
    await world.advance(hours=hours)
    world.receive(BOSS, text=EMERGENCY, after=mail)
    await world.poll()

    assert any(text.startswith("Urgent") for text in notifications(world)[1:]) == sounds


async def test_an_emergency_in_a_snoozed_thread_is_called_urgent(world):
    mail = world.receive(COLLEAGUE)
    await world.details(await world.start(), "Tomorrow")
    world.receive(COLLEAGUE, text=EMERGENCY, after=mail)
    await world.poll()

    assert notifications(world)[-1].startswith("Urgent")
