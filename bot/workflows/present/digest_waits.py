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
UNHURRIED = (Occasion.SCHEDULED, Occasion.LATE_MAIL)
"""Nobody is waiting for these, so they wait longer for mail, and do not come if there is none."""


async def held_until(tx: Transaction, owner: Owner) -> datetime | None:
    account, occasion = owner.account, owner.account.digest_wanted
    wanted_at = account.digest_wanted_at = account.digest_wanted_at or tx.now
    readable = owner.readable
    if occasion not in (Occasion.ASKED, Occasion.FIRST):
        # The catch-up that is coming will stand in for this digest.
        if any(m.catching_up or not m.read_at or tx.now - m.read_at >= OUTAGE for m in readable):
            return tx.now + timedelta(minutes=1)
        if quiet := quiet_until(tx.now, owner.profile):
            urgent = await tx.items.urgent_news() if occasion is Occasion.CATCH_UP else ()
            if not any(map(passes_quiet_hours, urgent)):
                return quiet
    awaited = await behind(tx, owner)
    if occasion in UNHURRIED:
        return tx.now + LOOK_AGAIN if awaited and tx.now < wanted_at + PATIENCE else None
    if occasion is Occasion.ASKED:
        awaited += [mailbox for mailbox in readable if mailbox.catching_up]
    until = wanted_at + POLL_WAIT  # The sync job wakes us sooner.
    return until if any(max(m.retry_at or tx.now, tx.now) < until for m in awaited) else None


async def behind(tx: Transaction, owner: Owner) -> list[Mailbox]:
    """The mailboxes with new mail that the wanted digest would lack, or may. Outages aside."""
    wanted_at = owner.account.digest_wanted_at or tx.now
    return [
        m
        for m in owner.readable
        if m.retry_at or m.poll_at <= wanted_at or await tx.mail.unread(m.id, Purpose.NEW)
    ]
