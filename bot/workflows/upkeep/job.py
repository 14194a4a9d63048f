"""What time alone brings: snoozes end, nudges fall due, and each night the bot tidies up."""

from dataclasses import replace
from datetime import datetime, time

from bot.domain.jobs import Ticket, earliest
from bot.domain.transitions import by_time
from bot.store.transaction import Transaction
from bot.workflows.accounts.connecting import discard_unredeemed
from bot.workflows.accounts.preferences import set_paused
from bot.workflows.assess.assessor import THREADS_AT_ONCE, reassess
from bot.workflows.assess.reconsidering import reassess_after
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
        if tx.now >= next_local(account.tidied_at, NIGHT, owner.profile):
            if await retention.expire(tx):
                return tx.now
            await self_audit.run(tx, owner)
            account.tidied_at = tx.now
        revisit_at = await tx.items.next_revisit_at()
    next_night = next_local(account.tidied_at, NIGHT, owner.profile)
    return earliest(revisit_at, code_expires_at, account.paused_until, next_night)


async def _revisit(tx: Transaction, owner: Owner) -> None:
    items = await tx.items.due_a_revisit(THREADS_AT_ONCE)
    for item in items:
        item.assessment = replace(item.assessment, revisit_at=None)
    woken = [item for item in items if item.review.wake_at and item.review.wake_at <= tx.now]
    await reassess_after(tx, owner, {item: by_time.wake(item, tx.now) for item in woken})
    await reassess(tx, owner, [item for item in items if item not in woken])
