"""What `/triage` can tell the owner. Anything that shows mail goes to their DM."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, func, select, update

from bot.domain.states import Section, State
from bot.slack.views.home import inbox_line, rhythm
from bot.slack.views.wording import Calendar, counted, needing_you
from bot.store.tables import Item, Judgement, Mail, Post, PostKind, Purpose, Send, TodoRow
from bot.store.transaction import Transaction
from bot.workflows.assessment.lifecycle import OWED_AFTER
from bot.workflows.metering import spent_since, spent_today
from bot.workflows.posting import list_in, queue_post
from bot.workflows.present.digests import NEEDS_YOU
from bot.workflows.present.home import SNOOZED, WAITING, inboxes
from bot.workflows.services import Owner, Services
from triage.daytime import next_digest
from triage.verdict import Category, Recommendation

LONGEST_LIST = 300
WHY_MATCHES = 3
STATS_SPAN = timedelta(days=30)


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
    when = rhythm(owner.account.paused, next_digest(tx.now, owner.profile), calendar)
    lines.append(f"{when[0].upper()}{when[1:]} ({owner.profile.timezone})")
    queued = Mail.fetch_at.is_not(None)
    if unread := await tx.count(Mail, queued, Mail.purpose != Purpose.HISTORY):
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


async def stats(tx: Transaction) -> str:
    since = tx.now - STATS_SPAN
    recent = Judgement.received_at >= since
    volume = select(Judgement.category, func.count()).where(recent).group_by(Judgement.category)
    counts = dict((await tx.session.execute(volume)).all())
    answered = (recent, Judgement.answered.is_(True))
    sent = (Send.approved_at >= since, Send.sent.is_(True))
    surfaced = await tx.count(Judgement, *answered, Judgement.surfaced.is_(True))
    unedited = await tx.count(Send, *sent, ~Send.edited)
    by_category = ", ".join(f"{counts.get(category, 0):,} {category}" for category in Category)
    return "\n".join(
        [
            "The last 30 days",
            f"Received {sum(counts.values()):,}: {by_category}",
            f"You answered {await tx.count(Judgement, *answered):,}; I had surfaced {surfaced:,}",
            f"You sent {await tx.count(Send, *sent):,} from Slack; {unedited:,} went unedited",
            f"Model spend: ${await spent_since(tx, since):.2f}",
        ]
    )


async def _list(
    tx: Transaction, text: str, groups: Mapping[str, Sequence[ColumnElement[bool]]], *more: str
) -> None:
    post = await queue_post(tx, PostKind.LIST, text=text)
    counts = []
    for heading, which in groups.items():
        oldest_first = select(Item).where(*which).order_by(Item.last_at).limit(LONGEST_LIST)
        list_in(tx, post, await tx.all(oldest_first), heading)
        counts.append(f"{heading}: {await tx.count(Item, *which):,}")
    post.text = f"{text}\n{' · '.join([*counts, *more])}"


_NUDGE = Item.recommendation == Recommendation.NUDGE


async def waiting(tx: Transaction) -> None:
    owed = (*NEEDS_YOU, Item.needs_reply.is_(True), Item.last_at < tx.now - OWED_AFTER)
    groups = {
        "You have owed an answer for over a day": owed,
        "Worth a nudge": (*NEEDS_YOU, _NUDGE),
        "Waiting on others": WAITING,
    }
    await _list(tx, "Waiting", groups)


async def snoozed(tx: Transaction) -> None:
    await _list(tx, "Snoozed", {"Snoozed": SNOOZED})


async def review(tx: Transaction, days: int) -> None:
    within = Item.last_at >= tx.now - timedelta(days=days)
    is_open = Item.state.in_([State.PENDING, State.SNOOZED])
    critical = is_open & (Item.section == Section.NEEDS_YOU) & ~_NUDGE
    critical &= (Item.category == Category.URGENT) | ~Item.needs_reply
    groups = {
        "Critical": (within, critical),
        "Needs a reply": (within, is_open, Item.needs_reply.is_(True), ~critical),
        "Worth a nudge": (within, is_open, _NUDGE),
    }
    listed = sum([await tx.count(Item, *which) for which in groups.values()])
    await _list(
        tx, f"The last {days} days", groups, f"No action: {await tx.count(Item, within) - listed:,}"
    )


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
