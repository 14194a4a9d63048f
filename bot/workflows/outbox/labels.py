"""Keeping each thread's `Triage/` labels, and its place in the inbox, in line with its items."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from bot.domain.item import Filing, InboxChange, Item, wanted_labels
from bot.domain.mail import Place, Purpose
from bot.domain.mailbox import Quota
from bot.domain.mailbox_errors import MailboxError, NotFound, RateLimited, Refused, Unavailable
from bot.domain.states import Outcome
from bot.domain.transitions import by_outbox
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.services import Services

log = logging.getLogger(__name__)

THREADS_AT_ONCE = 25
# No poll is made meanwhile, and a distant server can take seconds over each.
LONGEST_TURN = timedelta(seconds=2)
PAUSE = timedelta(seconds=5)
RETRY_UNCLEAR = timedelta(seconds=10)
RETRY_REFUSED = timedelta(minutes=1)


@dataclass(slots=True)
class _Plan:
    """For one thread."""

    items: Sequence[Item]
    labels: frozenset[str]
    before: frozenset[str]
    has_folders: bool
    moved: dict[int, Sequence[str]] = field(default_factory=dict)
    """By item: the messages that were archived or restored."""
    refused: set[str] = field(default_factory=set)
    """The owner's labels that the mailbox would not take."""
    error: MailboxError | None = None
    done: bool = False

    @property
    def thread_id(self) -> str:
        return self.items[0].thread_id


async def write(services: Services, session: MailboxSession, mailbox: Mailbox) -> bool:
    """Returns False if the quota stopped it."""
    async with services.database.writing(mailbox.account_id) as tx:
        due = await tx.items.due_for_filing(mailbox.id, THREADS_AT_ONCE)
        plans = _plan(await tx.items.threads_of(due), session, mailbox)
    if not plans:
        return not due
    try:
        for plan in plans:
            try:
                await _carry_out(session, plan)
            except (Refused, Unavailable, RateLimited) as error:
                log.warning(
                    "labelling failed", extra={"item_id": plan.items[0].id, "cause": str(error)}
                )
                plan.error = error
                if not isinstance(error, Refused):
                    break
            if services.database.clock() > tx.now + LONGEST_TURN:
                break
    finally:
        async with services.database.writing(mailbox.account_id) as tx:
            if session.has_new_label_names:
                session.store_label_names(await tx.mailboxes.get(mailbox.id))
            await _record(tx, mailbox, plans)
    return True


async def make_label(services: Services, mailbox: Mailbox, name: str) -> str:
    """One of the owner's own. Returns its key, and raises MailboxError."""
    session = MailboxSession(services, mailbox)
    key = await session.filer.label(name)
    async with services.database.writing(mailbox.account_id) as tx:
        session.store_label_names(await tx.mailboxes.get(mailbox.id))
        await session.charge(tx)
    return key


def _plan(
    threads: Sequence[Sequence[Item]], session: MailboxSession, mailbox: Mailbox
) -> list[_Plan]:
    plans, spare = [], session.spare(Purpose.NEW)
    for items in threads:
        if (spare := spare - _cost(items, session.quota)) < 0:
            break
        plan = _Plan(items, wanted_labels(items), items[0].filing.labels, mailbox.has_folders)
        plans.append(plan)
        for item in items:
            # Noted first: whatever happens, their echo is not taken for the owner's doing.
            item.filing = replace(item.filing, labels=plan.before | plan.labels)
    return plans


def _cost(items: Sequence[Item], quota: Quota) -> int:
    moves = sum(item.filing.inbox_change is not None for item in items)
    return quota.tag + moves * (quota.thread + quota.move)


async def _carry_out(session: MailboxSession, plan: _Plan) -> None:
    known = list(dict.fromkeys(one for item in plan.items for one in item.review.seen))
    on, off = (
        _owners_labels(plan.items, change) for change in (InboxChange.ARCHIVE, InboxChange.RESTORE)
    )
    by_rules = dict(one for item in plan.items for one in item.filing.relabel)
    add = plan.labels | on | {name for name, goes_on in by_rules.items() if goes_on}
    remove = (plan.before | off | by_rules.keys()) - add
    plan.refused = await session.filer.tag(plan.thread_id, known, add, remove)
    for item in plan.items:
        if item.filing.inbox_change:
            with suppress(NotFound):
                plan.moved[item.id] = await _move(session, item, plan)
    plan.done = True


def _owners_labels(items: Sequence[Item], change: InboxChange) -> set[str]:
    filings = (item.filing for item in items if item.filing.inbox_change is change)
    return {name for filing in filings for name in filing.filed_under}


