"""Recording a listing. The cursor is committed with the work that it produced."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.domain.states import Occasion
from bot.mailboxes.gmail.resources import Change, MessageRef
from bot.store.tables import Item, Mail, Mailbox, Purpose, leading
from bot.store.transaction import Transaction
from bot.workflows.assessment.assessor import assess_threads
from bot.workflows.assessment.conversation import DISCARDED
from bot.workflows.owner import Owner
from bot.workflows.sync import queue
from bot.workflows.sync.listing import Listing

OUTAGE = timedelta(hours=2)
FLOOD = 200
NOT_MAIL = DISCARDED | {"DRAFT", "CHAT"}
_PLACES = DISCARDED | {"INBOX"}


async def record(tx: Transaction, owner: Owner, mailbox: Mailbox, listing: Listing) -> None:
    known = await queue.find(tx, mailbox.id, {change.message.id for change in listing.changes})
    arrived = [change.message for change in listing.changes if _is_arrival(change)]
    await queue_arrivals(tx, mailbox, [*reversed(listing.found), *arrived])
    labels = _relabelled(listing.changes, known)
    if listing.inbox_since:
        # The history that was lost would have told of mail that was archived or brought back.
        for row in await misplaced(tx, mailbox, listing.inbox_since, listing.inbox):
            is_in = row.gmail_id in listing.inbox
            labels[row] = (
                row.label_ids - DISCARDED | {"INBOX"} if is_in else row.label_ids - {"INBOX"}
            )
    await set_labels(tx, owner, mailbox, labels)
    if listing.changes or listing.found:
        mailbox.changed_at = tx.now
    mailbox.cursor, mailbox.read_at = listing.cursor, tx.now


def _is_arrival(change: Change) -> bool:
    if change.kind == "added":
        return not change.message.labels & NOT_MAIL
    # Rescued from spam or the bin, or a draft that became a sent message.
    return change.kind == "labelled" and bool(change.labels & {"INBOX", "SENT"})


async def queue_arrivals(
    tx: Transaction, mailbox: Mailbox, oldest_first: Sequence[MessageRef]
) -> None:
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


def _relabelled(changes: Sequence[Change], known: dict[str, Mail]) -> dict[Mail, frozenset[str]]:
    labels = {row: row.label_ids for row in known.values()}
    for change in changes:
        if row := known.get(change.message.id):
            if change.kind == "labelled":
                labels[row] |= change.labels
            elif change.kind == "unlabelled":
                labels[row] -= change.labels
            elif change.kind == "deleted":
                labels[row] |= {"TRASH"}
    return labels


async def set_labels(
    tx: Transaction, owner: Owner, mailbox: Mailbox, labels: Mapping[Mail, frozenset[str]]
) -> None:
    """And follows the messages whose place in the mailbox is different for it."""
    moved = [row for row, now in labels.items() if (row.label_ids ^ now) & _PLACES]
    for row, now in labels.items():
        row.label_ids = now
    for row in moved:
        if "INBOX" in row.label_ids and not row.label_ids & DISCARDED:
            row.counted = False
            if row.content is None or not row.is_news:
                queue.bring_back(tx, row)
    await assess_threads(tx, owner, mailbox, [row.thread_id for row in moved])


async def misplaced(
    tx: Transaction, mailbox: Mailbox, since: datetime, inbox: Collection[str]
) -> Collection[Mail]:
    """Fetched mail that we have in the inbox and `inbox` does not, or the other way round."""
    recent = (Mail.mailbox_id == mailbox.id, Mail.received_at > since + timedelta(minutes=1))
    labels = await tx.session.execute(select(Mail.gmail_id, Mail.label_ids).where(*recent))
    wrong = [key for key, ids in labels if (ids & _PLACES == {"INBOX"}) != (key in inbox)]
    return (await queue.find(tx, mailbox.id, wrong)).values()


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
    items = filter(None, map(leading, await tx.threads_of(await tx.all(query))))
    return {item: foreign for item in items if (foreign := added[item.thread_id] - item.labels)}
