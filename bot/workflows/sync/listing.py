"""Asking the mailbox what there is to read."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.domain.mail import Change, ChangeKind, MessageRef, Place, Query
from bot.domain.mailbox import MailSource
from bot.domain.mailbox_errors import CursorExpired
from bot.store.tables import Mailbox

FIRST_LOOK_BACK = timedelta(days=3)
RESCAN_MARGIN = timedelta(days=1)
RESCAN_INBOX = timedelta(days=30)

HISTORY_SPAN = timedelta(days=180)
HISTORY_SENT = 200
HISTORY_ANY = 500


@dataclass(frozen=True, slots=True)
class Listing:
    cursor: str
    changes: list[Change] = field(default_factory=list)
    found: list[MessageRef] = field(default_factory=list)
    """From a scan, newest first."""
    inbox_since: datetime | None = None
    inbox: frozenset[str] = frozenset()
    """After a rescan: every message in the inbox since `inbox_since`."""

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.found or self.inbox_since)

    @property
    def may_bring_mail(self) -> bool:
        """It is more than labels, which are mostly the echo of our own."""
        moves = (one.kind is ChangeKind.ARRIVED or one.places for one in self.changes)
        return bool(self.found or self.inbox_since or any(moves))


def first_read(mailbox: Mailbox) -> datetime:
    """Mail from here on is news. What is older is read only to learn from, or for a report."""
    return mailbox.connected_at - FIRST_LOOK_BACK


async def list_changes(source: MailSource, mailbox: Mailbox) -> Listing:
    if mailbox.cursor is None or mailbox.read_at is None:
        return await _first_scan(source, first_read(mailbox))
    try:
        changes, cursor = await source.changes(mailbox.cursor)
    except CursorExpired:
        return await _rescan(source, first_read(mailbox), mailbox.read_at)
    return Listing(cursor, changes)


async def _first_scan(source: MailSource, since: datetime) -> Listing:
    # The cursor comes first, so mail that arrives during the listing is after it.
    cursor = await source.cursor()
    inbox = await source.search(Query(since, place=Place.INBOX))
    sent = await source.search(Query(since, place=Place.SENT))
    # An answer is read just before the mail that it answers, which is then never offered.
    answers: dict[str, list[MessageRef]] = {}
    for ref in sent:
        answers.setdefault(ref.thread_id, []).append(ref)
    found = [each for ref in inbox for each in (*answers.pop(ref.thread_id, ()), ref)]
    return Listing(cursor, found=[*found, *sent])


async def _rescan(source: MailSource, start: datetime, read_at: datetime) -> Listing:
    cursor = await source.cursor()
    inbox_since = max(start, read_at - RESCAN_INBOX)
    everything = await source.search(Query(max(start, read_at - RESCAN_MARGIN)))
    inbox = await source.search(Query(inbox_since, place=Place.INBOX))
    return Listing(
        cursor,
        found=list(dict.fromkeys([*everything, *inbox])),
        inbox_since=inbox_since,
        inbox=frozenset(ref.id for ref in inbox),
    )


async def list_history(source: MailSource, mailbox: Mailbox) -> list[MessageRef]:
    """What to learn from: Sent, then a plain sample, so that ignored mail is seen too."""
    end = first_read(mailbox)
    start = end - HISTORY_SPAN
    sent = await source.search(Query(start, end, Place.SENT, HISTORY_SENT))
    return [*sent, *await source.search(Query(start, end, limit=HISTORY_ANY))]