async def _move(session: MailboxSession, item: Item, plan: _Plan) -> Sequence[str]:
    """Messages are archived, never a thread: later mail, and what other cards show, stays put."""
    if item.filing.inbox_change is InboxChange.RESTORE and item.filing.home is not None:
        return await _send_home(session, item.filing, has_folders=plan.has_folders)
    if item.filing.inbox_change is InboxChange.RESTORE:
        ids = item.filing.archived_ids or item.assessment.strand[-1:]
        await session.filer.restore(ids, item.filing.filed_under)
        return ids
    ids = item.review.seen
    # Or else it began its thread and lies in the inbox, and nothing older can be in it.
    if ids != (item.thread_id,) or item.filing.home is not None:
        others = (other for other in plan.items if other is not item and other.review.is_open)
        shown = {one for other in others for one in other.assessment.strand}
        ids = tuple(
            one.id
            for one in await session.source.thread(item.thread_id)
            if Place.INBOX in one.places and one.id not in shown
            if one.id in item.assessment.strand or one.received_at < item.assessment.last_at
        )
    if item.filing.filed_under and not item.filing.in_inbox:  # It may have to change folders.
        ids = tuple(dict.fromkeys((*ids, *(item.filing.archived_ids or item.assessment.strand))))
    folder = await session.filer.archive(ids, item.filing.filed_under)
    plan.refused.discard(folder)
    return ids


async def _send_home(
    session: MailboxSession, filing: Filing, *, has_folders: bool
) -> Sequence[str]:
    """Undo, for a card whose mail was not in the inbox. Returns any older mail that was."""
    ids, under = filing.archived_ids, filing.filed_under
    if ids and (has_folders or not under):
        await session.filer.restore(ids, under)
    if ids and has_folders and under:
        await session.filer.archive(ids, [filing.home] if filing.home else ())
    return () if under else ids


async def _record(tx: Transaction, mailbox: Mailbox, plans: Sequence[_Plan]) -> None:
    planned = {item.id: item.filing for plan in plans for item in plan.items}
    threads = await tx.items.by_thread(mailbox.id, [plan.thread_id for plan in plans])
    for plan in plans:
        if not (items := threads[plan.thread_id]):
            continue
        if plan.error:
            await _record_failure(tx, mailbox, items, plan.error)
        if not plan.done:
            continue
        for item in items:
            done = planned.get(item.id, Filing())
            if done.relabel:
                item.filing = item.filing.relabelled(done.relabel, plan.refused)
                tx.changed(item)
            if change := done.inbox_change:
                await _record_move(tx, item, change, plan.moved.get(item.id, ()), items)
        is_current = plan.labels == wanted_labels(items)
        for item in items:
            is_done = is_current and not item.filing.has_errands
            label_at = None if is_done else item.filing.label_at
            item.filing = replace(item.filing, labels=plan.labels, label_at=label_at)


async def _record_failure(
    tx: Transaction, mailbox: Mailbox, items: Sequence[Item], error: MailboxError
) -> None:
    retry = RETRY_REFUSED
    if isinstance(error, Unavailable | RateLimited):
        # The rest wait too, or their failures would use up the quota that reading needs.
        await tx.items.postpone_filing(mailbox.id, tx.now + PAUSE)
        retry = RETRY_UNCLEAR
    for item in items:
        item.filing = replace(item.filing, label_at=tx.now + retry)
        if item.filing.inbox_change:
            await tx.apply(item, by_outbox.not_moved(item))


async def _record_move(
    tx: Transaction,
    item: Item,
    change: InboxChange,
    remote_ids: Sequence[str],
    thread: Sequence[Item],
) -> None:
    restored = change is InboxChange.RESTORE
    if not restored:
        # Listed together with that of an Undo, its echo would pass for mail that has come back.
        (await tx.mailboxes.get(item.mailbox_id)).poll_at = tx.now
    for row in (await tx.mail.find(item.mailbox_id, remote_ids)).values():
        row.places = row.places | {Place.INBOX} if restored else row.places - {Place.INBOX}
    for moved in thread:
        is_named = not set(remote_ids).isdisjoint(moved.assessment.strand)
        if is_named or (moved is item and item.filing.home is None):
            moved.filing = replace(moved.filing, in_inbox=restored)
    # The owner has seen none of what a rule archived, so Undo brings back all of that.
    earlier = item.filing.archived_ids * (
        item.review.outcome is Outcome.RULE_ARCHIVED or not remote_ids
    )
    archived_ids = () if restored else tuple(dict.fromkeys((*earlier, *remote_ids)))
    item.filing = replace(item.filing, archived_ids=archived_ids)
    if item.filing.inbox_change is change:
        filed_under = () if restored else item.filing.filed_under
        item.filing = replace(item.filing, inbox_change=None, filed_under=filed_under)
        await tx.apply(item, by_outbox.moved_at_last(item))
