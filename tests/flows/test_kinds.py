from datetime import datetime, timedelta

import pytest

from bot.demo.google import Fault
from bot.demo.google.mailbox import GMAIL_SCOPES
from bot.store.tables import Item
from tests.support.mail_kinds import receive_invitation, receive_newsletter
from tests.support.world import CLIENT, SISTER, START

THURSDAY = START + timedelta(days=2)


def starts(world):
    return [datetime.fromisoformat(e["start"]["dateTime"]) for e in world.mailbox.events.values()]


async def test_a_newsletter_gets_bullets_and_an_unsubscribe_link_but_no_event(world):
    receive_newsletter(world)
    digest = await world.start()

    assert digest.text.count("•") == 3
    assert "A foundry in Lyon" in digest.text
    link = digest.control("Unsubscribe at letters.typeweekly.example")
    assert link.element["url"] == "https://letters.typeweekly.example/leave"
    assert "Add to calendar" not in digest.buttons


@pytest.mark.parametrize("options", [{"dmarc": None}, {"url": "http://typeweekly.example/leave"}])
async def test_no_unsubscribe_link_without_authentication_and_https(world, options):
    receive_newsletter(world, **options)

    assert "Unsubscribe" not in (await world.start()).text


async def test_family_mail_leads_the_lines_however_quiet(world):
    world.receive(SISTER, "The heron", "It came back to the pond.", ago=timedelta(hours=9))
    for _ in range(10):
        receive_newsletter(world)

    assert "The heron" in (await world.start()).text


async def test_add_to_calendar_makes_one_private_event_that_follows_changes(world):
    receive_invitation(world, THURSDAY)
    digest = await world.start()
    assert "Thu 5 Mar 10:00 – 11:00 · Dock 4" in digest.text
    offered = digest.snapshot()
    world.google.faults.inject("events.insert", Fault.ANSWER_LOST)
    await world.click(offered, "Add to calendar")
    await world.click(offered, "Add to calendar")
    await world.advance(seconds=30)
    [event] = world.mailbox.events.values()
    assert not event.get("attendees")
    assert "on your calendar" in digest.text

    receive_invitation(world, THURSDAY + timedelta(days=1), sequence=1)
    await world.poll()
    assert starts(world) == [THURSDAY + timedelta(days=1)]

    receive_invitation(world, THURSDAY, sequence=2, cancelled=True)
    await world.poll()
    assert starts(world) == []
    assert "cancelled" in digest.text


async def test_an_invitation_with_no_zone_is_in_the_owners(world):
    receive_invitation(world, THURSDAY, zone="")
    digest = await world.start()

    assert "Thu 5 Mar 16:00" in digest.text
    assert [item.verdict.deadline.hour for item in await world.rows(Item)] == [16]


async def test_an_event_is_followed_when_its_thread_turns_into_a_conversation(world):
    mail = world.receive(CLIENT, "Appointment", "Your appointment is on Thursday, March 5 at 10am.")
    await world.click(await world.start(), "Add to calendar")
    world.receive(CLIENT, text="We have moved it to Friday at 11am. Is that fine?", after=mail)
    await world.poll()

    assert starts(world) == [THURSDAY + timedelta(days=1, hours=1)]


@pytest.mark.parametrize("same_thread", [False, True])
async def test_only_its_sender_can_move_an_event(world, same_thread):
    after = receive_invitation(world, THURSDAY)
    await world.click(await world.start(), "Add to calendar")
    guest, after = "guest@elsewhere.example", after if same_thread else None
    receive_invitation(world, START, sender=guest, sequence=9, cancelled=True, after=after)
    await world.poll()

    assert starts(world) == [THURSDAY]


async def test_a_clash_is_shown(world):
    world.mailbox.add_event(THURSDAY + timedelta(minutes=30), THURSDAY + timedelta(hours=2))
    receive_invitation(world, THURSDAY)

    assert "clashes with your calendar" in (await world.start()).text


async def test_an_invitation_that_google_filed_itself_is_not_added_again(world):
    uid = "press-check@lanternworks.example"
    world.mailbox.add_event(THURSDAY, THURSDAY + timedelta(hours=1), uid=uid)
    receive_invitation(world, THURSDAY)
    digest = await world.start()

    assert "on your calendar" in digest.text
    assert "Add to calendar" not in digest.buttons


async def test_without_the_calendar_scopes_the_button_is_a_link(world):
    world.mailbox.refresh_token = world.mailbox.grant(GMAIL_SCOPES)
    receive_invitation(world, THURSDAY)

    url = (await world.start()).control("Add to calendar").element["url"]
    assert "20260305T160000Z" in url


async def test_archive_all_takes_only_what_was_shown_and_can_be_undone(world):
    shown = [world.receive_notification(number) for number in range(4)]
    digest = await world.start()
    known = world.receive_notification(after=shown[0])
    later = world.receive_notification(9)
    offered = digest.snapshot()
    await world.poll()
    unseen = world.receive_notification(after=shown[1])
    await world.click(offered, "Archive 4")

    def in_inbox():
        return ["INBOX" in world.labels(mail) for mail in (known, unseen, *shown[2:], later)]

    assert in_inbox() == [True, True, False, False, True]
    await world.poll()
    await world.click(digest, "Undo")
    await world.poll()
    assert all(in_inbox())
    assert "Archive 2" in digest.buttons


async def test_nothing_is_archived_unless_the_owner_has_a_rule(world):
    world.profile["auto_archive"] = ["newsletters"]
    notification, newsletter = world.receive_notification(), receive_newsletter(world)
    digest = await world.start()

    assert "INBOX" in world.labels(notification)
    assert "INBOX" not in world.labels(newsletter)
    assert "UNREAD" in world.labels(newsletter)
    assert "A foundry in Lyon" in digest.text
