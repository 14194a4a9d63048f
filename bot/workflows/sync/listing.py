"""Asking Gmail what there is to read."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.domain.mailbox_errors import NotFound
from bot.mailboxes.gmail.api import Gmail
from bot.mailboxes.gmail.resources import Change, MessageRef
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


def first_read(mailbox: Mailbox) -> datetime:
    """Mail from here on is news. What is older is read only to learn from, or for a report."""
    return mailbox.connected_at - FIRST_LOOK_BACK


async def list_changes(gmail: Gmail, mailbox: Mailbox) -> Listing:
    if mailbox.cursor is None or mailbox.read_at is None:
        return await _first_scan(gmail, first_read(mailbox))
    changes: list[Change] = []
    token = None
    try:
        while True:
            page = await gmail.history(mailbox.cursor, token)
            changes += page.changes
            if not (token := page.next_page_token):
                return Listing(page.history_id, changes)
    except NotFound:
        return await _rescan(gmail, first_read(mailbox), mailbox.read_at)


async def _first_scan(gmail: Gmail, since: datetime) -> Listing:
    # The cursor comes first, so mail that arrives during the listing is after it.
    cursor = (await gmail.profile()).history_id
    inbox = await list_all(gmail, "INBOX", since)
    sent = await list_all(gmail, "SENT", since)
    # An answer is read just before the mail that it answers, which is then never offered.
    answers: dict[str, list[MessageRef]] = {}
    for ref in sent:
        answers.setdefault(ref.thread_id, []).append(ref)
    found = [each for ref in inbox for each in (*answers.pop(ref.thread_id, ()), ref)]
    return Listing(cursor, found=[*found, *sent])


async def _rescan(gmail: Gmail, start: datetime, read_at: datetime) -> Listing:
    cursor = (await gmail.profile()).history_id
    inbox_since = max(start, read_at - RESCAN_INBOX)
    everything = await list_all(gmail, None, max(start, read_at - RESCAN_MARGIN))
    inbox = await list_all(gmail, "INBOX", inbox_since)
    return Listing(
        cursor,
        found=list(dict.fromkeys([*everything, *inbox])),
        inbox_since=inbox_since,
        inbox=frozenset(ref.id for ref in inbox),
    )


async def list_all(
    gmail: Gmail, label: str | None, since: datetime, until: datetime | None = None
) -> list[MessageRef]:
    refs: list[MessageRef] = []
    token = None
    while True:
        page = await gmail.list_messages(label=label, after=since, before=until, page_token=token)
        refs += page.refs
        if not (token := page.next_page_token):
            return refs


async def list_history(gmail: Gmail, mailbox: Mailbox) -> list[MessageRef]:
    """What to learn from: Sent, then a plain sample, so that ignored mail is seen too."""
    end = first_read(mailbox)
    start = end - HISTORY_SPAN
    sent = await gmail.list_messages(label="SENT", after=start, before=end, limit=HISTORY_SENT)
    sample = await gmail.list_messages(after=start, before=end, limit=HISTORY_ANY)
    return [*sent.refs, *sample.refs]
