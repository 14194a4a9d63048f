"""Stored mail text expires after 30 days, unless its thread is still open."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import and_, delete, or_, select, update

from bot.domain.card import Gist
from bot.domain.mail import Purpose
from bot.domain.states import IN_FLIGHT, Actor, Outcome, Section, State
from bot.store.tables import (
    Appointment,
    Entry,
    ExampleRow,
    Item,
    Mail,
    Mailbox,
    Post,
    Send,
    TodoRow,
)
from bot.store.transaction import Transaction
from triage.mail.message import Address
from triage.mail.recurrence import upcoming

KEEP_FOR = timedelta(days=30)
ROWS_AT_ONCE = 500

_IS_OPEN = or_(
    Item.state.in_([*IN_FLIGHT, State.SNOOZED, State.WAITING]),
    and_(Item.state == State.PENDING, Item.section == Section.NEEDS_YOU),
    Item.news_at.is_not(None),
)


async def expire(tx: Transaction) -> bool:
    """Returns True if there is more to do. Ids, scores and counts stay."""
    cutoff = tx.now - KEEP_FOR
    same_thread = (Item.mailbox_id == Mail.mailbox_id, Item.thread_id == Mail.thread_id)
    kept = select(Item.id).where(*same_thread, _IS_OPEN).exists()
    rows = await tx.all(select(Mail).where(Mail.stored_at < cutoff, ~kept).limit(ROWS_AT_ONCE))
    for row in rows:
        row.content, row.error, row.stored_at = None, "", None
    # A later report must read those days again.
    if forgotten := {row.mailbox_id for row in rows if row.purpose == Purpose.LOOK_BACK}:
        unread = update(Mailbox).where(Mailbox.id.in_(forgotten))
        await tx.execute(unread.values(look_back_to=None, listed_from=None))
    # Old mail that was read for a report is kept as long as any other.
    lately_read = select(Mail.id).where(*same_thread, Mail.stored_at >= cutoff).exists()
    old = (~Item.expired, Item.last_at < cutoff, ~_IS_OPEN, ~(Item.dormant & lately_read))
    items = await tx.all(select(Item).where(*old).limit(ROWS_AT_ONCE))
    await _expire_items(tx, items)
    examples = select(ExampleRow).where(ExampleRow.stored_at < cutoff).limit(ROWS_AT_ONCE)
    for example in (expired_examples := await tx.all(examples)):
        example.example, example.stored_at = replace(example.example, text=""), None
    if ROWS_AT_ONCE in (len(rows), len(items), len(expired_examples)):
        return True
    await _expire_the_rest(tx)
    return False


async def _expire_items(tx: Transaction, items: Sequence[Item]) -> None:
    for item in items:
        if item.state is State.PENDING:
            await tx.move(item, State.CLOSED, Actor.BOT, "lapse", Outcome.LAPSED)
        verdict = item.verdict
        item.verdict = replace(
            verdict,
            signals=tuple(replace(line, why="") for line in verdict.signals),
            adjustments=tuple(replace(line, why="") for line in verdict.adjustments),
            reasons=(),
            ask="",
            other_asks=(),
        )
        item.gist = Gist(Address(item.gist.correspondent.email), "(text expired)")
        item.search_text, item.notice, item.expired = item.gist.correspondent.email, None, True
        item.reply = item.reading = item.summary = item.revisit_at = None


async def _expire_the_rest(tx: Transaction) -> None:
    cutoff = tx.now - KEEP_FOR
    finished = (Send.due_at.is_(None), Send.approved_at < cutoff, Send.outgoing.is_not(None))
    await tx.execute(update(Send).where(*finished).values(outgoing=None))
    of_expired = select(Item.id).where(Item.id == TodoRow.item_id, Item.expired).exists()
    still_ahead = TodoRow.done_at.is_(None) & TodoRow.due.is_not(None) & (TodoRow.due > cutoff)
    await tx.execute(delete(TodoRow).where(of_expired, ~still_ahead))
    # Such a message is left in Slack as it is, rather than redrawn with nothing in it.
    alive = select(Entry.id).join(Item).where(Entry.post_id == Post.id, ~Item.expired).exists()
    await tx.execute(delete(Post).where(Post.created_at < cutoff, ~alive))
    appointments = await tx.all(select(Appointment))
    kept = {
        one.key
        for one in appointments
        if one.told_at >= cutoff
        or ((one.wanted or not one.event.series) and _is_ahead(one, tx.now))
    }
    for one in appointments:
        # A series needs its exceptions, or the dates that they cancelled would come back.
        if one.key not in kept and not (one.series_key in kept and one.wanted):
            await tx.session.delete(one)


def _is_ahead(appointment: Appointment, now: datetime) -> bool:
    return not appointment.event.cancelled and upcoming(appointment.event, now).start >= now
