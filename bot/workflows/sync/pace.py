"""How often a mailbox is polled."""

from datetime import datetime, timedelta

from bot.store.tables import Mailbox
from bot.workflows.services import Services

IDLE_AFTER = timedelta(hours=1)
IDLE_SLOWDOWN = 4
POLL_UNDER_PUSH = timedelta(minutes=5)
ROUND_SECONDS = 2
"""Quiet polls fall on common moments, to be made together. Others cost less if spread out."""


def next_poll(services: Services, mailbox: Mailbox, now: datetime) -> datetime:
    interval = timedelta(seconds=services.settings.inboxcue_poll_seconds)
    if services.providers[mailbox.provider].pushes and mailbox.watched:
        interval = max(interval, POLL_UNDER_PUSH)
    elif services.serves_a_team and now - (mailbox.changed_at or mailbox.connected_at) > IDLE_AFTER:
        interval *= IDLE_SLOWDOWN
    # Each mailbox keeps its own phase; steps of the golden ratio spread any number of them evenly.
    period = interval.total_seconds()
    phase = mailbox.id * 0.618034 % 1 * period
    if mailbox.quiet_until:
        phase -= phase % ROUND_SECONDS
    wait = period - (now.timestamp() - phase) % period
    is_this_poll = wait < min(ROUND_SECONDS, period / 10)
    return now + timedelta(seconds=wait + period if is_this_poll else wait)
