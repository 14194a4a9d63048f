"""Keeping each thread's `Triage/` labels, and its place in the inbox, in line with its item."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import select, update

from bot.domain.mailbox_errors import MailboxError, NotFound, RateLimited, Refused, Unavailable
from bot.domain.notice import Notice, NoticeKind
from bot.mailboxes.gmail.api import Gmail
from bot.mailboxes.gmail.errors import AlreadyExists
from bot.mailboxes.gmail.quota import COST
from bot.store.tables import InboxChange, Item, Mailbox, wanted_labels
from bot.store.transaction import Transaction
from bot.workflows.services import Services
from bot.workflows.sync import queue
from triage.verdict import Category

log = logging.getLogger(__name__)

THREADS_AT_ONCE = 25
PAUSE = timedelta(seconds=5)
RETRY_UNCLEAR = timedelta(seconds=10)
RETRY_REFUSED = timedelta(minutes=1)
NOT_MOVED = Notice(NoticeKind.NOT_MOVED)
PARENT = "Triage"
CATEGORIES = [f"{PARENT}/{category.title()}" for category in Category]
COLOURS = {
    "Triage/Urgent": "#fb4c2f",
    "Triage/Important": "#ffad47",
    "Triage/Routine": "#4a86e8",
    "Triage/Replied": "#16a766",
}


@dataclass(slots=True)
class _Plan:
    """For one thread."""

    items: Sequence[Item]
    labels: frozenset[str]
    before: frozenset[str]
    moved: dict[int, Sequence[str]] = field(default_factory=dict)
    """By item: the messages that were archived or restored."""
    error: MailboxError | None = None
    done: bool = False


def _cost(items: Sequence[Item]) -> int:
    moves = sum(item.inbox_change is not None for item in items)
    return COST["threads.modify"] + moves * (COST["threads.get"] + COST["messages.batchModify"])


async def write(services: Services, gmail: Gmail, mailbox: Mailbox, spare_units: int) -> bool:
    """Returns False if the quota stopped it."""
    due = select(Item).where(Item.mailbox_id == mailbox.id).order_by(Item.label_at)
    async with services.database.reading(mailbox.account_id) as tx:
        if not await tx.first(due.where(Item.label_at <= tx.now).with_only_columns(Item.id)):
            return True
    plans = []
    async with services.database.writing(mailbox.account_id) as tx:
        some = await tx.all(due.where(Item.label_at <= tx.now).limit(THREADS_AT_ONCE))
        for items in await tx.threads_of(some):
            if (spare_units := spare_units - _cost(items)) < 0:
                break
            plan = _Plan(items, wanted_labels(items), before=items[0].labels)
            plans.append(plan)
            for item in items:
                # Noted first: whatever happens, their echo is not taken for the owner's doing.
                item.labels = plan.before | plan.labels
    names = _Names(gmail, mailbox.label_names)
    try:
        for plan in plans:
            try:
                await _apply(gmail, names, plan)
            except (Refused, AlreadyExists, Unavailable, RateLimited) as error:
                log.warning(
                    "labelling failed", extra={"item_id": plan.items[0].id, "cause": str(error)}
                )
                plan.error = error
                if isinstance(error, Unavailable | RateLimited):
                    break
    finally:
        async with services.database.writing(mailbox.account_id) as tx:
            (await tx.get(Mailbox, mailbox.id)).label_names = names.by_id
            await _record(tx, mailbox, plans)
    return bool(plans)


class _Names:
    """Gmail takes labels by id, and takes names that differ only in case for the same."""

    def __init__(self, gmail: Gmail, by_id: dict[str, str]) -> None:
        self._gmail, self.by_id = gmail, dict(by_id)

    def existing(self, names: Iterable[str]) -> list[str]:
        wanted = set(map(_folded, names))
        return [label for label, name in self.by_id.items() if _folded(name) in wanted]

    async def reload(self) -> None:
        self.by_id = await self._gmail.labels()

    async def ensure(self, names: frozenset[str]) -> list[str]:
        # Every category is made at once, so that the owner can correct a thread to any of them.
        for name in (PARENT, *CATEGORIES, *sorted(names)):
            if not self.existing([name]):
                try:
                    self.by_id[await self._gmail.create_label(name, COLOURS.get(name))] = name
                except AlreadyExists:
                    await self.reload()
        return self.existing(names)


def _folded(name: str) -> str:
    return name.lower().replace("-", "/")


async def _apply(gmail: Gmail, names: _Names, plan: _Plan) -> None:
    try:
        await _relabel(gmail, names, plan)
    except (Refused, NotFound):
        await names.reload()  # The owner may have deleted one of our labels.
        with suppress(NotFound):
            await _relabel(gmail, names, plan)
    for item in plan.items:
        if item.inbox_change:
            with suppress(NotFound):
                plan.moved[item.id] = await _move(gmail, item, plan.items)
    plan.done = True


async def _relabel(gmail: Gmail, names: _Names, plan: _Plan) -> None:
    item, add = plan.items[0], await names.ensure(plan.labels)
    if not plan.before and len(item.seen) == len(plan.items) == 1:
        await gmail.modify_messages(item.seen, add)  # Half the quota of a whole thread.
    else:
        await gmail.modify_thread(item.thread_id, add, names.existing(plan.before - plan.labels))


async def _move(gmail: Gmail, item: Item, thread: Sequence[Item]) -> Sequence[str]:
    """Messages are archived, never a thread: later mail, and what other cards show, stays put."""
    if item.inbox_change is InboxChange.RESTORE:
        ids = item.archived_ids or item.strand[-1:]
        await gmail.modify_messages(ids, add=["INBOX"])
        return ids
    ids = item.seen
    if ids != (item.thread_id,):  # Gmail names a thread after its first message.
        shown = {one for other in thread if other.is_open for one in other.strand}
        ids = tuple(
            entry.id
            for entry in await gmail.thread(item.thread_id)
            if "INBOX" in entry.labels and entry.id not in shown
            if entry.id in item.strand or entry.received_at < item.last_at
        )
    await gmail.modify_messages(ids, remove=["INBOX"])
    return ids


async def _record(tx: Transaction, mailbox: Mailbox, plans: Sequence[_Plan]) -> None:
    planned = {item.id: (plan, item.inbox_change) for plan in plans for item in plan.items}
    for items in await tx.threads_of(await tx.all(select(Item).where(Item.id.in_(planned)))):
        plan = planned[items[0].id][0]
        if plan.error:
            await _record_failure(tx, mailbox, items, plan.error)
        if not plan.done:
            continue
        for item in items:
            if change := planned[item.id][1] if item.id in planned else None:
                await _record_move(tx, item, change, plan.moved.get(item.id, ()), items)
        is_current = plan.labels == wanted_labels(items)
        for item in items:
            item.labels = plan.labels
            if is_current and item.inbox_change is None:
                item.label_at = None


async def _record_failure(
    tx: Transaction, mailbox: Mailbox, items: Sequence[Item], error: MailboxError
) -> None:
    retry = RETRY_REFUSED
    if isinstance(error, Unavailable | RateLimited):
        # The rest wait too, or their failures would use up the quota that reading needs.
        waiting = update(Item).where(Item.mailbox_id == mailbox.id, Item.label_at <= tx.now)
        await tx.execute(waiting.values(label_at=tx.now + PAUSE))
        retry = RETRY_UNCLEAR
    for item in items:
        item.label_at = tx.now + retry
        if item.inbox_change and item.notice != NOT_MOVED:
            item.notice = NOT_MOVED
            tx.changed(item)


async def _record_move(
    tx: Transaction,
    item: Item,
    change: InboxChange,
    gmail_ids: Sequence[str],
    thread: Sequence[Item],
) -> None:
    restored = change is InboxChange.RESTORE
    for row in (await queue.find(tx, item.mailbox_id, gmail_ids)).values():
        row.label_ids = row.label_ids | {"INBOX"} if restored else row.label_ids - {"INBOX"}
    for moved in thread:
        if moved is item or not set(gmail_ids).isdisjoint(moved.strand):
            moved.in_inbox = restored
    item.archived_ids = () if restored else tuple(gmail_ids) or item.archived_ids
    if item.inbox_change is change:
        item.inbox_change, item.notice = None, None if item.notice == NOT_MOVED else item.notice
        tx.changed(item)
