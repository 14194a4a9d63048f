"""Cards that are posted at once. Only a new message makes a sound; an edit makes none."""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from hashlib import sha256

from bot.domain.deeds import Deed
from bot.domain.item import Item
from bot.domain.jobs import earliest
from bot.domain.states import Actor, Alert, Occasion, State
from bot.domain.transitions import in_slack
from bot.store.tables import Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post
from triage.daytime import quiet_until
from triage.verdict import Category, Kind

MODEL_WAIT = timedelta(seconds=25)
CATCH_UP_WAIT = timedelta(minutes=1)
BURST = timedelta(minutes=2)


def passes_quiet_hours(item: Item) -> bool:
    verdict = item.verdict
    return verdict.category is Category.URGENT and (verdict.vip or verdict.kind is Kind.FAMILY)


def waits_for_model(item: Item, now: datetime) -> datetime | None:
    """Until when its card is held back for the model's reading and draft."""
    asked_at = earliest(item.consultation.reading_at, item.consultation.draft_at)
    if asked_at is None or asked_at > now:
        return None
    until = (item.review.arrived_at or asked_at) + MODEL_WAIT
    return until if now < until else None


async def plan_alerts(tx: Transaction, owner: Owner) -> datetime | None:
    """Returns when to look again."""
    again = None
    ready: dict[tuple[Alert, str | None], list[Item]] = defaultdict(list)
    for item in await tx.items.alerting():
        alert = item.review.alert
        assert alert
        if alert is not Alert.NOT_SENT:
            if owner.account.paused:
                await tx.apply(item, in_slack.leave_to_next_digest(item, tx.now))
                continue
            if held := _held_until(item, owner, tx.now):
                again = earliest(again, held)
                continue
        ready[alert, _alarm(item) if alert is Alert.URGENT else None].append(item)
    for (alert, alarm), items in ready.items():
        await _post(tx, alert, alarm, items)
    return again


def _held_until(item: Item, owner: Owner, now: datetime) -> datetime | None:
    if quiet := None if passes_quiet_hours(item) else quiet_until(now, owner.profile):
        return quiet
    occasions = [owner.account.digest_wanted, *(one.catching_up for one in owner.mailboxes)]
    # The digest that is about to come will announce it.
    if Occasion.FIRST in occasions or Occasion.CATCH_UP in occasions:
        until = (item.review.arrived_at or now) + CATCH_UP_WAIT
        if item.review.news_at and item.review.arrived_at and now < until:
            return until
    return waits_for_model(item, now)


def _alarm(item: Item) -> str:
    """What comes together from one machine makes one sound, as do a person's same words."""
    words = "" if item.verdict.kind is Kind.NOTIFICATION else _topic(item, item.gist.excerpt)
    return sha256(f"{item.gist.correspondent.email} {words}".encode()).hexdigest()


def _topic(item: Item, detail: str = "") -> str:
    return re.sub("[0-9]", "", f"{item.gist.subject} {detail}")


async def _post(tx: Transaction, alert: Alert, alarm: str | None, items: list[Item]) -> None:
    if post := await _burst_under_way(tx, alarm, items) if alarm else None:
        post.has_news = True
        await tx.redraw(post)
    else:
        post = await queue_post(tx, PostKind.ALERT, alert=alert, alarm=alarm)
    listed = {entry.item_id for entry in await tx.entries.of(post)}
    tx.entries.add(post, [item for item in items if item.id not in listed])
    for item in items:
        await tx.apply(item, in_slack.alert_posted(item))
        tx.audit(Actor.BOT, Deed.ALERT, item, why=alert.value)


async def _burst_under_way(tx: Transaction, alarm: str, items: list[Item]) -> Post | None:
    """A repeat joins the last alert of its alarm, until the owner acts on that."""
    post = await tx.posts.latest_alert(alarm)
    if post is None or (tx.now - post.created_at > BURST and (post.ts or post.attempted_at)):
        return None
    shown = await tx.entries.items_of(post)
    is_repeat = set(map(_topic, items)) <= set(map(_topic, shown))
    acted = any(item.state is not State.PENDING for item in shown)
    return post if not post.ts or (is_repeat and not acted) else None
