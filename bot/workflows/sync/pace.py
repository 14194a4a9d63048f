"""How often a mailbox is polled, and how its quota is shared out."""

from datetime import datetime, timedelta

from bot.mailboxes.gmail.quota import COST, UNITS_PER_MINUTE
from bot.store.meters import Meter
from bot.store.tables import Mailbox, Purpose
from bot.workflows.services import Services

# Each kind of reading stops at its own level of the minute's quota. What lies above is left for
# the more pressing kinds, and the top for sends.
CEILING = {
    Purpose.NEW: UNITS_PER_MINUTE - 600,
    Purpose.BACKLOG: UNITS_PER_MINUTE - 1000,
    Purpose.LOOK_BACK: UNITS_PER_MINUTE // 2,
    Purpose.HISTORY: UNITS_PER_MINUTE // 2,
}
UNITS_PER_MESSAGE = COST["messages.get.raw"] + COST["threads.modify"]

IDLE_AFTER = timedelta(hours=1)
IDLE_SLOWDOWN = 4
POLL_UNDER_PUSH = timedelta(minutes=5)


def quota(mailbox_id: int) -> Meter:
    return Meter(f"gmail:{mailbox_id}")


def next_poll(services: Services, mailbox: Mailbox, now: datetime) -> datetime:
    interval = timedelta(seconds=services.settings.inboxcue_poll_seconds)
    if services.settings.inboxcue_pubsub_topic and mailbox.watched:
        interval = max(interval, POLL_UNDER_PUSH)
    elif services.serves_a_team and now - (mailbox.changed_at or mailbox.connected_at) > IDLE_AFTER:
        interval *= IDLE_SLOWDOWN
    # Each mailbox keeps its own phase; steps of the golden ratio spread any number of them evenly.
    period = interval.total_seconds()
    phase = mailbox.id * 0.618034 % 1 * period
    return now + timedelta(seconds=max(period / 10, period - (now.timestamp() - phase) % period))
