"""From rows to what the views take."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from sqlalchemy import or_, select

from bot.domain.card import Booking, Card, Task
from bot.domain.states import State
from bot.google.links import event_template_url, thread_url
from bot.store.tables import Item, Send, TodoRow
from bot.store.transaction import Transaction
from bot.workflows.assessment.records import find_appointment
from bot.workflows.services import Owner

TASK_UNDO = timedelta(minutes=5)


async def card_of(tx: Transaction, owner: Owner, item: Item) -> Card:
    mailbox = owner.mailbox(item.mailbox_id)
    booking = None
    if appointment := await find_appointment(tx, item):
        booking = Booking(
            appointment.event,
            appointment.on_calendar,
            appointment.clashes,
            link="" if mailbox.has_calendar else event_template_url(appointment.event),
        )
    asked = (Send.item_id == item.id, Send.due_at.is_not(None), Send.owner_asked.is_(True))
    return Card(
        id=item.id,
        revision=item.revision,
        state=item.state,
        outcome=item.outcome,
        gist=item.gist,
        verdict=item.verdict,
        last_at=item.last_at,
        gmail_url=thread_url(mailbox.address, item.thread_id),
        reply=item.reply,
        booking=booking,
        notice=item.notice,
        model_note=item.model_note,
        has_model=owner.has_model,
        drafting=item.draft_at is not None,
        send_in_doubt=item.state is State.UNKNOWN and await tx.count(Send, *asked) > 0,
        wake_at=item.wake_at,
    )


async def cards_of(tx: Transaction, owner: Owner, items: Iterable[Item]) -> list[Card]:
    return [await card_of(tx, owner, item) for item in items]


async def tasks(tx: Transaction, limit: int) -> tuple[Sequence[Task], int]:
    """The soonest due, with those just ticked so that a slip can be undone; and the number open."""
    is_open = TodoRow.done_at.is_(None)
    listed = select(TodoRow).where(
        or_(is_open, TodoRow.ticked & (TodoRow.done_at > tx.now - TASK_UNDO))
    )
    rows = await tx.all(
        listed.order_by(TodoRow.due.is_(None), TodoRow.due, TodoRow.id.desc()).limit(limit)
    )
    shown = [
        Task(row.id, row.text, row.person, row.due, row.promised, done=row.done_at is not None)
        for row in rows
    ]
    return shown, await tx.count(TodoRow, is_open)
