from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from yarl import URL

from bot.demo.google import Fault
from bot.domain.mailbox_errors import AccessRevoked, Unavailable
from bot.domain.outgoing import Response, Rsvp
from bot.mailboxes.gmail.links import event_template_url, thread_url
from tests.bot.mailboxes.support import NOW, OWNER
from triage.availability import Slot
from triage.mail.message import Event

HOUR = timedelta(hours=1)
DENTIST = Event("Dentist", NOW, location="Main Street")
GUESTS = ("bo@x.example", "help@firm.example")
REVIEW = Event("Review", NOW, uid="u@x", organizer="ann@x.example", guests=GUESTS)
RSVP = Rsvp(Response.ACCEPT, REVIEW, OWNER)


async def test_an_event_is_made_once_then_moved_cancelled_and_restored(calendar, mailbox, faults):
    faults.inject("events.insert", Fault.ANSWER_LOST)
    with pytest.raises(Unavailable):
        await calendar.put_event("abc123", DENTIST)
    mailbox.events["abc123"]["description"] = "Bring the form"

    await calendar.put_event("abc123", replace(DENTIST, start=NOW + HOUR))
    [event] = mailbox.events.values()
    assert event["description"] == "Bring the form"
    assert "attendees" not in event
    assert await calendar.busy(Slot(NOW, NOW + 9 * HOUR)) == [Slot(NOW + HOUR, NOW + 2 * HOUR)]

    for event_id in ("abc123", "abc123", "never0made"):
        await calendar.cancel_event(event_id)
    assert mailbox.events == {}

    await calendar.put_event("abc123", replace(DENTIST, all_day=True))
    restored = mailbox.events["abc123"]
    assert (restored["start"], restored["end"]) == ({"date": "2026-03-02"}, {"date": "2026-03-03"})


async def test_a_calendar_with_errors_is_not_taken_for_free(calendar, mailbox):
    mailbox.calendar_has_errors = True
    with pytest.raises(Unavailable):
        await calendar.busy(Slot(NOW, NOW + HOUR))


async def test_an_invitation_is_found_by_its_uid(calendar, mailbox):
    mailbox.add_event(NOW, NOW + HOUR, uid="a+b@x")
    found = [await calendar.has_invitation(uid) for uid in ("a+b@x", "other", "")]
    assert found == [True, False, False]


async def test_a_hidden_invitation_is_found_and_shows_once_it_is_answered(calendar, mailbox):
    mailbox.add_invitation(REVIEW, hidden=True)
    assert not await calendar.has_invitation("u@x")

    await calendar.respond((await calendar.invitation(RSVP)).id, Response.ACCEPT)

    assert await calendar.has_invitation("u@x")


@pytest.mark.parametrize(
    ("fault", "response"), [(Fault.DISCONNECT, None), (Fault.ANSWER_LOST, Response.MAYBE)]
)
async def test_a_response_is_tried_once_and_can_be_looked_up(
    calendar, mailbox, faults, fault, response
):
    event_id = mailbox.add_invitation(REVIEW)
    faults.inject("events.patch", fault)
    with pytest.raises(Unavailable):
        await calendar.respond(event_id, Response.MAYBE)

    assert mailbox.calls.count("events.patch") == 1
    assert (await calendar.invitation(RSVP)).response is response
    assert len(mailbox.organizers_heard) == bool(response)


async def test_a_careless_patch_replaces_the_guests_and_tells_nobody(calendar, mailbox):
    event_id = mailbox.add_invitation(REVIEW)
    guests = [{"email": GUESTS[1], "responseStatus": "accepted"}]
    events = calendar._resource("events")

    await calendar._access.do(
        events.patch(calendarId="primary", eventId=event_id, body={"attendees": guests})
    )

    assert (mailbox.events[event_id]["attendees"], mailbox.organizers_heard) == (guests, [])


async def test_the_calendar_needs_its_scopes(stand_in, google):
    connection = google.connect(stand_in.add_mailbox("bo@firm.example").refresh_token)
    with pytest.raises(AccessRevoked):
        await connection.calendar.put_event("abc123", DENTIST)


@given(st.text(), st.text())
@example("😀" * 5000, "&" * 5000)
def test_the_template_link_fits_a_button_and_keeps_text_as_text(title, place):
    start = NOW.astimezone(ZoneInfo("Asia/Tokyo"))
    url = event_template_url(Event(title, start, location=place))
    query = URL(url, encoded=True).query
    assert len(url) < 3000
    assert query.getall("dates") == ["20260302T120000Z/20260302T130000Z"]
    assert title.startswith(query["text"]) and query["text"][:100] == title[:100]


def test_a_thread_link_names_the_account():
    assert thread_url("a+b@x.example", "1f").endswith("?authuser=a%2Bb%40x.example#all/1f")
