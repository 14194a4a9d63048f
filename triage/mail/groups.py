"""Mail that came through a Google Group, as a firm's shared addresses do."""

from triage.mail.addresses import addresses
from triage.mail.headers import Headers
from triage.mail.message import Address, Message
from triage.text.domains import is_public, organisation

_PUBLIC_GROUPS = "googlegroups.com"


def is_trusted_relay(domain: str, recipient: str) -> bool:
    """Its word on who wrote a message is believed. Anyone else could make such headers up."""
    return domain == _PUBLIC_GROUPS or _is_own_firm(domain, recipient)


def is_from_own_group(message: Message) -> bool:
    """Its list headers were added by the recipient's own firm, and say nothing of its writer."""
    return _is_own_firm(message.list_post, "".join(message.delivered_to[:1]))


def _is_own_firm(address: str, recipient: str) -> bool:
    firm = organisation(recipient)
    return bool(firm) and organisation(address) == firm and not is_public(firm)


def original_author(message: Message, headers: Headers, original_from: str) -> Address | None:
    """Where a group has put its own address in From. The caller must know that From is genuine."""
    is_trusted = is_trusted_relay(message.sender.domain, "".join(message.delivered_to[:1]))
    if not is_trusted or message.sender.email != message.list_post:
        return None
    if named := addresses(original_from):
        return named[0]
    name = message.sender.name.rpartition(" via ")[0].strip("'")
    return next((Address(one.email, name) for one in addresses(headers["x-original-sender"])), None)
