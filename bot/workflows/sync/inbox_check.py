"""Every message in the inbox is counted in a digest, or is about to be.

Polling and assessment are meant to keep that true. This check takes neither on trust: it asks
the mailbox what its inbox holds, and brings whatever is unaccounted for before the owner.
"""

import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from bot.domain.item import Assessment, Filing
from bot.domain.mail import Listed, MessageRef, Place, Query, labels_among
from bot.domain.mailbox_errors import NotFound
from bot.domain.transitions import by_mail
from bot.store.tables import Mail, Mailbox
from bot.store.transaction import Transaction
from bot.workflows.assess import placement
from bot.workflows.assess.assessor import assess_threads
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.owner import Owner
from bot.workflows.services import Services
from bot.workflows.sync import changes, listing

log = logging.getLogger(__name__)

EVERY = timedelta(hours=1)
SPAN = timedelta(days=7)
THREADS_CONFIRMED = 10


def due_at(mailbox: Mailbox) -> datetime:
    return (mailbox.checked_at or mailbox.connected_at) + EVERY


def is_due(mailbox: Mailbox, now: datetime) -> bool:
    return not mailbox.catching_up and now >= due_at(mailbox)


async def run(services: Services, session: MailboxSession, mailbox: Mailbox) -> None:
    database, source = services.database, session.source
    since = max(listing.first_read(mailbox), database.clock() - SPAN)
    refs = await source.search(Query(since, place=Place.INBOX))
    inbox = {ref.id for ref in refs}
    async with database.reading(mailbox.account_id) as tx:
        doubtful = await changes.misplaced(tx, mailbox, since, inbox)
    # A search can lag behind the changes, so a difference is believed only from the thread.
    thread_ids = list(islice({row.thread_id for row in doubtful}, THREADS_CONFIRMED))
    listed: dict[str, Listed] = {}
    for thread_id in thread_ids:
        with suppress(NotFound):
            listed |= {one.id: one for one in await source.thread(thread_id)}
    await source.name_labels(labels_among(listed.values()))
    asked = {*listed, *(row.remote_id for row in doubtful if row.thread_id in thread_ids)}
    async with database.writing(mailbox.account_id) as tx:
        owner = await services.owner(tx)
        session.store_label_names(mailbox := owner.mailbox(mailbox.id))
        rows = await tx.mail.find(mailbox.id, asked)
        places = dict.fromkeys(rows.values(), frozenset({Place.TRASH}))
        for key in rows.keys() & listed.keys():
            # What moved it may have been a label that marks it as private.
            places[rows[key]], rows[key].labels = listed[key].places, listed[key].labels
        await changes.set_places(tx, owner, mailbox, places)
        await _queue_unknown(tx, mailbox, refs)
        await _account_for(tx, owner, mailbox, await tx.mail.uncounted(mailbox.id, inbox))
        mailbox.checked_at = tx.now


async def _queue_unknown(tx: Transaction, mailbox: Mailbox, refs: list[MessageRef]) -> None:
    unknown = await tx.mail.unknown(mailbox.id, {ref.id for ref in refs})
    await changes.queue_arrivals(tx, mailbox, [ref for ref in refs[::-1] if ref.id in unknown])


async def _account_for(
    tx: Transaction, owner: Owner, mailbox: Mailbox, uncounted: Collection[Mail]
) -> None:
    missed = await _not_on_their_way(tx, mailbox, uncounted)
    for row in missed:
        if not (row.is_news and (row.content or row.error)):
            row.bring_back(tx.now)
    await assess_threads(tx, owner, mailbox, [row.thread_id for row in missed])
    for row in await _not_on_their_way(tx, mailbox, missed):
        log.warning("no item took a message in the inbox", extra={"remote_id": row.remote_id})
        await _show_by_itself(tx, row)


async def _not_on_their_way(
    tx: Transaction, mailbox: Mailbox, rows: Collection[Mail]
) -> list[Mail]:
    """Neither being fetched, nor waiting for a digest or for a reply in their thread to settle."""
    news = (item for item in await tx.items.news() if item.mailbox_id == mailbox.id)
    announced = {remote_id for item in news for remote_id in item.assessment.strand}
    busy = {item.thread_id for item in await tx.items.in_flight() if item.mailbox_id == mailbox.id}
    return [
        row
        for row in rows
        if row.remote_id not in announced and row.thread_id not in busy
        if not (row.fetch_at and row.is_news)
        if row.received_at is None or Place.INBOX in row.places
    ]


async def _show_by_itself(tx: Transaction, row: Mail) -> None:
    verdict, gist = placement.unreadable("it is in your inbox, and I could not place it")
    at = row.received_at or tx.now
    assessment = Assessment(verdict, gist, (row.remote_id,), at, verdict.category)
    item = await tx.items.add(row.mailbox_id, row.thread_id, assessment, Filing(in_inbox=True))
    await tx.apply(item, by_mail.unaccounted(item, tx.now))
