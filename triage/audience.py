"""Who has seen a message."""

from collections.abc import Iterable
from dataclasses import replace

from triage.mail.addresses import on_the_wire
from triage.mail.groups import is_to_a_desk
from triage.mail.message import Address, Message, Thread
from triage.profile import Profile

SMALL_GROUP = 5


def authors(message: Message, profile: Profile) -> frozenset[str]:
    """Where its writer is reached. A web form or a help desk only carries someone's words."""
    if profile.wrote(message):
        return frozenset()
    relayed = bool(message.reply_to) and message.automation is not None
    return _others([*message.reply_to, *[message.sender] * (not relayed)], profile)


def audience(message: Message, profile: Profile) -> frozenset[str]:
    """Everyone but the owner who is known to have it."""
    return authors(message, profile) | _others((*message.to, *message.cc), profile)


def addressed(message: Message, profile: Profile) -> frozenset[str]:
    """Whom it is to, as opposed to copied to."""
    return _others(message.to or message.cc, profile)


def reaches(message: Message, earlier: Message, profile: Profile) -> bool:
    """Whether the writer of `earlier` gets `message`, by name or through their list."""
    ways = authors(earlier, profile)
    if is_to_a_desk(earlier):
        return not ways.isdisjoint(audience(message, profile))
    if earlier.list_id or earlier.list_post:
        ways |= {earlier.list_post} if earlier.list_post else audience(earlier, profile)
    on_one_list = bool(earlier.list_id) and message.list_id == earlier.list_id
    return on_one_list or not ways.isdisjoint(audience(message, profile))


def seen_by(
    recipients: Iterable[str], about: Message, thread: Thread, profile: Profile
) -> Thread | None:
    """All that an answer to `about` may draw on, with `about` last. None if they lack even that."""
    readers = frozenset(email for email in recipients if not profile.owns(email))
    if not readers <= audience(about, profile):
        return None
    rest = [message for message in thread.whole if message is not about]
    shared = [message for message in rest if readers <= audience(message, profile)]
    hidden = [message for message in rest if not readers <= audience(message, profile)]
    return replace(thread, messages=(*shared, about), beside=tuple(hidden))


def _others(people: Iterable[Address], profile: Profile) -> frozenset[str]:
    emails = (person.email for person in people)
    return frozenset(on_the_wire(email) for email in emails if email and not profile.owns(email))


def is_to_a_few(message: Message) -> bool:
    return 0 < len(message.to) <= SMALL_GROUP
