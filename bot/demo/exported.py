"""Someone's own export, as it stood at one moment."""

import heapq
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from bot.demo.google.mailbox import SYSTEM_LABELS
from bot.demo.mail import Delivery, Inbox
from bot.errors import UserError
from bot.offline.mailbox import read_mailbox
from bot.offline.threads import (
    find_owner,
    gmail_thread_id,
    is_correspondence,
    parse_entry,
    thread_keys,
)
from bot.terminal import progress
from triage.mail.headers import UNDATED
from triage.mail.message import Message, UnreadableMessage
from triage.profile import Profile

# The stand-in for Gmail keeps its mail in memory, so only the newest of a larger export is used.
MAX_BYTES = 256 * 2**20
_FIRST_SYNC = timedelta(days=3)
# Takeout lists some states as labels, and the bot's own labels would be read as corrections.
_NOT_THE_OWNERS = ("opened", "archived", "category", "triage")


@dataclass(frozen=True, order=True)
class _Kept:
    at: datetime
    position: int
    raw: bytes = field(compare=False)
    message: Message = field(compare=False)


def exported_inbox(
    path: Path, profile: Profile, now: datetime | None, clock_time: datetime
) -> Inbox:
    kept, left_out = _newest(path, now or clock_time)
    if not kept:
        before = f" from before {now:%Y-%m-%d %H:%M}. Choose a later --now" if now else ""
        raise UserError(
            f"{path} holds no readable mail{before or '. Give an export of your mail'}."
        )
    if not profile.addresses:
        owner = find_owner([one.message for one in kept])
        known = {"name": profile.name or owner.name, "addresses": owner.addresses}
        profile = profile.model_copy(update=known)
    received = [one.at for one in kept if not profile.wrote(one.message)]
    moment = now or max(received, default=kept[-1].at)
    kept = [one for one in kept if one.at <= moment]
    keys = thread_keys((gmail_thread_id(one.raw), one.message) for one in kept)
    deliveries = [
        # An export does not say when a message was archived, so at a chosen moment new mail is not.
        Delivery(one.raw, one.at, key, _labels(one, profile, now and now - _FIRST_SYNC))
        for one, key in zip(kept, keys, strict=True)
    ]
    return Inbox(profile, moment, deliveries, left_out=left_out)


def _newest(path: Path, until: datetime) -> tuple[list[_Kept], int]:
    heap: list[_Kept] = []
    size = left_out = 0
    for position, entry in enumerate(progress(read_mailbox(path), "Reading messages")):
        try:
            message = parse_entry(entry)
        except UnreadableMessage:
            left_out += 1
            continue
        at = entry.received_at or message.sent_at
        left_out += at == UNDATED
        if UNDATED < at <= until and is_correspondence(message):
            heapq.heappush(heap, _Kept(at, position, entry.raw, message))
            size += len(entry.raw)
        while size > MAX_BYTES:
            size -= len(heapq.heappop(heap).raw)
            left_out += 1
    return sorted(heap), left_out


def _labels(one: _Kept, profile: Profile, in_inbox_since: datetime | None) -> tuple[str, ...]:
    labels = set()
    for name in one.message.labels:
        if (system := name.upper().replace(" ", "_")) in SYSTEM_LABELS:
            labels.add(system)
        elif not name.startswith(_NOT_THE_OWNERS):
            labels.add(name)
    if profile.wrote(one.message):
        labels.add("SENT")
    elif not one.message.labels or (in_inbox_since and one.at >= in_inbox_since):
        labels.add("INBOX")
    return tuple(sorted(labels))
