"""What the scheduler does, one step at a time."""

import asyncio

from bot.domain.jobs import Job
from bot.jobs import perform
from bot.store.database import EVERYONE
from bot.workflows.sync.quiet import poll_quiet_mailboxes


async def due_times(database):
    async with database.reading(EVERYONE) as tx:
        return await tx.wakeups.due_times()


async def due_tickets(database):
    return [ticket for ticket, at in (await due_times(database)).items() if at <= database.clock()]


async def work_on(services, ticket):
    """As when its time has come: a quiet mailbox is polled without its job."""
    if ticket.job is Job.SYNC:
        times = {}
        await poll_quiet_mailboxes(services, [ticket], asyncio.Semaphore(), times.update)
        if ticket not in times or times[ticket] > services.database.clock():
            return
    await perform(services, ticket)
