"""Times to meet, checked against the calendar."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.demo.google import Fault
from tests.support import events
from tests.support.world import BOSS, CLIENT, address_of, body_of, framed

PROPOSAL = "Ines, could we meet on Thursday at 2pm or Friday at 10am?"
OPEN = "Ines, I would like to go through the budget with you. When suits you?"
THURSDAY, FRIDAY = datetime(2026, 3, 5, 20, tzinfo=UTC), datetime(2026, 3, 6, 16, tzinfo=UTC)
HOUR = timedelta(hours=1)
FRIDAY_WORKS = "Friday at 10am works for me."


async def card(world, text=PROPOSAL):
    world.asked = world.receive(subject="Budget", text=text)
    digest = await world.start()
    await world.advance(seconds=2)
    return digest


async def test_only_a_free_time_is_offered_and_accepting_it_offers_its_event(world):
    world.mailbox.add_event(THURSDAY, THURSDAY + HOUR, "Dentist")
    digest = await card(world)
    assert "2pm works" not in digest.text

    assert body_of(await world.approve(digest, near=FRIDAY_WORKS)) == framed(FRIDAY_WORKS)
    await world.poll()
    assert len(world.mailbox.events) == 1
    await world.click(digest, "Add to calendar")
    await world.advance(seconds=2)
    added = list(world.mailbox.events.values())[-1]
    assert datetime.fromisoformat(added["start"]["dateTime"]) == FRIDAY
    assert (added["summary"], "attendees" in added) == ("Tobias Renn: Budget", False)


async def test_their_see_you_then_changes_nothing_of_the_event(world):
    digest = await card(world)
    sent = await world.approve(digest, near=FRIDAY_WORKS)
    await world.click(digest, "Add to calendar")
    await world.advance(minutes=1)
    world.receive(text="Great, see you on Friday at 10am.", after=sent)
    await world.poll()

    text = (await world.digest()).text
    assert "Fri 6 Mar 10:00 – 10:30 · on your calendar" in text
    assert "Later mail" not in text
    assert len(world.mailbox.events) == 1


async def test_a_time_that_was_taken_meanwhile_is_not_sent_and_the_card_offers_the_rest(world):
    digest = await card(world)
    world.mailbox.add_event(FRIDAY, FRIDAY + HOUR)
    await world.click(digest, "Approve", near=FRIDAY_WORKS)
    await world.advance(seconds=15)
    assert not world.sent
    assert "no longer free" in world.latest.text
    assert FRIDAY_WORKS not in digest.text

    assert "Thursday at 2pm" in body_of(await world.approve(digest, near="2pm works"))


@pytest.mark.parametrize(("guest", "goes"), [(BOSS, True), (CLIENT, False)])
async def test_the_meetings_own_event_does_not_take_its_time(world, guest, goes):
    digest = await card(world)
    fields = {"Title": "Budget", "Starts": FRIDAY, "Guests": address_of(guest)}
    await events.approve(world, await events.preview(world, "New event", **fields))
    await world.click(digest, "Approve", near=FRIDAY_WORKS)
    await world.advance(seconds=15)

    assert len(world.sent) == goes


async def test_when_suits_you_offers_three_free_times_and_new_ones_once_one_has_passed(world):
    digest = await card(world, OPEN)
    before = (await world.item(world.asked)).review.reply.answers[0]
    assert len(before.slots) == 3
    assert before.words in digest.text

    await world.restart(days=2)
    await world.poll()
    after = (await world.item(world.asked)).review.reply.answers[0]
    assert min(slot.start for slot in after.slots) > world.clock()
    assert after.words in body_of(await world.approve(digest))
    assert "Add to calendar" not in digest.buttons


async def test_the_owner_may_type_a_busy_time_and_is_warned(world):
    world.mailbox.add_event(THURSDAY, THURSDAY + HOUR)
    _, preview = await world.say("Thursday at 2pm is fine", await card(world))
    assert "You are busy Thu 5 Mar 14:00" in preview.text

    await world.approve(preview)
    assert "Add to calendar" in preview.buttons


async def test_own_words_that_were_held_back_can_be_sent_all_the_same(world):
    digest = await card(world)
    world.mailbox.add_event(FRIDAY, FRIDAY + HOUR)
    await world.click(digest, "Edit")
    await world.submit({"Reply": "Friday at 10am it is."})
    await world.advance(seconds=15)
    assert not world.sent

    assert "it is." in body_of(await world.approve(digest))


@pytest.mark.parametrize("how", ["no calendar", "it fails"])
async def test_times_that_were_not_checked_say_so_and_can_be_sent(world, how):
    if how == "it fails":
        world.google.faults.inject("freebusy.query", Fault.ERROR_BEFORE)
    else:
        world.mailbox = world.google.add_mailbox("ines@quarry.example", calendar=False)
    digest = await card(world)

    assert "Not checked against your calendar" in digest.text
    assert await world.approve(digest, near=FRIDAY_WORKS)


async def test_a_model_is_told_times_and_never_what_they_are_for(world, model):
    world.mailbox.add_event(THURSDAY, THURSDAY + HOUR, "Divorce lawyer")
    model.draft("Friday at 10am suits me.", "Thursday at 2pm suits me.")
    await card(world)
    await world.advance(seconds=30)

    prompts = "\n".join(request.prompt for request in model.requests)
    assert "14:00" in prompts
    assert "Divorce" not in prompts
    assert "You are busy Thu 5 Mar 14:00" in world.owner.messages[0].text


async def test_a_time_that_was_accepted_is_not_offered_to_another(world):
    world.receive(CLIENT, "Proofs", PROPOSAL)
    digest = await card(world)
    await world.approve(digest, near=FRIDAY_WORKS)
    await world.advance(seconds=2)

    assert FRIDAY_WORKS not in digest.text
    assert "2pm works for me. [Approve]" in digest.text


async def test_the_calendar_of_another_mailbox_counts(world):
    await world.start()
    await world.connect(
        world.owner, other := world.google.add_mailbox("ines@home.example", calendar=True)
    )
    other.add_event(THURSDAY, THURSDAY + HOUR)
    await world.advance(seconds=5)
    world.receive(subject="Budget", text=PROPOSAL)
    await world.poll()

    assert FRIDAY_WORKS in world.latest.text
    assert "2pm works" not in world.latest.text


async def test_it_cannot_be_sent_later_than_a_time_that_it_offers(world):
    await world.details(await card(world), "Send later")

    assert "Send it sooner" in (await world.submit({"Send at": FRIDAY}))["Send at"]


async def test_a_time_that_cannot_be_placed_is_said_to_be_unchecked(world):
    digest = await card(world, PROPOSAL.replace("meet", "meet about layout 3"))

    assert "Thursday at 2pm works" in digest.text
    assert "Not checked against your calendar" in digest.text


async def test_no_time_is_called_free_while_another_calendar_cannot_be_read(world):
    await world.start()
    other = world.google.add_mailbox("ines@home.example", calendar=True)
    await world.connect(world.owner, other)
    other.calendar_has_errors = True
    await world.advance(seconds=5)
    world.receive(subject="Budget", text=PROPOSAL)
    await world.poll()

    assert "Not checked" in world.latest.text
    assert "Free on your calendar" not in world.latest.text
