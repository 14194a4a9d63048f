"""One slice of work on a mailbox: poll, fetch a few messages, write a few labels."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from bot.domain.jobs import Job, Ticket, earliest
from bot.domain.mail import MessageRef, Purpose, labels_among
from bot.domain.mailbox_errors import AccessRevoked, MailboxError, RateLimited, Unavailable
from bot.store.errors import Gone
from bot.store.queries.accounts import Arrears
from bot.store.tables import Mail, Mailbox
from bot.store.transaction import Transaction
from bot.workflows.mailbox_session import MailboxSession, quota_meter
from bot.workflows.outbox import labels
from bot.workflows.services import Services
from bot.workflows.slack_profile import take_slack_profile
from bot.workflows.sync import (
    description,
    fetching,
    inbox_check,
    listing,
    look_back,
    missing_reader,
    outages,
    polling,
    quiet,
)
from bot.workflows.sync.progress import note_progress
from triage.history import History
from triage.mail.message import Thread
from triage.pipeline import assess
from triage.verdict import Category

log = logging.getLogger(__name__)

MESSAGES_AT_ONCE = 20


async def sync(services: Services, ticket: Ticket) -> datetime | None:
    async with services.database.reading(ticket.account_id) as tx:
        mailbox = await tx.mailboxes.get(ticket.subject_id)
        if mailbox.retry_at and tx.now < mailbox.retry_at:
            return mailbox.retry_at
        used = await quota_meter(mailbox.id).used(tx)
        arrears = await tx.mailboxes.arrears(mailbox.id)
    work, failure = None, None
    try:
        work = _Slice(services, MailboxSession(services, mailbox, used), mailbox)
        await work.run(tx.now, arrears)
    except MailboxError as error:
        failure = error
    except Gone:
        raise
    except Exception as error:
        # Whatever keeps the mail from being read, the owner must hear of it.
        log.exception("sync failed", extra={"mailbox_id": mailbox.id})
        failure = MailboxError(f"{type(error).__name__} on my side")
    async with services.database.writing(ticket.account_id) as tx:
        owner = await services.owner(tx)
        mailbox = owner.mailbox(ticket.subject_id)
        mailbox.retry_at = mailbox.quiet_until = None
        if work:
            await work.session.charge(tx)
            if work.could_read(failure):
                await outages.note_success(tx, owner, mailbox)
        if failure:
            await outages.note_failure(tx, mailbox, failure)
            if owner.account.digest_wanted:  # The next try may be too late to wait for.
                tx.wake(Job.PRESENT)
        if mailbox.catching_up or not mailbox.learned:
            throttled = work is None or work.throttled or failure is not None
            await note_progress(tx, owner, mailbox, throttled)
        await missing_reader.report(tx, services.reader)
        if failure or not work:
            return mailbox.retry_at
        return await work.next_at(tx, mailbox)


class _Slice:
    def __init__(self, services: Services, session: MailboxSession, mailbox: Mailbox) -> None:
        self.services, self.database = services, services.database
        self.session, self.source = session, session.source
        self.mailbox, self.account_id = mailbox, mailbox.account_id
        self._fetched = False
        self._had_work = False
        """There may have been something to fetch or to label."""
        self.throttled = False
        """Work is waiting for quota."""

    def could_read(self, failure: MailboxError | None) -> bool:
        """A poll proves nothing while mail waits; a rate limit that lets some by is no outage."""
        if self._fetched:
            return failure is None or isinstance(failure, RateLimited)
        return failure is None and not self.throttled

    async def run(self, now: datetime, arrears: Arrears) -> None:
        services, session = self.services, self.session
        self._had_work = (
            bool(arrears.fetch_at or arrears.filing_at) or not self.mailbox.history_listed
        )
        if self.mailbox.described_at is None:
            await take_slack_profile(services, self.account_id)
            self.mailbox = await description.describe(services, session, self.mailbox)
        if polls := now >= self.mailbox.poll_at or self.mailbox.failures:
            await description.keep_watch(services, session, self.mailbox)
            found = await listing.list_changes(self.source, self.mailbox)
            self.mailbox = await polling.take_in(services, session, self.mailbox, found)
            self._had_work |= found.may_bring_mail
        if self._had_work:
            await self._fetch(now)
        if arrears.awaits_reader_since and services.reader.is_ready:
            await missing_reader.catch_up(services, self.mailbox)
        if self._had_work and not await labels.write(services, session, self.mailbox):
            self.throttled = True
        # These come last and stay due, so that new mail never waits for them.
        with suppress(Unavailable):
            if (
                polls
                and inbox_check.is_due(self.mailbox, now)
                and session.spare(Purpose.HISTORY) > 0
            ):
                await inbox_check.run(services, session, self.mailbox)
            if look_back.is_due(self.mailbox) and session.spare(Purpose.BACKLOG) > 0:
                await look_back.run(services, self.source, self.mailbox)

    async def next_at(self, tx: Transaction, mailbox: Mailbox) -> datetime | None:
        """When the next slice is due, after one that did not fail."""
        arrears = await tx.mailboxes.arrears(mailbox.id)
        if arrears.awaits_reader_since and self.services.reader.is_ready:
            return tx.now
        if self.throttled:
            return earliest(mailbox.poll_at, await quota_meter(mailbox.id).frees_at(tx))
        if not (arrears.fetch_at or mailbox.history_listed):
            return tx.now
        # After work, the next poll will at least find the echo of our labels.
        if not (self._had_work or arrears.fetch_at or arrears.filing_at):
            await quiet.begin_if_settled(self.services, tx, mailbox)
        return earliest(mailbox.poll_at, arrears.fetch_at, arrears.filing_at)

    async def _fetch(self, now: datetime) -> None:
        async with self.database.writing(self.account_id) as tx:
            if rows := self._affordable(
                await tx.mail.next_to_fetch(self.mailbox.id, MESSAGES_AT_ONCE)
            ):
                # Paid for first, so that a crash cannot spend what is kept for sends.
                await self.session.charge(tx, ahead=len(rows) * self.session.quota.fetch)
        if not rows:
            if not self.mailbox.history_listed and not self.throttled:
                await self._queue_history()
            return
        if description.is_stale(self.mailbox, now):
            self.mailbox = await description.describe(self.services, self.session, self.mailbox)
        results = await fetching.fetch(self.session, [row.remote_id for row in rows])
        if all(isinstance(result, Unavailable) for result in results.values()):
            await self._rule_out_an_outage()
        usual, urgent = await self._replies(results) if rows[0].purpose == Purpose.NEW else ([], [])
        results |= await self._context(usual)
        await self._store(results, Purpose(rows[0].purpose))
        self._fetched = bool(fetching.fetched_among(results))
        for result in results.values():
            if isinstance(result, RateLimited | AccessRevoked):
                raise result
        # A server can take seconds to find an old thread, and an alert must not wait for that.
        if context := await self._context(urgent):
            await self._store(context, Purpose.HISTORY)

    async def _store(self, results: fetching.Results, purpose: Purpose) -> None:
        fetched = [one.listed for one in fetching.fetched_among(results).values()]
        await self.source.name_labels(labels_among(fetched))
        async with self.database.writing(self.account_id) as tx:
            owner = await self.services.owner(tx)
            self.mailbox = owner.mailbox(self.mailbox.id)
            self.session.store_label_names(self.mailbox)
            await fetching.store(tx, owner, self.mailbox, results)
            if purpose in (Purpose.BACKLOG, Purpose.LOOK_BACK):
                tx.wake(Job.PRESENT)

    async def _rule_out_an_outage(self) -> None:
        """Raises if a message that came before fails too: then the new ones are not to blame."""
        async with self.database.reading(self.account_id) as tx:
            known_good = await tx.mail.last_fetched(self.mailbox.id)
        if known_good:
            await self.source.fetch([known_good], lambda *_: None)

    def _affordable(self, rows: Sequence[Mail]) -> Sequence[Mail]:
        if not rows:
            return []
        first, quota = rows[0], self.session.quota
        affordable = max(0, self.session.spare(Purpose(first.purpose)) // (quota.fetch + quota.tag))
        self.throttled = affordable == 0
        # A message that keeps failing goes alone, so that it cannot fail a batch with it.
        if first.failed_fetches > 1:
            return [first][:affordable]
        alike = [row for row in rows if row.purpose == first.purpose and row.failed_fetches <= 1]
        return alike[:affordable]

    async def _replies(
        self, results: fetching.Results
    ) -> tuple[list[MessageRef], list[MessageRef]]:
        """Those to mail that we lack: the usual ones, and those that are urgent by themselves."""
        usual: list[MessageRef] = []
        urgent: list[MessageRef] = []
        for ref, message in fetching.replies_among(results):
            async with self.database.reading(self.account_id) as tx:
                if await tx.mail.is_alone(self.mailbox.id, ref):
                    profile = (await self.services.owner(tx)).profile
                    verdict = assess(Thread((message,)), profile, History(), tx.now)
                    (urgent if verdict.category is Category.URGENT else usual).append(ref)
        return usual, urgent

    async def _context(self, replies: Sequence[MessageRef]) -> fetching.Results:
        context: fetching.Results = {}
        cost = self.session.quota.thread + fetching.CONTEXT_MESSAGES * self.session.quota.fetch
        for reply in replies:
            if self.session.spare(Purpose.NEW) >= cost:
                context |= await fetching.fetch_context(self.session, reply)
        return context

    async def _queue_history(self) -> None:
        refs = await listing.list_history(self.source, self.mailbox)
        async with self.database.writing(self.account_id) as tx:
            await tx.mail.enqueue(self.mailbox.id, refs, Purpose.HISTORY)
            (await tx.mailboxes.get(self.mailbox.id)).history_listed = True
