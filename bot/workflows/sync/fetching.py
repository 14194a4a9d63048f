"""Fetching queued messages, once each, and storing them with their verdicts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import takewhile

from bot.domain.backoff import Backoff
from bot.domain.mail import DISCARDED, NOT_MAIL, Listed, MessageRef, Place, Purpose
from bot.domain.mailbox_errors import (
    AccessRevoked,
    MailboxError,
    NotFound,
    RateLimited,
    Refused,
    Unavailable,
)
from bot.store.tables import Mail, Mailbox
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import assess_threads
from bot.workflows.assess.conversation import load_threads
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.owner import Owner
from triage.audience import unseen_quote
from triage.mail.message import Message, UnreadableMessage
from triage.mail.parse import parse_message
from triage.reader.selection import awaits_reading

CONTEXT_MESSAGES = 3
FAILURES_BEFORE_TELLING = 6
RETRY = Backoff(longest=timedelta(hours=1))


@dataclass(frozen=True, slots=True)
class Fetched:
    listed: Listed
    content: Message | None = None
    error: str = ""


Results = dict[str, Fetched | MailboxError]


def fetched_among(results: Mapping[str, Fetched | MailboxError]) -> dict[str, Fetched]:
    return {key: result for key, result in results.items() if isinstance(result, Fetched)}


async def fetch(session: MailboxSession, remote_ids: Sequence[str]) -> Results:
    try:
        return await session.source.fetch(remote_ids, lambda one, raw: _parse(session, one, raw))
    except (Unavailable, NotFound) as error:
        # Counted against each message, in case one of them is what the server chokes on.
        return dict.fromkeys(remote_ids, Unavailable(str(error)))


def _parse(session: MailboxSession, listed: Listed, raw: bytes) -> Fetched:
    if listed.places & NOT_MAIL:
        return Fetched(listed)
    try:
        message = parse_message(
            raw,
            received_at=listed.received_at,
            labels={*listed.places, *session.names_of(listed.labels)},
            checked_by=session.provider.checked_by,
        )
    except UnreadableMessage as error:
        return Fetched(listed, error=str(error))
    return Fetched(listed, session.reader.read(message))


def replies_among(results: Results) -> list[tuple[MessageRef, Message]]:
    """The messages in which a person answers earlier mail."""
    return [
        (one.listed.ref, one.content)
        for one in fetched_among(results).values()
        if one.content and one.content.in_reply_to and one.content.automation is None
    ]


async def fetch_context(session: MailboxSession, reply: MessageRef) -> Mapping[str, Fetched]:
    """The few messages just before the new one. Nothing fails for want of them."""
    with suppress(NotFound, Unavailable, RateLimited, Refused):
        thread = await session.source.thread(reply.thread_id)
        before = takewhile(lambda one: one.id != reply.id, thread)
        if earlier := [one.id for one in before if not one.places & NOT_MAIL]:
            return fetched_among(await fetch(session, earlier[-CONTEXT_MESSAGES:][::-1]))
    return {}


async def store(
    tx: Transaction,
    owner: Owner,
    mailbox: Mailbox,
    results: Mapping[str, Fetched | MailboxError],
    *,
    found: bool = False,
) -> None:
    """What was not in the queue is kept as context, and is no news even if it once was.

    `found` says that it is the context of a search's hit.
    """
    rows = await tx.mail.find(mailbox.id, results)
    if unasked := [
        one.listed.ref for key, one in fetched_among(results).items() if key not in rows
    ]:
        await tx.mail.enqueue(mailbox.id, unasked, Purpose.HISTORY)
        rows = await tx.mail.find(mailbox.id, results)
    for remote_id, row in rows.items():
        result = results[remote_id]
        if row.fetch_at is None:
            if row.stored_at or not isinstance(result, Fetched):
                continue
            row.purpose = Purpose.HISTORY
        if isinstance(result, Fetched):
            row.content, row.error = result.content, result.error
            row.places, row.labels = result.listed.places, result.listed.labels
            row.received_at, row.stored_at = result.listed.received_at, tx.now
            row.fetch_at, row.fresh = None, True
            row.found = found and row.purpose == Purpose.HISTORY
            if row.content and awaits_reading(row.content):
                row.awaits_reader_since = row.received_at
            mailbox.backlog_read += row.purpose == Purpose.BACKLOG
        elif isinstance(result, NotFound):
            row.fetch_at = None
        elif not isinstance(result, RateLimited | AccessRevoked):
            await _postpone(tx, owner, row)
    fresh = [row for row in rows.values() if row.fresh]
    await _drop_known_quotes(tx, owner, mailbox, fresh)
    await assess_threads(tx, owner, mailbox, [row.thread_id for row in fresh])


async def _drop_known_quotes(
    tx: Transaction, owner: Owner, mailbox: Mailbox, fresh: Sequence[Mail]
) -> None:
    """A quote of mail that the thread holds would store that mail twice."""
    # Old mail comes newest first, so it may be what a stored reply quotes.
    concerned = {
        row.thread_id
        for row in fresh
        if row.content and (row.content.quoted or row.purpose != Purpose.NEW)
    }
    threads = await load_threads(tx, mailbox, owner.profile, concerned) if concerned else {}
    for thread in threads.values():
        held = [row.content for row in thread.rows if row.content and not row.places & DISCARDED]
        for row in thread.rows:
            message = row.content
            if message and message.quoted and not unseen_quote(message, held, owner.profile):
                row.content = replace(message, quoted=None)


async def _postpone(tx: Transaction, owner: Owner, row: Mail) -> None:
    """It is tried for as long as it exists, but the owner does not wait long to hear of it."""
    row.fetch_at = tx.now + RETRY.after(row.failed_fetches)
    row.failed_fetches += 1
    if row.failed_fetches != FAILURES_BEFORE_TELLING:
        return
    if not row.is_news:
        row.fetch_at = None
        return
    # Its time is unknown, and the server's clock may be ahead: it must not hide behind the rest.
    latest = await tx.mail.latest_in_thread(row.mailbox_id, row.thread_id) or tx.now
    at = max(tx.now, latest + timedelta(seconds=1))
    row.show_as_unfetched(at, row.places | {Place.INBOX}, owner.provider(row.mailbox_id).name)
