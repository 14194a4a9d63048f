"""Recording a listing. The cursor is committed with the work that it produced."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.domain.states import Occasion
from bot.google.resources import Change, MessageRef
from bot.store.tables import Item, Mail, Mailbox, Purpose
from bot.store.transaction import Transaction
from bot.workflows.assessment.assessor import assess_threads
from bot.workflows.assessment.conversation import DISCARDED
from bot.workflows.services import Owner
from bot.workflows.sync import queue
from bot.workflows.sync.listing import Listing

OUTAGE = timedelta(hours=2)
FLOOD = 200
NOT_MAIL = DISCARDED | {"DRAFT", "CHAT"}


async def record(tx: Transaction, owner: Owner, mailbox: Mailbox, listing: Listing) -> None:
    known = await queue.find(tx, mailbox.id, {change.message.id for change in listing.changes})
    arrived = [change.message for change in listing.changes if _is_arrival(change)]
    await _queue(tx, mailbox, [*reversed(listing.found), *arrived])
    threads = _relabel(tx, listing.changes, known)
    if listing.inbox_since:
        threads |= await _reconcile_inbox(tx, mailbox, listing.inbox_since, listing.inbox)
    await assess_threads(tx, owner, mailbox, threads)
    if listing.changes or listing.found:
        mailbox.changed_at = tx.now
    mailbox.cursor, mailbox.read_at = listing.cursor, tx.now


def _is_arrival(change: Change) -> bool:
    if change.kind == "added":
        return not change.message.labels & NOT_MAIL
    # Rescued from spam or the bin, or a draft that became a sent message.
    return change.kind == "labelled" and bool(change.labels & {"INBOX", "SENT"})


async def _queue(tx: Transaction, mailbox: Mailbox, oldest_first: Sequence[MessageRef]) -> None:
    """A backlog is read newest first and ends in one digest; other mail may raise alerts."""
    if mailbox.read_at is None:
        occasion = Occasion.FIRST
    else:
        unknown = await queue.unknown(tx, mailbox.id, {ref.id for ref in oldest_first})
        if not unknown or (tx.now - mailbox.read_at < OUTAGE and len(unknown) < FLOOD):
            await queue.enqueue(tx, mailbox.id, oldest_first, Purpose.NEW)
            return
        occasion = Occasion.CATCH_UP
    await queue.enqueue(tx, mailbox.id, oldest_first[::-1], Purpose.BACKLOG)
    mailbox.catching_up, mailbox.backlog_read = mailbox.catching_up or occasion, 0


def _relabel(tx: Transaction, changes: Sequence[Change], known: dict[str, Mail]) -> set[str]:
    """Returns the threads whose place in the mailbox ended up different."""
    before = {gmail_id: _place(row) for gmail_id, row in known.items()}
    for change in changes:
        if row := known.get(change.message.id):
            if change.kind == "labelled":
                row.label_ids |= change.labels
            elif change.kind == "unlabelled":
                row.label_ids -= change.labels
            elif change.kind == "deleted":
                row.label_ids |= {"TRASH"}
    moved = [row for gmail_id, row in known.items() if _place(row) != before[gmail_id]]
    for row in moved:
        if "INBOX" in row.label_ids and (row.content is None or row.purpose == Purpose.HISTORY):
            _bring_back(tx, row)
    return {row.thread_id for row in moved}


def _place(row: Mail) -> frozenset[str]:
    return row.label_ids & (DISCARDED | {"INBOX"})


def _bring_back(tx: Transaction, row: Mail) -> None:
    """The owner moved mail that was never reviewed into the inbox."""
    row.purpose = Purpose.NEW
    row.fresh = row.content is not None
    row.fetch_at = None if row.content else tx.now


async def _reconcile_inbox(
    tx: Transaction, mailbox: Mailbox, since: datetime, inbox: Collection[str]
) -> set[str]:
    """The history that was lost would have told of mail that was archived or brought back."""
    recent = (Mail.mailbox_id == mailbox.id, Mail.received_at > since + timedelta(minutes=1))
    labels = await tx.session.execute(select(Mail.gmail_id, Mail.label_ids).where(*recent))
    moved = [key for key, ids in labels if ("INBOX" in ids) != (key in inbox)]
    rows = (await queue.find(tx, mailbox.id, moved)).values()
    for row in rows:
        if row.gmail_id not in inbox:
            row.label_ids -= {"INBOX"}
            continue
        row.label_ids = row.label_ids - DISCARDED | {"INBOX"}
        if row.content is None:
            _bring_back(tx, row)
    return {row.thread_id for row in rows}


async def relabelled_by_owner(
    tx: Transaction, mailbox: Mailbox, changes: Sequence[Change]
) -> dict[Item, set[str]]:
    """Items that got `Triage/` labels which we are not keeping there. It may be our own echo."""
    added: dict[str, set[str]] = {}
    for change in changes:
        names = {mailbox.label_names.get(label, "") for label in change.labels}
        if change.kind == "labelled" and (ours := {n for n in names if n.startswith("Triage/")}):
            added.setdefault(change.message.thread_id, set()).update(ours)
        elif change.kind == "unlabelled":
            added.get(change.message.thread_id, set()).difference_update(names)
    if not added:
        return {}
    query = select(Item).where(Item.mailbox_id == mailbox.id, Item.thread_id.in_(added))
    return {
        item: foreign
        for item in await tx.all(query)
        if (foreign := added[item.thread_id] - item.labels)
    }
