"""One approval, one email.

Gmail has no idempotency key, but a draft can be sent only once. So a reply becomes a draft, the
attempt is committed, and only then is the draft sent. Whenever the answer is unclear, the thread
decides, and nothing but that same draft is ever tried again.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import func, select

from bot.compose import is_copy
from bot.domain.jobs import Ticket
from bot.domain.mailbox_errors import MailboxError, NotFound, RateLimited, Unavailable
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor, State
from bot.mailboxes.gmail.api import SEND_TIMEOUT, Gmail
from bot.mailboxes.gmail.resources import ThreadEntry
from bot.mailboxes.gmail.transport import Lane
from bot.store.tables import Send
from bot.store.transaction import Conflict
from bot.store.vault import WrongKey
from bot.workflows.outbox.claim import HELD_UP, Claim
from bot.workflows.services import Services
from bot.workflows.sync import blindness, pace
from bot.workflows.sync.changes import NOT_MAIL

APPROVAL_LASTS = timedelta(hours=1)
# Our timeout ends only our wait, so Gmail is given several times as long to finish or drop it.
SURELY_DEAD = timedelta(seconds=6 * SEND_TIMEOUT)
ASK_AFTER = timedelta(minutes=10)
CHECK_LASTS = timedelta(seconds=2 * SEND_TIMEOUT)


async def send_due(services: Services, ticket: Ticket) -> datetime | None:
    live = (Send.mailbox_id == ticket.subject_id, Send.due_at.is_not(None))
    async with services.database.reading(ticket.account_id) as tx:
        due = select(Send.id).where(*live, Send.due_at <= tx.now).order_by(Send.due_at)
        send_id = await tx.first(due)
    if send_id and (claim := await Claim.take(services, ticket.account_id, send_id)):
        with suppress(Conflict):
            await _advance(claim)
    async with services.database.reading(ticket.account_id) as tx:
        return await tx.first(select(func.min(Send.due_at)).where(*live))


async def _advance(claim: Claim) -> None:
    gmail = None
    try:
        gmail = claim.services.connect(claim.mailbox).gmail
        await _deliver(claim, gmail)
    except (MailboxError, WrongKey) as error:
        await _set_back(claim, gmail, error)
    if gmail:
        async with claim.services.database.writing(claim.send.account_id) as tx:
            await pace.quota(claim.mailbox.id).record(tx, gmail.units)


async def _deliver(claim: Claim, gmail: Gmail) -> None:
    checked_at = claim.now
    entries = await gmail.thread(claim.item.thread_id)
    if claim.send.attempted_at and not await _surely_not_sent(claim, gmail, entries):
        return
    if unseen := written_since(claim, entries):
        yours = all("SENT" in entry.labels for entry in unseen)
        why = Notice(NoticeKind.OWNER_WROTE if yours else NoticeKind.SOMEONE_WROTE)
        await _withdraw(claim, gmail, why, entries, unseen)
    elif claim.now > claim.send.approved_at + APPROVAL_LASTS:
        await _withdraw(claim, gmail, Notice(NoticeKind.APPROVAL_EXPIRED), entries)
    elif claim.send.owner_asked:
        await _withdraw(claim, gmail, Notice(NoticeKind.NEVER_TAKEN))
    elif claim.send.draft_id and not _holds_our_draft(claim, entries):
        await claim.give_back(Notice(NoticeKind.DRAFT_CHANGED))
    else:
        draft_id = claim.send.draft_id or await _draft(claim, gmail, entries)
        await _send(claim, gmail, draft_id, checked_at)


def written_since(claim: Claim, entries: Sequence[ThreadEntry]) -> list[ThreadEntry]:
    """What the owner has not seen. Only mail from before the bot's time may go unfetched."""
    seen = claim.ours.union(claim.item.seen)
    horizon = min(claim.item.last_at, claim.mailbox.connected_at)
    last_seen = max(
        (n for n, entry in enumerate(entries) if entry.id in seen), default=len(entries)
    )
    return [
        entry
        for position, entry in enumerate(entries)
        if entry.id not in seen and not entry.labels & NOT_MAIL
        if position > last_seen or (entry.received_at > horizon and entry.id not in claim.settled)
    ]


async def _surely_not_sent(claim: Claim, gmail: Gmail, entries: Sequence[ThreadEntry]) -> bool:
    """Settles an attempt that got no clear answer. True if it is dead and left its draft."""
    assert claim.send.attempted_at
    dead_at = claim.send.attempted_at + SURELY_DEAD
    unseen = written_since(claim, entries)
    sent = [entry for entry in unseen if "SENT" in entry.labels]
    if copies := await _copies(claim, gmail, sent):
        await claim.finish(copies[0])
    elif claim.now < dead_at:
        await claim.retry(no_later_than=dead_at)
    elif _holds_our_draft(claim, entries):
        return True
    elif len(unseen) > len(sent):
        await claim.give_back(Notice(NoticeKind.IN_DOUBT), unseen)
    else:
        await claim.ask_owner()
    return False


