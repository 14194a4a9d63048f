"""Making a digest when one is due, and what goes in it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.domain.deeds import Deed
from bot.domain.item import Item
from bot.domain.jobs import Job, earliest
from bot.domain.mail import Purpose
from bot.domain.screens import EARLIER_CARDS
from bot.domain.states import IN_FLIGHT, Actor, Occasion, Outcome, Section, State
from bot.domain.transitions import in_slack
from bot.store.tables import Entry, Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess.replies import awaits_draft
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post
from bot.workflows.present.alerts import MODEL_WAIT, waits_for_model
from bot.workflows.present.digest_waits import UNHURRIED, behind, held_until
from bot.workflows.requests import want_digest
from triage.daytime import latest_digest, next_digest
from triage.verdict import Category, Kind

DRAFTED_FOR_A_DIGEST = 50
AWAITED_DRAFTS = 10
# A card that is ignored is carried on, and would otherwise be redrawn in ever more messages.
DIGESTS_THAT_CARRY = 3
GROW_EVERY = timedelta(seconds=5)
_LEADS_THE_LINES = {Kind.FAMILY: 20, Kind.APPOINTMENT: 10, Kind.NEWSLETTER: -20}
_LEADS_THE_URGENT = {Kind.FAMILY: 50, Kind.NOTIFICATION: -50}
_ALL_RANKS = 1000
"""More than any score with its lead."""


async def plan_digest(tx: Transaction, owner: Owner) -> datetime | None:
    """Returns when to look again."""
    account = owner.account
    slot = latest_digest(tx.now, owner.profile)
    if slot and slot > account.last_slot:
        account.last_slot = slot
        if not account.paused:
            want_digest(tx, account, Occasion.SCHEDULED)
    until = await _make_wanted_digest(tx, owner) if account.digest_wanted else None
    return earliest(until, await _grow(tx, owner), next_digest(tx.now, owner.profile))


async def _make_wanted_digest(tx: Transaction, owner: Owner) -> datetime | None:
    account, occasion = owner.account, owner.account.digest_wanted
    if account.paused and occasion is not Occasion.ASKED:
        return None
    if until := await held_until(tx, owner) or await _await_drafts(tx, owner):
        return until
    # A mailbox with a backlog is not late: the digest grows to take that in, and says so.
    late = [m for m in await behind(tx, owner) if not await tx.mail.unread(m.id, Purpose.BACKLOG)]
    account.digest_wanted = account.digest_drafting_since = None
    news = await tx.items.news()
    reminders = await tx.items.due_a_reminder()
    if _is_worth_posting(occasion, news, reminders):
        for item in reminders:
            await tx.apply(item, in_slack.reminded(item))
        post = await _compose(tx, owner, occasion, news, reminders)
        post.unchecked = tuple(m.id for m in owner.mailboxes if m.outage or m in late)
    if late and occasion not in UNHURRIED:
        want_digest(tx, account, Occasion.LATE_MAIL)
    return None


def _is_worth_posting(
    occasion: Occasion | None, news: Sequence[Item], reminders: Sequence[Item]
) -> bool:
    if occasion is Occasion.LATE_MAIL:
        sections = {_section(item) for item in news if not _keeps_its_alert(item, occasion)}
        return Section.NEEDS_YOU in sections or Section.TO_KNOW in sections
    return bool(news or reminders) or occasion is not Occasion.SCHEDULED


def _keeps_its_alert(item: Item, occasion: Occasion | None) -> bool:
    """Late mail is read as any other, so each emergency in it makes its own sound."""
    return occasion is Occasion.LATE_MAIL and item.verdict.category is Category.URGENT


async def _await_drafts(tx: Transaction, owner: Owner) -> datetime | None:
    if not owner.has_model:
        return None
    items = await tx.items.next_digests_cards(DRAFTED_FOR_A_DIGEST)
    _ask_for_drafts(tx, items)
    items = items[:AWAITED_DRAFTS]  # Later pages get theirs while the first is read.
    since = owner.account.digest_drafting_since = owner.account.digest_drafting_since or tx.now
    busy = await tx.items.any_due_for_reading() or any(item.consultation.draft_at for item in items)
    return since + MODEL_WAIT if busy and tx.now < since + MODEL_WAIT else None


def _ask_for_drafts(tx: Transaction, items: Sequence[Item]) -> None:
    for item in items:
        reply = item.review.reply
        if reply and awaits_draft(item, reply) and not item.verdict.warnings:
            item.consultation = item.consultation.draft_due(item.consultation.draft_at or tx.now)
            tx.wake(Job.CONSULT, at=item.consultation.draft_at)


async def _compose(
    tx: Transaction,
    owner: Owner,
    occasion: Occasion | None,
    news: Sequence[Item],
    reminders: Sequence[Item],
) -> Post:
    recent = await tx.posts.latest_digests(DIGESTS_THAT_CARRY)
    if recent and recent[0].ts is None:
        post = recent[0]  # Slack has been down; the owner should come back to one digest.
        await tx.redraw(post)
    else:
        post = await queue_post(tx, PostKind.DIGEST, occasion=occasion)
        await _retire(tx, recent)
        await tx.redraw_home()
    post.checked_at = earliest(*(mailbox.read_at for mailbox in owner.readable or owner.mailboxes))
    post.unread = await _unread(tx, owner)
    post.grown_at = tx.now if post.unread else None
    in_doubt = [item for item in await tx.items.in_flight() if item.state is State.UNKNOWN]
    earlier = dict.fromkeys([*in_doubt, *reminders, *await tx.items.earlier_cards(EARLIER_CARDS)])
    await _enter(tx, post, news, [item for item in earlier if item.review.news_at is None])
    return post


async def _retire(tx: Transaction, recent: Sequence[Post]) -> None:
    for post in recent:
        if post.grown_at:
            post.grown_at, post.unread = None, 0
            await tx.redraw(post)
    if len(recent) == DIGESTS_THAT_CARRY:
        oldest = recent[-1]
        if await tx.entries.drop_carried_over(oldest):
            oldest.offset, oldest.worked_on = 0, ()
            await tx.redraw(oldest)


async def _unread(tx: Transaction, owner: Owner) -> int:
    return sum([await tx.mail.unread(mailbox.id, Purpose.BACKLOG) for mailbox in owner.mailboxes])


async def _grow(tx: Transaction, owner: Owner) -> datetime | None:
    """Adds what has been read of a backlog to the digest that announced it."""
    post = next(iter(await tx.posts.latest_digests(1)), None)
    if post is None or post.grown_at is None:
        return None
    if tx.now >= post.grown_at + GROW_EVERY:
        news = await tx.items.news()
        ready = [item for item in news if not waits_for_model(item, tx.now)]
        unread = await _unread(tx, owner) + len(news) - len(ready)
        if ready or unread != post.unread:
            if owner.has_model:
                _ask_for_drafts(tx, [i for i in ready if _section(i) is Section.NEEDS_YOU])
            await _enter(tx, post, ready, [], grows=True)
            post.has_news |= bool(ready)
            await tx.redraw(post)
        post.unread, post.grown_at = unread, tx.now if unread else None
    return post.grown_at and post.grown_at + GROW_EVERY


async def _enter(
    tx: Transaction,
    post: Post,
    news: Sequence[Item],
    earlier: Sequence[Item],
    *,
    grows: bool = False,
) -> None:
    # Only a new message makes a sound, and Slack may have this one already.
    sounds = not grows and post.attempted_at is None
    listed = {entry.item_id: entry for entry in await tx.entries.of(post)}
    # Once the owner is at work on its cards, they keep their places and their numbers.
    is_in_use = grows and bool(post.clicked_at or post.worked_on)
    end = min((entry.rank for entry in listed.values()), default=0) - _ALL_RANKS
    for item in (*news, *earlier):
        is_news = item.review.news_at is not None
        if item.id in listed and not is_news:
            continue
        entry = listed.get(item.id) or tx.add(Entry(post_id=post.id, item_id=item.id))
        was_a_card = item.id in listed and entry.section is Section.NEEDS_YOU
        entry.section, entry.new, entry.last_at = _section(item), is_news, item.assessment.last_at
        rank = item.verdict.score + _lead(item, is_news)
        if not (is_in_use and entry.section is Section.NEEDS_YOU):
            entry.rank = rank
        elif not was_a_card:
            entry.rank = end + rank
        if is_news:
            stands_in = sounds and not _keeps_its_alert(item, post.occasion)
            await tx.apply(
                item, in_slack.counted(item, tx.now, digest_sounds=stands_in, digest_grew=grows)
            )
            tx.audit(Actor.BOT, Deed.DIGEST, item, section=entry.section.value, post_id=post.id)
    for mailbox_id in {item.mailbox_id for item in news}:
        ids = (
            one for item in news if item.mailbox_id == mailbox_id for one in item.assessment.strand
        )
        await tx.mail.mark_counted(mailbox_id, ids)


def _section(item: Item) -> Section:
    if item.state is State.PENDING or item.state in IN_FLIGHT:
        return item.review.section
    if item.review.outcome is Outcome.AUTO_ARCHIVED and item.review.section is Section.TO_KNOW:
        return Section.TO_KNOW
    return Section.HANDLED


def _lead(item: Item, is_news: bool) -> int:
    """What comes before a higher score: Urgent mail, then new mail; family before others."""
    if item.state is State.UNKNOWN:
        return 500  # Until the owner looks, someone may be without their answer.
    if item.review.section is Section.TO_KNOW:
        verdict = item.verdict
        is_to_do = verdict.needs_reply or verdict.deadline or item.gist.errand
        # A warning has capped its score, and must not sink out of sight for that.
        lead = 40 if verdict.warnings else _LEADS_THE_LINES.get(verdict.kind, 0)
        return lead + 20 * bool(is_to_do)
    if item.verdict.category is Category.URGENT:
        return 400 + 200 * is_news + _LEADS_THE_URGENT.get(item.verdict.kind, 0)
    return 200 * is_news
