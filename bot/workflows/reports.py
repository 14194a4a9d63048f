"""What `/triage` can tell the owner. Anything that shows mail goes to their DM."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Select, delete, func, select, update

from bot.domain.choices import ListName
from bot.domain.jobs import earliest
from bot.domain.states import State
from bot.slack.views.home import inbox_line, rhythm_line
from bot.slack.views.wording import Calendar, counted, needing_you
from bot.store.tables import Entry, Item, Judgement, Mail, Post, PostKind, Purpose, Send, TodoRow
from bot.store.transaction import Transaction
from bot.workflows.assessment.lifecycle import OWED_AFTER
from bot.workflows.assessment.placement import PRESSING
from bot.workflows.metering import spent_since, spent_today
from bot.workflows.owner import Owner
from bot.workflows.posting import list_in, queue_post
from bot.workflows.present.digests import NEEDS_YOU
from bot.workflows.present.home import SNOOZED, WAITING, inboxes, rhythm_of
from bot.workflows.services import Services
from bot.workflows.sync import look_back
from bot.workflows.sync.look_back import Coverage
from triage.verdict import Category, Recommendation

LONGEST_LIST = 300
WHY_MATCHES = 3
STATS_SPAN = timedelta(days=30)
LONGEST_REVIEW_DAYS = 60
REFILL_EVERY = timedelta(minutes=1)


async def status(services: Services, tx: Transaction, owner: Owner) -> str:
    calendar = Calendar(owner.profile.zone, tx.now)
    lines = [inbox_line(inbox, calendar) for inbox in inboxes(owner)]
    queue = [
        needing_you(await tx.count(Item, *NEEDS_YOU)),
        f"{await tx.count(Item, *WAITING):,} waiting on others",
        f"{await tx.count(Item, *SNOOZED):,} snoozed",
        f"{await tx.count(TodoRow, TodoRow.done_at.is_(None)):,} to do",
    ]
    lines.append(" · ".join(queue))
    when = rhythm_line(rhythm_of(owner, tx.now), calendar)
    lines.append(f"{when[0].upper()}{when[1:]} ({owner.profile.timezone})")
    queued = Mail.fetch_at.is_not(None)
    if unread := await tx.count(Mail, queued, Mail.purpose < Purpose.HISTORY):
        lines.append(f"{counted(unread, 'message')} still being read")
    if history := await tx.count(Mail, queued, Mail.purpose == Purpose.HISTORY):
        lines.append(f"Learning from your past mail: {history:,} to go")
    if not owner.has_model:
        lines.append("No model is set up: rules score your mail, and drafts are templates")
    else:
        budget = services.settings.inboxcue_daily_budget_usd
        spent = await spent_today(tx, owner.profile)
        used_up = ", so rules and templates carry on" if spent and spent >= budget else ""
        lines.append(f"Model: ${spent:.2f} of today's ${budget:.2f} spent{used_up}")
    return "\n".join(lines)


async def stats(tx: Transaction, owner: Owner) -> str:
    since, calendar = tx.now - STATS_SPAN, Calendar(owner.profile.zone, tx.now)
    look_back.want(tx, owner.mailboxes, since)
    coverage = await look_back.coverage(tx, owner.mailboxes, since)
    received = (Item.last_at >= coverage.since, Item.category.is_not(None))
    volume = select(Item.category, func.count()).where(*received).group_by(Item.category)
    counts = dict((await tx.session.execute(volume)).all())
    answered = (Judgement.received_at >= since, Judgement.answered.is_(True))
    sent = (Send.approved_at >= since, Send.sent.is_(True))
    surfaced = await tx.count(Judgement, *answered, Judgement.surfaced.is_(True))
    unedited = await tx.count(Send, *sent, ~Send.edited)
    by_category = ", ".join(f"{counts.get(category, 0):,} {category}" for category in Category)
    started = min(mailbox.connected_at for mailbox in owner.mailboxes)
    lines = [
        _span(STATS_SPAN.days, coverage, calendar),
        "" if coverage.is_whole else f"{_reading(coverage)} Ask again for all 30 days.",
        f"Received {counted(sum(counts.values()), 'thread')}: {by_category}",
        f"Since I was connected, on {calendar.day(started)}:" if started > since else "",
        f"You answered {await tx.count(Judgement, *answered):,}; I had surfaced {surfaced:,}",
        f"You sent {await tx.count(Send, *sent):,} from Slack; {unedited:,} went unedited",
        f"Model spend: ${await spent_since(tx, since):.2f}",
    ]
    return "\n".join(filter(None, lines))


def _span(days: int, coverage: Coverage, calendar: Calendar) -> str:
    if coverage.is_whole:
        return f"The last {counted(days, 'day')}"
    return f"Since {calendar.day(coverage.since)}, so far"


def _reading(coverage: Coverage) -> str:
    older = counted(coverage.unread, "more message") if coverage.unread else "older mail"
    return f"I am reading {older}, as fast as Gmail allows."


def _summary(title: str, counts: Mapping[str, int], note: str = "") -> str:
    parts = [f"{heading}: {count:,}" for heading, count in counts.items()]
    return f"{title}\n{' · '.join(filter(None, [*parts, note]))}"


async def _list(
    tx: Transaction, title: str, groups: Mapping[str, Sequence[ColumnElement[bool]]]
) -> None:
    post = await queue_post(tx, PostKind.LIST)
    counts = {}
    for heading, which in groups.items():
        list_in(tx, post, await tx.all(_oldest_first(*which).limit(LONGEST_LIST)), heading)
        counts[heading] = await tx.count(Item, *which)
    post.text = _summary(title, counts)


def _oldest_first(*which: ColumnElement[bool]) -> Select[Item]:
    return select(Item).where(*which).order_by(Item.last_at)


_NUDGE = Item.recommendation == Recommendation.NUDGE


async def waiting(tx: Transaction) -> None:
    owed = (*NEEDS_YOU, Item.needs_reply.is_(True), Item.last_at < tx.now - OWED_AFTER)
    groups = {
        "You have owed an answer for over a day": owed,
        "Worth a nudge": (*NEEDS_YOU, _NUDGE),
        "Waiting on others": WAITING,
    }
    await _list(tx, "Waiting", groups)


async def show_list(tx: Transaction, which: ListName) -> None:
    await {ListName.WAITING: waiting, ListName.SNOOZED: snoozed, ListName.TODO: todo}[which](tx)


async def snoozed(tx: Transaction) -> None:
    await _list(tx, "Snoozed", {"Snoozed": SNOOZED})


async def review(tx: Transaction, owner: Owner, days: int) -> None:
    look_back.want(tx, owner.mailboxes, tx.now - timedelta(days=days))
    await _fill_review(tx, owner, await queue_post(tx, PostKind.LIST, days=days))


async def fill_reviews(tx: Transaction, owner: Owner) -> datetime | None:
    """Adds to each review what has been read of its days. Returns when to look again."""
    again = None
    for post in await tx.all(
        select(Post).where(Post.kind == PostKind.LIST, Post.grown_at.is_not(None))
    ):
        coverage = await look_back.coverage(tx, owner.mailboxes, _start(post))
        if post.grown_at and (coverage.is_whole or tx.now >= post.grown_at + REFILL_EVERY):
            await tx.execute(delete(Entry).where(Entry.post_id == post.id))
            await _fill_review(tx, owner, post)
            await tx.redraw(Post.id == post.id)
        again = earliest(again, post.grown_at and post.grown_at + REFILL_EVERY)
    return again


def _start(review: Post) -> datetime:
    return review.created_at - timedelta(days=review.days or 0)


async def _fill_review(tx: Transaction, owner: Owner, post: Post) -> None:
    coverage = await look_back.coverage(tx, owner.mailboxes, _start(post))
    within = Item.last_at >= _start(post)
    pressing = Item.category.in_(PRESSING) | (Item.recommendation == Recommendation.ESCALATE)
    is_open = Item.state.in_([State.PENDING, State.SNOOZED])
    groups: dict[str, list[Item]] = {"Critical": [], "Needs a reply": [], "Worth a nudge": []}
    for item in await tx.all(_oldest_first(within, is_open, pressing | Item.needs_reply | _NUDGE)):
        if item.recommendation is Recommendation.NUDGE:
            groups["Worth a nudge"].append(item)
        elif item.verdict.is_critical or item.needs_reply:
            groups["Critical" if item.verdict.is_critical else "Needs a reply"].append(item)
    for heading, items in groups.items():
        list_in(tx, post, items[:LONGEST_LIST], heading)
    counts = {heading: len(items) for heading, items in groups.items()}
    counts["No action"] = await tx.count(Item, within) - sum(counts.values())
    title = _span(post.days or 0, coverage, Calendar(owner.profile.zone, post.created_at))
    note = "" if coverage.is_whole else f"{_reading(coverage)} This list fills in as I do."
    post.text = _summary(title, counts, note)
    post.grown_at = None if coverage.is_whole else tx.now


async def todo(tx: Transaction) -> None:
    # Only the newest list is kept live, or every tick would redraw them all.
    superseded = update(Post).where(Post.kind == PostKind.TODO)
    await tx.execute(
        superseded.values(
            kind=PostKind.NOTICE, text="There is a newer to-do list below.", draw_at=tx.now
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
