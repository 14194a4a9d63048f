"""Recording a listing. The cursor is committed with the work that it produced."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from bot.domain.mail import DISCARDED, NOT_MAIL, Change, ChangeKind, MessageRef, Place, Purpose
from bot.domain.states import Occasion
from bot.store.tables import Mail, Mailbox
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import assess_threads
from bot.workflows.owner import Owner
from bot.workflows.sync.listing import Listing

OUTAGE = timedelta(hours=2)
FLOOD = 200
_PLACES_THAT_MATTER = DISCARDED | {Place.INBOX}


async def record(tx: Transaction, owner: Owner, mailbox: Mailbox, listing: Listing) -> None:
    known = await tx.mail.find(mailbox.id, {change.message.id for change in listing.changes})
    arrived = [change.message for change in listing.changes if _is_arrival(change)]
    await queue_arrivals(tx, mailbox, [*reversed(listing.found), *arrived])
    places = _follow(listing.changes, known)
    if listing.inbox_since:
        # The changes that were lost would have told of mail that was archived or brought back.
        for row in await misplaced(tx, mailbox, listing.inbox_since, listing.inbox):
            if row.remote_id in listing.inbox:
                places[row] = row.places - DISCARDED | {Place.INBOX}
            else:
                places[row] = row.places - {Place.INBOX}
    away = {change.message.id for change in listing.changes if _is_departure(change)}
    await set_places(tx, owner, mailbox, places, away)
    if listing.changes or listing.found:
        mailbox.changed_at = tx.now
    mailbox.cursor, mailbox.read_at = listing.cursor, tx.now


def _is_arrival(change: Change) -> bool:
    if change.kind is ChangeKind.ARRIVED:
        return not change.places & NOT_MAIL
    # Rescued from spam or the bin, or a draft that became a sent message.
    return change.kind is ChangeKind.GAINED and bool(change.places & {Place.INBOX, Place.SENT})


def _is_departure(change: Change) -> bool:
    return change.kind is ChangeKind.LOST and Place.INBOX in change.places


async def queue_arrivals(
    tx: Transaction, mailbox: Mailbox, oldest_first: Sequence[MessageRef]
) -> None:
    """A backlog is read newest first and ends in one digest; other mail may raise alerts."""
    if mailbox.read_at is None:
        occasion = Occasion.FIRST
    else:
        if not await _is_a_backlog(tx, mailbox.id, oldest_first, tx.now - mailbox.read_at):
            await tx.mail.enqueue(mailbox.id, oldest_first, Purpose.NEW)
            return
        occasion = Occasion.CATCH_UP
    await tx.mail.enqueue(mailbox.id, oldest_first[::-1], Purpose.BACKLOG)
    mailbox.catching_up, mailbox.backlog_read = mailbox.catching_up or occasion, 0


async def _is_a_backlog(
    tx: Transaction, mailbox_id: int, refs: Sequence[MessageRef], since_last_read: timedelta
) -> bool:
    enough = FLOOD if since_last_read < OUTAGE else 1
    ids = {ref.id for ref in refs}
    return len(ids) >= enough and len(await tx.mail.unknown(mailbox_id, ids)) >= enough


def _follow(changes: Sequence[Change], known: Mapping[str, Mail]) -> dict[Mail, frozenset[Place]]:
    """Keeps each row's labels current, and returns where each message lies now."""
    places = {row: row.places for row in known.values()}
    for change in changes:
        if (row := known.get(change.message.id)) is None:
            continue
        if change.kind is ChangeKind.LOST:
            places[row], row.labels = places[row] - change.places, row.labels - change.labels
        else:
            # What arrives again was moved, perhaps out of the bin.
            before = places[row] - DISCARDED if change.kind is ChangeKind.ARRIVED else places[row]
            places[row], row.labels = before | change.places, row.labels | change.labels
    return places


async def set_places(
    tx: Transaction,
    owner: Owner,
    mailbox: Mailbox,
    places: Mapping[Mail, frozenset[Place]],
    away: Collection[str] = (),
) -> None:
    """And judges again the threads in which a message was archived, discarded or brought back.

    What has been `away` from the inbox since the last look has moved, even if it is back by now.
    """
    moved = [
        row
        for row, now in places.items()
        if (row.places ^ now) & _PLACES_THAT_MATTER
        or (row.remote_id in away and _is_in_the_inbox(now))
    ]
    for row, now in places.items():
        row.places = now
    for row in moved:
        if _is_in_the_inbox(row.places):
            row.counted = False
            if row.content is None or not row.is_news:
                row.bring_back(tx.now)
    await assess_threads(tx, owner, mailbox, [row.thread_id for row in moved])


async def misplaced(
    tx: Transaction, mailbox: Mailbox, since: datetime, inbox: Collection[str]
) -> Collection[Mail]:
    """Fetched mail that we have in the inbox and `inbox` does not, or the other way round."""
    ours = await tx.mail.places_since(mailbox.id, since + timedelta(minutes=1))
    wrong = [key for key, places in ours.items() if _is_in_the_inbox(places) != (key in inbox)]
    return (await tx.mail.find(mailbox.id, wrong)).values()


def _is_in_the_inbox(places: frozenset[Place]) -> bool:
    return Place.INBOX in places and not places & DISCARDED
