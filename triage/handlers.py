"""What each kind of mail gets besides its verdict."""

from dataclasses import dataclass
from itertools import islice

from triage.extracts import highlights
from triage.mail.links import is_plain_url
from triage.mail.message import Authentication, Automation, Message, Thread
from triage.model.redaction import redact_message
from triage.model.text import safe_line
from triage.profile import Profile, matching_pattern
from triage.sightings import Sighting, sightings_in
from triage.verdict import Category, Kind, Verdict

_MAX_BULLETS = 3
_BULLET_CHARACTERS = 140
_ARCHIVE_GROUPS = {
    Automation.NEWSLETTER: "newsletters",
    Automation.SOCIAL: "social-notifications",
    Automation.PROMOTION: "promotions",
}


@dataclass(frozen=True, slots=True)
class Extras:
    bullets: tuple[str, ...] = ()
    unsubscribe_url: str = ""
    sightings: tuple[Sighting, ...] = ()


def extras_for(
    thread: Thread, verdict: Verdict, profile: Profile, has_event: bool = False
) -> Extras:
    """`has_event` keeps an appointment followed once its thread has turned into a conversation."""
    if verdict.kind is Kind.NEWSLETTER:
        issue = _received(thread, profile)[-1:] or [thread.last]
        return Extras(_bullets(issue[0]), "" if verdict.warnings else _unsubscribe_url(issue[0]))
    has_event = has_event or any(message.invitation for message in thread.messages)
    if (has_event or verdict.kind in (Kind.APPOINTMENT, Kind.FAMILY)) and not verdict.warnings:
        return Extras(sightings=tuple(sightings_in(thread, profile)))
    return Extras()


def auto_archives(thread: Thread, verdict: Verdict, profile: Profile) -> bool:
    """A rule must cover every message received, so that a person's answer is never swept away."""
    if verdict.warnings or verdict.category not in (Category.LOW, Category.ARCHIVE):
        return False
    received = _received(thread, profile)
    # A rule of the owner's says more exactly what they want.
    is_ruled = verdict.ruling.wants_a_card or verdict.ruling.put_away
    if verdict.kind is Kind.FAMILY or is_ruled or not received:
        return False
    return all(_is_covered(message, profile) for message in received)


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
    fresh = (line for line in highlights(text) if line.casefold() not in subject.casefold())
    return tuple(safe_line(line, _BULLET_CHARACTERS) for line in islice(fresh, _MAX_BULLETS))


def _unsubscribe_url(message: Message) -> str:
    url = message.unsubscribe_url
    return url if is_plain_url(url) and message.authentication is Authentication.PASS else ""