def _holds_our_draft(claim: Claim, entries: Sequence[ThreadEntry]) -> bool:
    """Editing a draft in Gmail gives its message a new id."""
    return any(e.id == claim.send.draft_message_id and "DRAFT" in e.labels for e in entries)


async def _copies(claim: Claim, gmail: Gmail, candidates: Sequence[ThreadEntry]) -> list[str]:
    """Gmail may replace the Message-ID and drop headers, so ours is known by what was shown."""
    ids, envelope, text = [entry.id for entry in candidates], claim.envelope, claim.send.text
    answers = await gmail.fetch(ids, lambda one: is_copy(one.raw, envelope, text), Lane.OUTBOX)
    for answer in answers.values():
        if isinstance(answer, MailboxError) and not isinstance(answer, NotFound):
            raise answer
    return [gmail_id for gmail_id, answer in answers.items() if answer is True]


async def _discard_orphans(claim: Claim, gmail: Gmail, entries: Sequence[ThreadEntry]) -> None:
    """An earlier request may have made a draft whose id never reached us. It was never sent."""
    earliest = claim.send.approved_at - APPROVAL_LASTS  # Allows for our clock and Gmail's.
    drafts = [e for e in entries if "DRAFT" in e.labels and e.received_at > earliest]
    if claim.send.draft_requested and (orphans := await _copies(claim, gmail, drafts)):
        for orphan in await gmail.list_drafts():
            if orphan.message_id in orphans:
                await claim.confirm()  # Or else it may be the draft of whoever took over.
                with suppress(NotFound):
                    await gmail.delete_draft(orphan.id)


async def _draft(claim: Claim, gmail: Gmail, entries: Sequence[ThreadEntry]) -> str:
    await _discard_orphans(claim, gmail, entries)
    async with claim.writing():
        claim.send.draft_requested = True
    draft = await gmail.create_draft(claim.raw(), claim.item.thread_id)
    async with claim.writing():
        claim.send.draft_id, claim.send.draft_message_id = draft.id, draft.message_id
    return draft.id


async def _send(claim: Claim, gmail: Gmail, draft_id: str, checked_at: datetime) -> None:
    earlier_attempt = claim.send.attempted_at
    async with claim.writing() as tx:
        claim.send.attempted_at = tx.now
        if claim.item.notice == HELD_UP:
            claim.item.notice = None
            tx.changed(claim.item)
        if claim.item.state is State.UNKNOWN:
            await tx.move(claim.item, State.SENDING, Actor.BOT, "retry_same_draft")
    if claim.now > checked_at + CHECK_LASTS:  # Gmail was slow, or this machine slept.
        async with claim.writing():
            claim.send.attempted_at = earlier_attempt
        return
    try:
        gmail_id = await gmail.send_draft(draft_id)
    except (Unavailable, NotFound):
        async with claim.writing():
            claim.send.setbacks = 0  # Look in the thread promptly.
        raise
    except MailboxError:
        async with claim.writing():
            claim.send.attempted_at = earlier_attempt
        raise
    await claim.finish(gmail_id)


async def _withdraw(
    claim: Claim,
    gmail: Gmail,
    why: Notice,
    entries: Sequence[ThreadEntry] = (),
    unseen: Sequence[ThreadEntry] = (),
) -> None:
    try:
        if not claim.send.draft_id:
            await _discard_orphans(claim, gmail, entries)
        elif _holds_our_draft(claim, entries) or not entries:
            await gmail.delete_draft(claim.send.draft_id)
    except MailboxError:
        # After an unclear attempt, only deleting the draft proves that it will never go out.
        if claim.send.attempted_at:
            raise
    await claim.give_back(why, unseen)


async def _set_back(claim: Claim, gmail: Gmail | None, error: Exception) -> None:
    retry_after = error.retry_after if isinstance(error, RateLimited) else None
    expiry = claim.send.approved_at + APPROVAL_LASTS
    if attempted_at := claim.send.attempted_at:
        ask_at = min(attempted_at, expiry) + ASK_AFTER
        await (claim.retry(retry_after, ask_at) if claim.now < ask_at else claim.ask_owner())
    elif gmail is None or blindness.needs_a_person(error):
        await claim.give_back(Notice(NoticeKind.NO_ACCESS_TO_SEND, cause=str(error)))
    elif isinstance(error, NotFound):
        await _withdraw(claim, gmail, Notice(NoticeKind.THREAD_GONE))
    elif not isinstance(error, Unavailable | RateLimited):
        await _withdraw(claim, gmail, Notice(NoticeKind.SEND_REFUSED, cause=str(error)))
    elif claim.now + timedelta(seconds=retry_after or 0) > expiry:
        await _withdraw(claim, gmail, Notice(NoticeKind.APPROVAL_EXPIRED, cause=str(error)))
    else:
        await claim.retry(retry_after)
