"""What time alone brings: snoozes end, nudges fall due, and each night the bot tidies up."""

from datetime import datetime, time

from bot.domain.jobs import Ticket, earliest
from bot.domain.states import Actor, Alert, State
from bot.store.transaction import Transaction
from bot.workflows.accounts.connecting import discard_unredeemed
from bot.workflows.accounts.preferences import set_paused
from bot.workflows.assess.assessor import THREADS_AT_ONCE, reassess
from bot.workflows.assess.lifecycle import pin
from bot.workflows.owner import Owner
from bot.workflows.services import Services
from bot.workflows.slack_profile import take_slack_profile
from bot.workflows.upkeep import retention, self_audit
from triage.daytime import next_local

NIGHT = time(3)


async def upkeep(services: Services, ticket: Ticket) -> datetime | None:
    await take_slack_profile(services, ticket.account_id)
    code_expires_at = await discard_unredeemed(services, ticket.account_id)
    async with services.database.writing(ticket.account_id) as tx:
        owner = await services.owner(tx)
        account = owner.account
        if account.paused_until and account.paused_until <= tx.now:
            await set_paused(tx, owner, False)
        await _revisit(tx, owner)
        if is_night := tx.now >= next_local(account.tidied_at, NIGHT, owner.profile):
            if await retention.expire(tx):
                return tx.now
            await self_audit.run(tx, owner)
            account.tidied_at = tx.now
        revisit_at = await tx.items.next_revisit_at()
    if is_night:
        await services.database.analyze()
    next_night = next_local(account.tidied_at, NIGHT, owner.profile)
    return earliest(revisit_at, code_expires_at, account.paused_until, next_night)


async def _revisit(tx: Transaction, owner: Owner) -> None:
    items = await tx.items.due_a_revisit(THREADS_AT_ONCE)
    for item in items:
        item.revisit_at = None
        if item.wake_at and item.wake_at <= tx.now:
            alert = Alert.SNOOZE_OVER if item.state is State.SNOOZED else None
            await tx.move(item, State.PENDING, Actor.BOT, "wake")
            pin(item, alert)
            item.remind_at = None if alert else tx.now
    await reassess(tx, owner, items)
