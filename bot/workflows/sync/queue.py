"""The queue of messages to fetch."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from sqlalchemy import ColumnElement, insert, select, update

from bot.mailboxes.gmail.resources import MessageRef, ThreadEntry
from bot.store.tables import Mail, Purpose
from bot.store.transaction import Transaction

_IDS_AT_ONCE = 1000


def _in_lots(mailbox_id: int, gmail_ids: Iterable[str]) -> Iterator[ColumnElement[bool]]:
    remaining = iter(gmail_ids)
    while some := list(islice(remaining, _IDS_AT_ONCE)):
        yield (Mail.mailbox_id == mailbox_id) & Mail.gmail_id.in_(some)


async def find(tx: Transaction, mailbox_id: int, gmail_ids: Iterable[str]) -> dict[str, Mail]:
    found: dict[str, Mail] = {}
    for lot in _in_lots(mailbox_id, gmail_ids):
        found |= {row.gmail_id: row for row in await tx.all(select(Mail).where(lot))}
    return found


async def unknown(tx: Transaction, mailbox_id: int, gmail_ids: Collection[str]) -> set[str]:
    """A rescan names a month of mail, so nothing but ids is loaded."""
    missing = set(gmail_ids)
    for lot in _in_lots(mailbox_id, gmail_ids):
        missing.difference_update(await tx.all(select(Mail.gmail_id).where(lot)))
    return missing


async def enqueue(
    tx: Transaction, mailbox_id: int, refs: Sequence[MessageRef], purpose: Purpose
) -> None:
    """Queues, in this order, the messages that are not known yet, and hastens those that wait."""
    threads = {ref.id: ref.thread_id for ref in refs}
    new = await unknown(tx, mailbox_id, threads)
    for lot in _in_lots(mailbox_id, threads.keys() - new if purpose < Purpose.HISTORY else ()):
        waiting = select(Mail).where(lot, Mail.fetch_at.is_not(None), Mail.purpose > purpose)
        for row in await tx.all(waiting):
            row.purpose = purpose
    shared = {"account_id": tx.account_id, "mailbox_id": mailbox_id, "purpose": purpose}
    rows = [
        {**shared, "gmail_id": gmail_id, "thread_id": thread_id, "fetch_at": tx.now}
        for gmail_id, thread_id in threads.items()
        if gmail_id in new
    ]
    if rows:
        await tx.session.execute(insert(Mail), rows)


def bring_back(tx: Transaction, row: Mail, purpose: Purpose = Purpose.NEW) -> None:
    """Has a message that was passed over, or only learned from, judged after all."""
    row.purpose = purpose
    row.fresh = row.content is not None
    row.fetch_at = None if row.content else tx.now


async def uncounted(tx: Transaction, mailbox_id: int, gmail_ids: Iterable[str]) -> list[Mail]:
    lots = _in_lots(mailbox_id, gmail_ids)
    return [row for lot in lots for row in await tx.all(select(Mail).where(lot, ~Mail.counted))]


async def mark_counted(tx: Transaction, mailbox_id: int, gmail_ids: Iterable[str]) -> None:
    for lot in _in_lots(mailbox_id, gmail_ids):
        counted = update(Mail).where(lot).values(counted=True)
        await tx.execute(counted.execution_options(synchronize_session=False))


async def insist_on(
    tx: Transaction, mailbox_id: int, thread_id: str, entries: Sequence[ThreadEntry]
) -> None:
    """These stopped a reply, and would stop every other unless the card comes to show them."""
    known = await find(tx, mailbox_id, [entry.id for entry in entries])
    await enqueue(tx, mailbox_id, [MessageRef(e.id, thread_id) for e in entries], Purpose.NEW)
    for entry in entries:
        if (row := known.get(entry.id)) and not (row.fetch_at or row.content):
            row.purpose, row.fetch_at = Purpose.NEW, tx.now
            stand_in_for(row, entry.received_at, entry.labels)


def stand_in_for(row: Mail, received_at: datetime, label_ids: frozenset[str]) -> None:
    """Until the message is fetched, its thread shows that it could not be read."""
    row.error, row.fresh = "Gmail has failed to hand it over", True
    row.received_at, row.label_ids = received_at, label_ids


async def unread(tx: Transaction, mailbox_id: int, purpose: Purpose) -> int:
    """A message that keeps failing has a card of its own by now, and is not waited for."""
    waiting = (Mail.fetch_at.is_not(None), Mail.error == "")
    return await tx.count(Mail, Mail.mailbox_id == mailbox_id, Mail.purpose == purpose, *waiting)
