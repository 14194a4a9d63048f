"""Cards that are posted at once, as few messages as will do."""

from datetime import datetime, timedelta

from sqlalchemy import select

from bot.domain.jobs import earliest
from bot.domain.states import Actor, Alert, State
from bot.store.tables import Entry, Item, Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.posting import list_in, queue_post
from bot.workflows.services import Owner
from triage.daytime import quiet_until
from triage.verdict import Category, Kind

MODEL_WAIT = timedelta(seconds=25)
BURST = timedelta(minutes=2)
LABELS = {
    Alert.URGENT: "Urgent",
    Alert.NOT_SENT: "About your reply",
    Alert.SNOOZE_OVER: "Back from snooze",
}


def passes_quiet_hours(item: Item) -> bool:
    verdict = item.verdict
    return verdict.category is Category.URGENT and (verdict.vip or verdict.kind is Kind.FAMILY)


def waits_for_model(item: Item, now: datetime) -> datetime | None:
    """Until when its card is held back for the model's reading and draft."""
    asked_at = earliest(item.reading_at, item.draft_at)
    if asked_at is None or asked_at > now:
        return None
    until = (item.arrived_at or asked_at) + MODEL_WAIT
    return until if now < until else None


async def plan_alerts(tx: Transaction, owner: Owner) -> datetime | None:
    """Returns when to look again."""
    again, quiet = None, quiet_until(tx.now, owner.profile)
    ready: dict[Alert, list[Item]] = {}
    for item in await tx.all(
        select(Item).where(Item.alert.is_not(None)).order_by(Item.score.desc())
    ):
        assert item.alert
        if item.alert is not Alert.NOT_SENT:
            if owner.account.paused:
                item.alert, item.remind_at = None, tx.now  # The catch-up will show it.
                continue
            held = None if passes_quiet_hours(item) else quiet
            if held := held or waits_for_model(item, tx.now):
                again = earliest(again, held)
                continue
        ready.setdefault(item.alert, []).append(item)
    for alert, items in ready.items():
        await _post(tx, alert, items)
    return again


async def _post(tx: Transaction, alert: Alert, items: list[Item]) -> None:
    post = await _burst_under_way(tx) if alert is Alert.URGENT else None
    if post:
        await tx.redraw(Post.id == post.id)
    else:
        post = await queue_post(tx, PostKind.ALERT, text=LABELS[alert])
    listed = set(await tx.all(select(Entry.item_id).where(Entry.post_id == post.id)))
    list_in(tx, post, [item for item in items if item.id not in listed])
    for item in items:
        item.alert = None
        tx.audit(Actor.BOT, "alert", item, why=alert.value)


async def _burst_under_way(tx: Transaction) -> Post | None:
    """An edit makes no sound, so it will do only until the owner acts on the last alert."""
    urgent = select(Post).where(Post.kind == PostKind.ALERT, Post.text == LABELS[Alert.URGENT])
    post = await tx.first(urgent.order_by(Post.id.desc()))
    if post is None or (post.ts and tx.now - post.created_at > BURST):
        return None
    shown = select(Entry.item_id).where(Entry.post_id == post.id)
    acted = await tx.count(Item, Item.id.in_(shown), Item.state != State.PENDING)
    return None if acted and post.ts else post
