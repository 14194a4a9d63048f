"""A whole export in time order, however large: the messages wait in a temporary file."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from functools import lru_cache
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from bot.errors import UserError
from bot.offline.mailbox import Entry, read_mailbox
from bot.offline.threads import gmail_thread_id, is_correspondence, parse_entry, thread_keys
from bot.terminal import progress
from triage.mail.headers import UNDATED
from triage.mail.message import Address, Link, Message, Quote, UnreadableMessage

_FRESH = timedelta(days=1)
_ARGUMENTS = attrgetter(*(field.name for field in fields(Message)))


@lru_cache(maxsize=8192)
def _address(email: str, name: str) -> Address:
    """The same few people are on most mail."""
    return Address(email, name)


# Twice as fast as the way in which frozen dataclasses pickle themselves.
_BY_ARGUMENTS: dict[type, Callable[[Any], Any]] = {
    Message: lambda message: (Message, _ARGUMENTS(message)),
    Address: lambda address: (_address, (address.email, address.name)),
    Link: lambda link: (Link, (link.label, link.url, link.at)),
    Quote: lambda quote: (Quote, (quote.author, quote.text, quote.links)),
}


@dataclass(frozen=True, slots=True)
class Unreadable:
    place: str
    cause: str
    message_ids: tuple[str, ...] = ()


class Slot(NamedTuple):
    """Where a message waits. Slots sort by time, then by their order in the export."""

    sent_at: datetime
    offset: int
    size: int
    thread_key: str
    in_sent: bool


class Export:
    """Drafts, spam, trash, chats and second copies are left out."""

    def __init__(
        self, entries: Iterable[Entry], spill: IO[bytes], clock_time: datetime, with_links: bool
    ) -> None:
        self._spill = spill
        self.unreadable: list[Unreadable] = []
        self.slots = list(self._store(entries, with_links))
        dates = (slot.sent_at for slot in self.slots if UNDATED < slot.sent_at <= clock_time)
        newest = max(dates, default=clock_time)
        self.present = clock_time if clock_time - newest < _FRESH else newest
        """The time of an old export's newest message, or the clock's time for a fresh one."""
        # Undated mail counts as new, so that no choice of days hides it.
        self.slots = sorted(
            slot._replace(sent_at=self.present) if slot.sent_at == UNDATED else slot
            for slot in self.slots
        )
        if not all(slot.thread_key for slot in self.slots):
            keys = thread_keys(self.pairs(self.slots))
            self.slots = [s._replace(thread_key=k) for s, k in zip(self.slots, keys, strict=True)]

    def _store(self, entries: Iterable[Entry], with_links: bool) -> Iterator[Slot]:
        seen: set[int] = set()
        offset = 0
        for entry in entries:
            try:
                message = parse_entry(entry, with_links=with_links)
            except UnreadableMessage as error:
                self.unreadable.append(Unreadable(entry.place, str(error)))
                continue
            in_sent = "sent" in message.labels
            copy = hash((message.message_id, message.sent_at, message.text, in_sent))
            if is_correspondence(message) and not (message.message_id and copy in seen):
                seen.add(copy)
                size = self._spill.write(_packed(message))
                yield Slot(message.sent_at, offset, size, gmail_thread_id(entry.raw), in_sent)
                offset += size

    def load(self, slot: Slot) -> Message:
        self._spill.seek(slot.offset)
        message: Message = pickle.loads(self._spill.read(slot.size))
        return replace(message, sent_at=slot.sent_at) if message.sent_at == UNDATED else message

    def pairs(self, slots: Iterable[Slot]) -> Iterator[tuple[str, Message]]:
        return ((slot.thread_key, self.load(slot)) for slot in slots)


def _packed(message: Message) -> bytes:
    buffer = BytesIO()
    pickler = pickle.Pickler(buffer)
    pickler.dispatch_table = _BY_ARGUMENTS
    pickler.dump(message)
    return buffer.getvalue()


@contextmanager
def open_export(path: Path, clock_time: datetime, *, with_links: bool = True) -> Iterator[Export]:
    entries = progress(read_mailbox(path), "Reading messages")
    with TemporaryFile() as spill:
        try:
            export = Export(entries, spill, clock_time, with_links)
        except OSError as error:
            raise UserError(
                f"Cannot write a temporary file: {error.strerror}. Free some space, or set TMPDIR."
            ) from None
        yield export
