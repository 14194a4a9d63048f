"""One slice of work on a mailbox: poll, fetch a few messages, write a few labels."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from sqlalchemy import func, select

from bot.domain.jobs import Job, Ticket, earliest
from bot.domain.mailbox_errors import (
    AccessRevoked,
    MailboxError,
    NotFound,
    RateLimited,
    Unavailable,
)
from bot.mailboxes.gmail.client import Connection
from bot.mailboxes.gmail.quota import COST
from bot.store.tables import Item, Mail, Mailbox, Purpose
from bot.store.transaction import Gone, Transaction
from bot.store.vault import WrongKey
from bot.workflows.accounts import introduce
from bot.workflows.outbox import labels
from bot.workflows.services import Services
from bot.workflows.sync import (
    blindness,
    changes,
    description,
    fetching,
    inbox_check,
    listing,
    look_back,
    pace,
    queue,
)
from bot.workflows.sync.progress import note_progress
from bot.workflows.teaching import correct_from_gmail

log = logging.getLogger(__name__)

MESSAGES_AT_ONCE = 20
RELABELS_CHECKED = 10
_CONTEXT_UNITS = COST["threads.get"] + fetching.CONTEXT_MESSAGES * COST["messages.get.raw"]


async def sync(services: Services, ticket: Ticket) -> datetime | None:
    async with services.database.reading(ticket.account_id) as tx:
        mailbox = await tx.get(Mailbox, ticket.subject_id)
        used = await pace.quota(mailbox.id).used(tx)
    if mailbox.retry_at and tx.now < mailbox.retry_at:
        return mailbox.retry_at
    work = None
    failure: Exception | None = None
    try:
        work = _Slice(services, services.connect(mailbox), mailbox, used)
        await work.run(tx.now)
    except (MailboxError, WrongKey) as error:
        failure = error
    except Gone:
        raise
    except Exception as error:
        # Whatever keeps the mail from being read, the owner must hear of it.
        log.exception("sync failed", extra={"mailbox_id": mailbox.id})
        failure = RuntimeError(f"{type(error).__name__} on my side")
    async with services.database.writing(ticket.account_id) as tx:
        mailbox = await tx.get(Mailbox, ticket.subject_id)
        mailbox.retry_at = None
        if work:
            await work.charge(tx)
            if work.could_read(failure):
                await blindness.note_success(tx, mailbox)
        if failure:
            await blindness.note_failure(tx, mailbox, failure)
        throttled = work is None or work.throttled or failure is not None
        if mailbox.catching_up or not mailbox.learned:
            await note_progress(tx, await services.owner(tx), mailbox, throttled)
        return mailbox.retry_at or await _next_slice(tx, mailbox, throttled)


async def _next_slice(tx: Transaction, mailbox: Mailbox, throttled: bool) -> datetime | None:
    if throttled:
        return earliest(mailbox.poll_at, await pace.quota(mailbox.id).frees_at(tx))
    queued = (Mail.mailbox_id == mailbox.id, Mail.fetch_at.is_not(None))
    to_label = (Item.mailbox_id == mailbox.id, Item.label_at.is_not(None))
    fetch_at = await tx.first(select(func.min(Mail.fetch_at)).where(*queued))
    if not (fetch_at or mailbox.history_listed):
        return tx.now
    label_at = await tx.first(select(func.min(Item.label_at)).where(*to_label))
    return earliest(mailbox.poll_at, fetch_at, label_at)


class _Slice:
    def __init__(
        self, services: Services, connection: Connection, mailbox: Mailbox, used: int
    ) -> None:
        self.services, self.database = services, services.database
        self.connection, self.gmail = connection, connection.gmail
        self.mailbox, self.account_id = mailbox, mailbox.account_id
        self._used_before, self._charged, self._fetched = used, 0, False
        self.throttled = False
        """Work is waiting for quota."""

    def could_read(self, failure: Exception | None) -> bool:
        """A poll proves nothing while mail waits; a rate limit that lets some by is no outage."""
        if self._fetched:
            return failure is None or isinstance(failure, RateLimited)
        return failure is None and not self.throttled

    async def charge(self, tx: Transaction, ahead: int = 0) -> None:
        if (units := self.gmail.units + ahead - self._charged) > 0:
            await pace.quota(self.mailbox.id).record(tx, units)
            self._charged += units

    def _spare(self, purpose: Purpose) -> int:
        return pace.CEILING[purpose] - self._used_before - self.gmail.units

    async def run(self, now: datetime) -> None:
        if self.mailbox.described_at is None:
            await introduce(self.services, self.account_id)
            self.mailbox = await description.describe(self.services, self.connection, self.mailbox)
        if polls := now >= self.mailbox.poll_at or self.mailbox.failures:
            await description.keep_watch(self.services, self.connection, self.mailbox)
            await self._poll()
        await self._fetch(now)
        spare = self._spare(Purpose.NEW)
        if not await labels.write(self.services, self.gmail, self.mailbox, spare):
            self.throttled = True
        # These come last and stay due, so that new mail never waits for them.
        with suppress(Unavailable):
            if polls and inbox_check.is_due(self.mailbox, now) and self._spare(Purpose.HISTORY) > 0:
                await inbox_check.run(self.services, self.gmail, self.mailbox)
            if look_back.is_due(self.mailbox) and self._spare(Purpose.BACKLOG) > 0:
                await look_back.run(self.services, self.gmail, self.mailbox)

    async def _poll(self) -> None:
        asked_at = self.mailbox.poll_at
        found = await listing.list_changes(self.gmail, self.mailbox)
        await self._name(label for change in found.changes for label in change.labels)
        relabelled = await self._labels_now(found)
        async with self.database.writing(self.account_id) as tx:
            owner = await self.services.owner(tx)
            self.mailbox = mailbox = owner.mailbox(self.mailbox.id)
            await changes.record(tx, owner, mailbox, found)
            for item_id, names in relabelled.items():
                await correct_from_gmail(tx, owner, await tx.get(Item, item_id), names)
            # A poll that was asked for meanwhile, by a push or by the owner, still stands.
            if mailbox.poll_at == asked_at:
                mailbox.poll_at = pace.next_poll(self.services, mailbox, tx.now)
            if owner.account.digest_wanted:
                tx.wake(Job.PRESENT)

    async def _name(self, label_ids: Iterable[str]) -> None:
        if description.has_new_label(self.mailbox, label_ids):
            self.mailbox = await description.describe(self.services, self.connection, self.mailbox)

    async def _labels_now(self, found: listing.Listing) -> dict[int, set[str]]:
        """History also echoes our own labels, so the thread is asked, as far as quota allows."""
        if not any(change.kind == "labelled" for change in found.changes):
            return {}
        async with self.database.reading(self.account_id) as tx:
            items = await changes.relabelled_by_owner(tx, self.mailbox, found.changes)
        names = {item.id: added | item.labels for item, added in items.items()}
        for item in list(items)[:RELABELS_CHECKED]:
            with suppress(NotFound):
                entries = await self.gmail.thread(item.thread_id)
                ids = {label for entry in entries for label in entry.labels}
                names[item.id] = {self.mailbox.label_names.get(label, label) for label in ids}
        return names

    async def _fetch(self, now: datetime) -> None:
        rows = await self._next_in_queue()
        if not rows:
            if not self.mailbox.history_listed and not self.throttled:
                await self._queue_history()
            return
        if description.is_stale(self.mailbox, now):
            self.mailbox = await description.describe(self.services, self.connection, self.mailbox)
        async with self.database.writing(self.account_id) as tx:
            # Paid for first, so that a crash cannot spend what is kept for sends.
            await self.charge(tx, ahead=len(rows) * COST["messages.get.raw"])
        results = await fetching.fetch(self.gmail, self.mailbox, [row.gmail_id for row in rows])
        if all(isinstance(result, Unavailable) for result in results.values()):
            await self._rule_out_an_outage()
        if rows[0].purpose == Purpose.NEW:
            results |= await self._context(results)
        fetched = [result for result in results.values() if isinstance(result, fetching.Fetched)]
        await self._name(label for message in fetched for label in message.label_ids)
        async with self.database.writing(self.account_id) as tx:
            owner = await self.services.owner(tx)
            self.mailbox = owner.mailbox(self.mailbox.id)
            await fetching.store(tx, owner, self.mailbox, results)
            if rows[0].purpose in (Purpose.BACKLOG, Purpose.LOOK_BACK):
                tx.wake(Job.PRESENT)
        self._fetched = bool(fetched)
        for result in results.values():
            if isinstance(result, RateLimited | AccessRevoked):
                raise result

    async def _rule_out_an_outage(self) -> None:
        """Raises if a message that came before fails too: then the new ones are not to blame."""
        async with self.database.reading(self.account_id) as tx:
            known_good = await fetching.last_fetched(tx, self.mailbox)
        await self.gmail.fetch(known_good, lambda _: None)

    async def _next_in_queue(self) -> list[Mail]:
        async with self.database.reading(self.account_id) as tx:
            due = select(Mail).where(Mail.mailbox_id == self.mailbox.id, Mail.fetch_at <= tx.now)
            rows = await tx.all(due.order_by(Mail.purpose, Mail.id).limit(MESSAGES_AT_ONCE))
        if not rows:
            return []
        first = rows[0]
        affordable = max(0, self._spare(Purpose(first.purpose)) // pace.UNITS_PER_MESSAGE)
        self.throttled = affordable == 0
        # A message that keeps failing goes alone, so that it cannot fail a batch with it.
        if first.failed_fetches > 1:
            return [first][:affordable]
        alike = [row for row in rows if row.purpose == first.purpose and row.failed_fetches <= 1]
        return alike[:affordable]

    async def _context(self, results: fetching.Results) -> fetching.Results:
        context: fetching.Results = {}
        for reply in fetching.replies_among(results).items():
            async with self.database.reading(self.account_id) as tx:
                alone = await fetching.is_alone(tx, self.mailbox, *reply)
            if alone and self._spare(Purpose.NEW) >= _CONTEXT_UNITS:
                context |= await fetching.fetch_context(self.gmail, self.mailbox, *reply)
        return context

    async def _queue_history(self) -> None:
        refs = await listing.list_history(self.gmail, self.mailbox)
        async with self.database.writing(self.account_id) as tx:
            await queue.enqueue(tx, self.mailbox.id, refs, Purpose.HISTORY)
            (await tx.get(Mailbox, self.mailbox.id)).history_listed = True
