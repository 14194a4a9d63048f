"""Fetching queued messages, once each, and storing them with their verdicts."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select

from bot.domain.backoff import Backoff
from bot.domain.mailbox_errors import (
    AccessRevoked,
    MailboxError,
    NotFound,
    RateLimited,
    Unavailable,
)
from bot.mailboxes.gmail.api import Gmail
from bot.mailboxes.gmail.resources import MessageRef, RawMessage
from bot.store.tables import Mail, Mailbox, Purpose
from bot.store.transaction import Transaction
from bot.workflows.assessment.assessor import assess_threads
from bot.workflows.assessment.conversation import label_names
from bot.workflows.owner import Owner
from bot.workflows.sync import queue
from bot.workflows.sync.changes import NOT_MAIL
from triage.mail.message import Message, UnreadableMessage
from triage.mail.parse import parse_message

log = logging.getLogger(__name__)

CONTEXT_MESSAGES = 3
FAILURES_BEFORE_TELLING = 6
RETRY = Backoff(longest=timedelta(hours=1))


@dataclass(frozen=True, slots=True)
class Fetched:
    thread_id: str
    label_ids: frozenset[str]
    received_at: datetime
    content: Message | None = None
    error: str = ""


Results = dict[str, Fetched | MailboxError]


async def fetch(gmail: Gmail, mailbox: Mailbox, gmail_ids: Sequence[str]) -> Results:
    try:
        return await gmail.fetch(gmail_ids, lambda message: _parse(mailbox, message))
    except (Unavailable, NotFound) as error:
        # Counted against each message, in case one of them is what Gmail chokes on.
        return dict.fromkeys(gmail_ids, Unavailable(str(error)))


async def last_fetched(tx: Transaction, mailbox: Mailbox) -> list[str]:
    """A message that Gmail is known to hand over, if there is one."""
    had = select(Mail.gmail_id).where(
        Mail.mailbox_id == mailbox.id, Mail.stored_at.is_not(None), Mail.fetch_at.is_(None)
    )
    return list(await tx.all(had.order_by(Mail.stored_at.desc()).limit(1)))


def _parse(mailbox: Mailbox, message: RawMessage) -> Fetched:
    place = (message.thread_id, message.labels, message.received_at)
    if message.labels & NOT_MAIL:
        return Fetched(*place)
    labels = label_names(mailbox, message.labels)
    try:
        return Fetched(
            *place, parse_message(message.raw, received_at=message.received_at, labels=labels)
        )
    except UnreadableMessage as error:
        return Fetched(*place, error=str(error))
    except Exception:
        log.exception("parsing failed", extra={"gmail_id": message.id})
        return Fetched(*place, error="its format is not understood")


def replies_among(results: Results) -> dict[str, str]:
    """The thread of each message in which a person answers earlier mail."""
    return {
        gmail_id: result.thread_id
        for gmail_id, result in results.items()
        if isinstance(result, Fetched) and result.content
        if result.content.in_reply_to and result.content.automation is None
    }


async def is_alone(tx: Transaction, mailbox: Mailbox, gmail_id: str, thread_id: str) -> bool:
    """We hold nothing else of its thread, and are not about to."""
    others = (Mail.mailbox_id == mailbox.id, Mail.thread_id == thread_id, Mail.gmail_id != gmail_id)
    coming = Mail.fetch_at.is_not(None) & (Mail.purpose <= Purpose.BACKLOG)
    return not await tx.count(Mail, *others, Mail.content.is_not(None) | coming)


async def fetch_context(gmail: Gmail, mailbox: Mailbox, gmail_id: str, thread_id: str) -> Results:
    """The few messages just before the new one. A verdict does not wait for them."""
    with suppress(NotFound, Unavailable, RateLimited):
        earlier = []
        for entry in await gmail.thread(thread_id):
            if entry.id == gmail_id:
                break
            if not entry.labels & NOT_MAIL:
                earlier.append(entry.id)
        if earlier:
            results = await fetch(gmail, mailbox, earlier[-CONTEXT_MESSAGES:][::-1])
            return {key: result for key, result in results.items() if isinstance(result, Fetched)}
    return {}


async def store(
    tx: Transaction, owner: Owner, mailbox: Mailbox, results: Mapping[str, Fetched | MailboxError]
) -> None:
    """What was not in the queue is kept as context, and is no news even if it once was."""
    unasked = [MessageRef(k, r.thread_id) for k, r in results.items() if isinstance(r, Fetched)]
    await queue.enqueue(tx, mailbox.id, unasked, Purpose.HISTORY)
    rows = await queue.find(tx, mailbox.id, results)
    for gmail_id, row in rows.items():
        result = results[gmail_id]
        if row.fetch_at is None:
            if row.stored_at or not isinstance(result, Fetched):
                continue
            row.purpose = Purpose.HISTORY
        if isinstance(result, Fetched):
            row.content, row.error, row.label_ids = result.content, result.error, result.label_ids
            row.received_at, row.stored_at = result.received_at, tx.now
            row.fetch_at, row.fresh = None, True
            mailbox.backlog_read += row.purpose == Purpose.BACKLOG
        elif isinstance(result, NotFound):
            row.fetch_at = None
        elif not isinstance(result, RateLimited | AccessRevoked):
            await _postpone(tx, row)
    await assess_threads(tx, owner, mailbox, [row.thread_id for row in rows.values() if row.fresh])


async def _postpone(tx: Transaction, row: Mail) -> None:
    """It is tried for as long as it exists, but the owner does not wait long to hear of it."""
    row.fetch_at = tx.now + RETRY.after(row.failed_fetches)
    row.failed_fetches += 1
    if row.failed_fetches == FAILURES_BEFORE_TELLING:
        if not row.is_news:
            row.fetch_at = None
        else:
            # Its time is unknown, and Gmail's clock may be ahead: it must not hide behind the rest.
            thread = (Mail.mailbox_id == row.mailbox_id, Mail.thread_id == row.thread_id)
            latest = await tx.first(select(func.max(Mail.received_at)).where(*thread)) or tx.now
            at = max(tx.now, latest + timedelta(seconds=1))
            queue.stand_in_for(row, at, row.label_ids | {"INBOX"})
