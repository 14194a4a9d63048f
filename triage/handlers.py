"""What each kind of mail gets besides its verdict."""

import re
from dataclasses import dataclass, replace

from triage.deadlines import find_event, revise_event
from triage.extracts import body_sentences, highlights, is_small_talk, position_of
from triage.mail.message import Authentication, Automation, Event, Message, Thread
from triage.model.redaction import redact_message
from triage.model.text import clip, safe_line
from triage.profile import Profile, matching_pattern
from triage.verdict import Category, Kind, Verdict

_MAX_BULLETS = 3
_BULLET_CHARACTERS = 140
_EVENT_CHARACTERS = 200
_EVENT_MESSAGES = 20
_MAX_URL_CHARACTERS = 3000
# No user, port, IP address or punycode: the host that the owner is shown is the one they reach.
_PLAIN_URL = re.compile(
    r"https://(?:(?!xn--)[a-z0-9][a-z0-9-]{0,62}\.)+(?!xn--)[a-z]{2,63}(?::443)?"
    r"(?:[/?#][\w.~:/?#\[\]@!$&'()*+,;=%-]*)?",
    re.IGNORECASE | re.ASCII,
)
_ARCHIVE_GROUPS = {
    Automation.NEWSLETTER: "newsletters",
    Automation.SOCIAL: "social-notifications",
    Automation.PROMOTION: "promotions",
}


@dataclass(frozen=True, slots=True)
class Extras:
    bullets: tuple[str, ...] = ()
    unsubscribe_url: str = ""
    event: Event | None = None


def extras_for(
    thread: Thread, verdict: Verdict, profile: Profile, has_event: bool = False
) -> Extras:
    """`has_event` keeps an appointment followed once its thread has turned into a conversation."""
    if verdict.kind is Kind.NEWSLETTER:
        issue = _received(thread, profile)[-1:] or [thread.last]
        return Extras(_bullets(issue[0]), "" if verdict.warnings else _unsubscribe_url(issue[0]))
    if (has_event or verdict.kind in (Kind.APPOINTMENT, Kind.FAMILY)) and not verdict.warnings:
        return Extras(event=_latest_event(thread, profile))
    return Extras()


def auto_archives(thread: Thread, verdict: Verdict, profile: Profile) -> bool:
    """A rule must cover every message received, so that a person's answer is never swept away."""
    if verdict.warnings or verdict.category not in (Category.LOW, Category.ARCHIVE):
        return False
    received = _received(thread, profile)
    if verdict.kind is Kind.FAMILY or not received:
        return False
    return all(_is_covered(message, profile) for message in received)


def excerpt(message: Message, verdict: Verdict, limit: int = 200) -> str:
    """The one or two sentences that a card quotes."""
    body = body_sentences(redact_message(message)[1])
    body = [sentence for sentence in body if not is_small_talk(sentence)] or body
    at = position_of(verdict.ask, body)
    if at is None:
        return safe_line(" ".join(body[:2]), limit)
    room = limit - len(body[at]) - 1
    if at and (len(body[at - 1]) <= room or room >= limit // 3):
        return safe_line(f"{clip(body[at - 1], room)} {body[at]}", limit)
    if not at and len(body) > 1 and len(body[1]) <= room:
        return safe_line(" ".join(body[:2]), limit)
    return safe_line(body[at], limit)


def _received(thread: Thread, profile: Profile) -> list[Message]:
    return [message for message in thread.messages if not profile.wrote(message)]


def _is_covered(message: Message, profile: Profile) -> bool:
    email = message.sender.email
    if matching_pattern(email, profile.family):
        return False
    group = _ARCHIVE_GROUPS.get(message.automation) if message.automation else None
    senders = (rule for rule in profile.auto_archive if "@" in rule)
    return group in profile.auto_archive or matching_pattern(email, senders) is not None


def _bullets(message: Message) -> tuple[str, ...]:
    subject, text = redact_message(message)
    fresh = [line for line in highlights(text) if line.casefold() not in subject.casefold()]
    return tuple(safe_line(line, _BULLET_CHARACTERS) for line in fresh[:_MAX_BULLETS])


def _unsubscribe_url(message: Message) -> str:
    url = message.unsubscribe_url
    plain = len(url) < _MAX_URL_CHARACTERS and _PLAIN_URL.fullmatch(url)
    return url if plain and message.authentication is Authentication.PASS else ""


def _latest_event(thread: Thread, profile: Profile) -> Event | None:
    event, organizer = None, ""
    for message in thread.messages[-_EVENT_MESSAGES:]:
        # Anyone can write into a thread; only the owner, and whoever set the event up, may move it.
        if event is None:
            organizer = "" if profile.wrote(message) else message.sender.email
        elif organizer not in ("", message.sender.email) and not profile.wrote(message):
            continue
        if message.invitation:
            event = _newer(event, message.invitation.anchored(profile.zone))
        elif message.automation not in (Automation.AUTO_REPLY, Automation.BOUNCE):
            event = _after_text(event, message, profile)
    return event and replace(
        event,
        title=safe_line(event.title, _EVENT_CHARACTERS),
        location=safe_line(event.location, _EVENT_CHARACTERS),
    )


def _newer(event: Event | None, invitation: Event) -> Event:
    if event is None or event.uid != invitation.uid:
        return invitation
    # Mail can arrive out of order. Only a higher sequence revives a cancelled event.
    known, new = (event.sequence, event.cancelled), (invitation.sequence, invitation.cancelled)
    return event if known > new else invitation


def _after_text(event: Event | None, message: Message, profile: Profile) -> Event | None:
    subject, text = redact_message(message)
    if event is None:
        return find_event(subject, text, message.sent_at, profile.zone)
    revised = revise_event(event, text, message.sent_at, profile.zone)
    if revised != event or (event.uid and not event.cancelled):
        return revised
    # The subject is left out: it still names the first time, whatever was said since.
    told = find_event("", text, message.sent_at, profile.zone)
    if told is None or told.start == event.start:
        return event
    place = told.location or event.location
    return replace(event, start=told.start, end=told.end, location=place, cancelled=told.cancelled)
