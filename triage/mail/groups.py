"""Mail that came through a Google Group, as a firm's shared addresses do."""

from triage.mail.addresses import addresses
from triage.mail.headers import Headers
from triage.mail.limits import MAX_FIELD_CHARACTERS
from triage.mail.message import Address, Message
from triage.text.domains import is_public, organisation
from triage.text.names import ROLE_WORDS, name_words

_PUBLIC_GROUPS = "googlegroups.com"
_GROUPS_ENVELOPE = "+bnc"


def is_trusted_relay(domain: str, recipient: str) -> bool:
    """Its word on who wrote a message is believed. Anyone else could make such headers up."""
    return domain == _PUBLIC_GROUPS or _is_own_firm(domain, recipient)


def is_from_own_group(message: Message) -> bool:
    """Its list headers were added by the recipient's own firm, and say nothing of its writer."""
    return _is_own_firm(message.list_post, "".join(message.delivered_to[:1]))


def is_passed_on(message: Message) -> bool:
    """It came from outside, through such a group."""
    return is_from_own_group(message) and not _is_own_firm(message.sender.email, message.list_post)


def is_to_a_desk(message: Message) -> bool:
    """Like `support@`, whose customers do not get what its members write to it."""
    desk = name_words(message.list_post.partition("@")[0])
    return is_passed_on(message) and not ROLE_WORDS.isdisjoint(desk)


def _is_own_firm(address: str, recipient: str) -> bool:
    firm = organisation(recipient)
    return bool(firm) and organisation(address) == firm and not is_public(firm)


def original_author(message: Message, headers: Headers) -> Address | None:
    """Where a group has put its own address in From. The caller must know that From is genuine."""
    is_trusted = is_trusted_relay(message.sender.domain, "".join(message.delivered_to[:1]))
    # A colleague could write a group's headers, but not its envelope.
    is_a_group = all(_GROUPS_ENVELOPE in one for one in headers.every("return-path")[:1])
    if not (is_trusted and is_a_group and message.sender.email == message.list_post):
        return None
    named = headers.every("x-original-sender") or headers.every("x-original-from")
    emails = {one.email for value in named[:5] for one in addresses(value[:MAX_FIELD_CHARACTERS])}
    name = message.sender.name.rpartition(" via ")[0].strip("'")
    return Address(emails.pop(), name) if len(emails) == 1 else None
