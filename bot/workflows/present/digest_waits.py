"""What a digest that is wanted waits for: the newest mail, a catch-up, the end of quiet hours."""

from datetime import datetime, timedelta

from bot.domain.mail import Purpose
from bot.domain.states import Occasion
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.present.alerts import passes_quiet_hours
from bot.workflows.requests import POLL_WAIT
from bot.workflows.sync.changes import OUTAGE
from bot.workflows.sync.outages import PATIENCE
from triage.daytime import quiet_until

LOOK_AGAIN = timedelta(seconds=5)


async def held_until(tx: Transaction, owner: Owner) -> datetime | None:
    occasion, wanted_at = owner.account.digest_wanted, owner.account.digest_wanted_at or tx.now
    readable = [mailbox for mailbox in owner.mailboxes if not mailbox.outage]
    if occasion is Occasion.FIRST:
        return None
    if occasion is Occasion.ASKED:
        until = wanted_at + POLL_WAIT  # The sync job wakes us sooner.
        awaited = [*(m for m in readable if m.catching_up), *await behind(tx, owner)]
        is_in_time = any(max(m.retry_at or tx.now, tx.now) < until for m in awaited)
        return until if is_in_time else None
    # The catch-up that is coming will stand in for this digest.
    if any(m.catching_up or not m.read_at or tx.now - m.read_at >= OUTAGE for m in readable):
        return tx.now + timedelta(minutes=1)
    if quiet := quiet_until(tx.now, owner.profile):
        urgent = await tx.items.urgent_news() if occasion is Occasion.CATCH_UP else ()
        return None if any(map(passes_quiet_hours, urgent)) else quiet
    is_patient = tx.now < wanted_at + PATIENCE
    return tx.now + LOOK_AGAIN if is_patient and await behind(tx, owner) else None


async def behind(tx: Transaction, owner: Owner) -> list[Mailbox]:
    """The mailboxes with new mail that the wanted digest would lack, or may. Outages aside."""
    if owner.account.digest_wanted in (Occasion.FIRST, Occasion.CATCH_UP):
        return []  # These come straight after a poll, and grow.
    wanted_at = owner.account.digest_wanted_at or tx.now
    return [
        m
        for m in owner.mailboxes
        if not m.outage
        if m.retry_at or m.poll_at <= wanted_at or await tx.mail.unread(m.id, Purpose.NEW)
    ]
