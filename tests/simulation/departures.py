"""All that left in the owner's name, as Gmail, the calendar and the organizers have it."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from icalendar import Calendar

from bot.demo.google import StoredMessage
from tests.simulation.drafts import Mail, Response
from tests.simulation.offers import reply_in_email
from tests.simulation.outings import Change
from tests.simulation.screen import letters_in
from tests.support.world import body_of, recipients_of, whole_text

_FORWARDED = re.compile(r"\n*-+ Forwarded message -+\n(?:.+\n)+\n")


@dataclass(frozen=True)
class Departure:
    what: Mail | Response | Change
    at: datetime
    email: StoredMessage | None = None
    """None where the calendar took it."""


def replies_sent(stage):
    return [email for email in stage.mailbox.sent_by_api if _is_reply(email)]


def sent_at(stage, email):
    """By the bot's clock."""
    return email.at - (stage.google.clock() - stage.clock())


def departures(stage):
    """All but the replies, oldest first."""
    emails = (email for email in stage.mailbox.sent_by_api if not _is_reply(email))
    found = [
        Departure(_response_in(email) or _mail_in(stage, email), sent_at(stage, email), email)
        for email in emails
    ]
    for hearing in stage.meetings.hearings:
        organizer, uid, status, date = hearing.heard
        found.append(Departure(Response(_number(uid), status, date, (organizer,)), hearing.at))
    found += (Departure(change, at) for change, at in stage.outings.written())
    return sorted(found, key=lambda one: one.at)


def _is_reply(email):
    return email.parsed["Subject"].startswith("Re: ") and b"text/calendar" not in email.raw


def _number(uid):
    return int(uid.partition("@")[0])


def _response_in(email):
    parts = (one for one in email.parsed.walk() if one.get_content_type() == "text/calendar")
    if not (part := next(parts, None)):
        return None
    [event] = Calendar.from_ical(part.get_content()).events
    status = event["attendee"].params["partstat"].lower()
    to = tuple(one for field in ("To", "Cc", "Bcc") for one in recipients_of(email, field))
    return Response(_number(event["uid"]), status, event.RECURRENCE_ID, to)


def _mail_in(stage, email):
    words, *originals = _FORWARDED.split(whole_text(email))
    forwards = tuple(_letter_in(stage, text.strip()) for text in originals)
    return Mail(replace(reply_in_email(email), text=words), email.parsed["Subject"], forwards)


def _letter_in(stage, text):
    """As a preview names it. Text that is no letter's, word for word, matches no preview."""
    for number in letters_in(text)[:1]:
        original = stage.matter_of(number).letters[number]
        if text in (body_of(original), whole_text(original)):
            return number, text != body_of(original)
    return text
