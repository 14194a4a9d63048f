"""Who has seen a message."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from triage.mail.addresses import on_the_wire
from triage.mail.background import quotes_one_of
from triage.mail.groups import is_to_a_desk
from triage.mail.message import Address, Message, Quote, Thread
from triage.mail.quoted import EMAIL
from triage.profile import Profile
from triage.text.names import name_key

SMALL_GROUP = 5


def authors(message: Message, profile: Profile) -> frozenset[str]:
    """Where its writer is reached. A web form or a help desk only carries someone's words."""
    if profile.wrote(message):
        return frozenset()
    relayed = bool(message.reply_to) and message.automation is not None
    return _others([*message.reply_to, *[message.sender] * (not relayed)], profile)


def audience(message: Message, profile: Profile) -> frozenset[str]:
    """Everyone but the owner whom its readers know to have it."""
    return authors(message, profile) | _others((*message.to, *message.cc), profile)


def reached(message: Message, profile: Profile) -> frozenset[str]:
    """With the owner's blind copies. No reply may be addressed from this, or it would tell."""
    blind = message.bcc if message.bcc and profile.wrote(message) else ()
    return audience(message, profile) | _others(blind, profile)


def addressed(message: Message, profile: Profile) -> frozenset[str]:
    """Whom it is to, as opposed to copied to."""
    return _others(message.to or message.cc, profile)


def reaches(message: Message, earlier: Message, profile: Profile) -> bool:
    """Whether the writer of `earlier` gets `message`, by name or through their list."""
    ways = authors(earlier, profile)
    if is_to_a_desk(earlier):
        return not ways.isdisjoint(reached(message, profile))
    if earlier.list_id or earlier.list_post:
        ways |= {earlier.list_post} if earlier.list_post else audience(earlier, profile)
    on_one_list = bool(earlier.list_id) and message.list_id == earlier.list_id
    return on_one_list or not ways.isdisjoint(reached(message, profile))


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


def unseen_quote(message: Message, thread: Sequence[Message], profile: Profile) -> Quote | None:
    """What it quotes, if the owner is new to that: they were just added, or it was pasted in."""
    quote = message.quoted
    if quote is None or profile.wrote(message):
        return None
    if _is_the_owner(quote.author, profile):
        return None
    earlier = [one for one in thread if one.sent_at <= message.sent_at and one.key != message.key]
    return None if quotes_one_of(message, earlier) else quote


def _is_the_owner(author: str, profile: Profile) -> bool:
    if emails := EMAIL.findall(author.lower()):
        return any(map(profile.owns, emails))
    # Within one firm, Outlook gives the name alone.
    return bool(name_key(author)) and name_key(author) == name_key(profile.name)


def _others(people: Iterable[Address], profile: Profile) -> frozenset[str]:
    emails = (person.email for person in people)
    return frozenset(on_the_wire(email) for email in emails if email and not profile.owns(email))


def is_to_a_few(message: Message) -> bool:
    return 0 < len(message.to) <= SMALL_GROUP
