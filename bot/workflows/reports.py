"""What `/triage` can tell the owner. Anything that shows mail goes to their DM."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Select, delete, func, select, update

from bot.domain.choices import ListName
from bot.domain.jobs import earliest
from bot.domain.mail import Purpose
from bot.domain.notice import Notice, NoticeKind
from bot.domain.report import Group, Report, ReportKind, Stats
from bot.domain.screens import Status
from bot.domain.states import State
from bot.store.tables import Entry, Item, Judgement, Mail, Post, PostKind, Send, TodoRow
from bot.store.transaction import Transaction
from bot.workflows.assessment.lifecycle import OWED_AFTER
from bot.workflows.assessment.placement import PRESSING
from bot.workflows.metering import spent_since, spent_today
from bot.workflows.owner import Owner
from bot.workflows.posting import list_in, queue_post
from bot.workflows.present.digests import NEEDS_YOU
from bot.workflows.present.home import SNOOZED, WAITING, inboxes, schedule_of
from bot.workflows.services import Services
from bot.workflows.sync import look_back
from triage.verdict import Recommendation

LONGEST_LIST = 300
WHY_MATCHES = 3
STATS_SPAN = timedelta(days=30)
LONGEST_REVIEW_DAYS = 60
REFILL_EVERY = timedelta(minutes=1)


async def status(services: Services, tx: Transaction, owner: Owner) -> Status:
    queued = Mail.fetch_at.is_not(None)
    return Status(
        inboxes=inboxes(owner),
        schedule=schedule_of(owner, tx.now),
        needs_you=await tx.count(Item, *NEEDS_YOU),
        waiting=await tx.count(Item, *WAITING),
        snoozed=await tx.count(Item, *SNOOZED),
        to_do=await tx.count(TodoRow, TodoRow.done_at.is_(None)),
        unread=await tx.count(Mail, queued, Mail.purpose < Purpose.HISTORY),
        to_learn_from=await tx.count(Mail, queued, Mail.purpose == Purpose.HISTORY),
        spent_usd=await spent_today(tx, owner.profile) if owner.has_model else None,
        budget_usd=services.settings.inboxcue_daily_budget_usd,
    )


async def stats(tx: Transaction, owner: Owner) -> Stats:
    since = tx.now - STATS_SPAN
    look_back.want(tx, owner.mailboxes, since)
    shortfall = await look_back.shortfall(tx, owner.mailboxes, since)
    received = (
        Item.last_at >= (shortfall.read_since if shortfall else since),
        Item.category.is_not(None),
    )
    volume = select(Item.category, func.count()).where(*received).group_by(Item.category)
    answered = (Judgement.received_at >= since, Judgement.answered.is_(True))
    sent = (Send.approved_at >= since, Send.sent.is_(True))
    started = min(mailbox.connected_at for mailbox in owner.mailboxes)
    return Stats(
        days=STATS_SPAN.days,
        shortfall=shortfall,
        received={c: n for c, n in await tx.session.execute(volume) if c},
        connected_at=started if started > since else None,
        answered=await tx.count(Judgement, *answered),
        surfaced=await tx.count(Judgement, *answered, Judgement.surfaced.is_(True)),
        sent=await tx.count(Send, *sent),
        unedited=await tx.count(Send, *sent, ~Send.edited),
        spent_usd=await spent_since(tx, since),
    )


async def _list(
    tx: Transaction, kind: ReportKind, groups: Mapping[Group, Sequence[ColumnElement[bool]]]
) -> None:
    post = await queue_post(tx, PostKind.LIST)
    counts = {}
    for heading, which in groups.items():
        list_in(tx, post, await tx.all(_oldest_first(*which).limit(LONGEST_LIST)), heading)
        counts[heading] = await tx.count(Item, *which)
    post.report = Report(kind, counts)


def _oldest_first(*which: ColumnElement[bool]) -> Select[Item]:
    return select(Item).where(*which).order_by(Item.last_at)


_NUDGE = Item.recommendation == Recommendation.NUDGE


async def waiting(tx: Transaction) -> None:
    owed = (*NEEDS_YOU, Item.needs_reply.is_(True), Item.last_at < tx.now - OWED_AFTER)
    groups = {
        Group.OWED: owed,
        Group.WORTH_A_NUDGE: (*NEEDS_YOU, _NUDGE),
        Group.WAITING: WAITING,
    }
    await _list(tx, ReportKind.WAITING, groups)


async def show_list(tx: Transaction, which: ListName) -> None:
    await {ListName.WAITING: waiting, ListName.SNOOZED: snoozed, ListName.TODO: todo}[which](tx)


async def snoozed(tx: Transaction) -> None:
    await _list(tx, ReportKind.SNOOZED, {Group.SNOOZED: SNOOZED})


async def review(tx: Transaction, owner: Owner, days: int) -> None:
    look_back.want(tx, owner.mailboxes, tx.now - timedelta(days=days))
    await _fill_review(
        tx, owner, await queue_post(tx, PostKind.LIST, report=Report(ReportKind.REVIEW, days=days))
    )


async def fill_reviews(tx: Transaction, owner: Owner) -> datetime | None:
    """Adds to each review what has been read of its days. Returns when to look again."""
    again = None
    for post in await tx.all(
        select(Post).where(Post.kind == PostKind.LIST, Post.grown_at.is_not(None))
    ):
        shortfall = await look_back.shortfall(tx, owner.mailboxes, _start(post))
        if post.grown_at and (shortfall is None or tx.now >= post.grown_at + REFILL_EVERY):
            await tx.execute(delete(Entry).where(Entry.post_id == post.id))
            await _fill_review(tx, owner, post)
            await tx.redraw(Post.id == post.id)
        again = earliest(again, post.grown_at and post.grown_at + REFILL_EVERY)
    return again


def _start(review: Post) -> datetime:
    return review.created_at - timedelta(days=review.report.days if review.report else 0)


async def _fill_review(tx: Transaction, owner: Owner, post: Post) -> None:
    shortfall = await look_back.shortfall(tx, owner.mailboxes, _start(post))
    within = Item.last_at >= _start(post)
    pressing = Item.category.in_(PRESSING) | (Item.recommendation == Recommendation.ESCALATE)
    is_open = Item.state.in_([State.PENDING, State.SNOOZED])
    groups: dict[Group, list[Item]] = {
        Group.CRITICAL: [],
        Group.NEEDS_A_REPLY: [],
        Group.WORTH_A_NUDGE: [],
    }
    for item in await tx.all(_oldest_first(within, is_open, pressing | Item.needs_reply | _NUDGE)):
        if item.recommendation is Recommendation.NUDGE:
            groups[Group.WORTH_A_NUDGE].append(item)
        elif item.verdict.is_critical or item.needs_reply:
            groups[Group.CRITICAL if item.verdict.is_critical else Group.NEEDS_A_REPLY].append(item)
    for heading, items in groups.items():
        list_in(tx, post, items[:LONGEST_LIST], heading)
    counts = {heading: len(items) for heading, items in groups.items()}
    counts[Group.NO_ACTION] = await tx.count(Item, within) - sum(counts.values())
    assert post.report
    post.report = replace(post.report, counts=counts, shortfall=shortfall)
    post.grown_at = tx.now if shortfall else None


async def todo(tx: Transaction) -> None:
    # Only the newest list is kept live, or every tick would redraw them all.
    superseded = update(Post).where(Post.kind == PostKind.TODO)
    await tx.execute(
        superseded.values(
            kind=PostKind.NOTICE, notice=Notice(NoticeKind.NEWER_TODO_LIST), draw_at=tx.now
        )
    )
    await queue_post(tx, PostKind.TODO)


async def why(tx: Transaction, words: str) -> bool:
    """Returns whether any thread matched."""
    matches = [
        Item.search_text.contains(word, autoescape=True) for word in words.casefold().split()[:10]
    ]
    items = await tx.all(
        select(Item).where(*matches).order_by(Item.last_at.desc()).limit(WHY_MATCHES)
    )
    if items:
        list_in(tx, await queue_post(tx, PostKind.WHY), items)
    return bool(items)
