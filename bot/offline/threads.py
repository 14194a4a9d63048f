"""Reads an export into messages that know their thread, and finds whose mailbox it is."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.errors import UserError
from bot.mailboxes.gmail import CHECKED_BY
from bot.offline.mailbox import Entry
from triage.mail.message import Message
from triage.mail.parse import parse_message
from triage.profile import Profile

_GMAIL_THREAD = re.compile(rb"(?im)^X-GM-THRID:[ \t]*(\w+)|^\r?$")
_NOT_CORRESPONDENCE = frozenset({"draft", "spam", "trash", "chat"})


def parse_entry(entry: Entry, *, with_links: bool = True) -> Message:
    """Raises UnreadableMessage."""
    message = parse_message(
        entry.raw, received_at=entry.received_at, checked_by=CHECKED_BY, with_links=with_links
    )
    if entry.folder_label:
        return replace(message, labels=message.labels | {entry.folder_label})
    return message


def is_correspondence(message: Message) -> bool:
    """Not a draft, spam, trash or a chat."""
    return message.labels.isdisjoint(_NOT_CORRESPONDENCE)


def gmail_thread_id(raw: bytes) -> str:
    """Takeout's X-GM-THRID, or nothing. The search ends with the headers."""
    match = _GMAIL_THREAD.search(raw)
    return match[1].decode() if match and match[1] else ""


def thread_keys(messages: Iterable[tuple[str, Message]]) -> list[str]:
    """A key for each (Gmail thread id or "", message), given in time order.

    A key depends on earlier mail alone, so a replay cannot learn from what came later.
    """
    known: dict[str, str] = {}
    keys: list[str] = []
    for remote_id, message in messages:
        ids = [one for one in (message.in_reply_to, *reversed(message.references)) if one]
        if message.message_id:
            ids.append(message.message_id)
        key = remote_id or next((known[one] for one in ids if one in known), f"#{len(keys)}")
        for one in ids:
            known.setdefault(one, key)
        keys.append(key)
    return keys


def find_owner(messages: Iterable[Message]) -> Profile:
    senders = [one.sender for one in messages if "sent" in one.labels and one.sender.email]
    if not senders:
        raise UserError(
            "Cannot tell whose mailbox this is: no message is labelled Sent. Give --profile FILE,"
            " a file with a line like `addresses: [you@example.com]`."
        )
    addresses = Counter(sender.email for sender in senders)
    names = Counter(sender.name for sender in senders if sender.name)
    return Profile(
        name=names.most_common(1)[0][0] if names else "",
        addresses=tuple(email for email, _ in addresses.most_common()),
    )
