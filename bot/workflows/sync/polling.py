"""Taking in what a poll has listed."""

from bot.domain.jobs import Job
from bot.domain.mail import labels_among
from bot.store.tables import Mailbox
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.review.teaching import correct_by_label
from bot.workflows.services import Services
from bot.workflows.sync import changes, pace
from bot.workflows.sync.corrections import relabelled_by_owner
from bot.workflows.sync.listing import Listing


async def take_in(
    services: Services, session: MailboxSession, before: Mailbox, found: Listing
) -> Mailbox:
    """`before` is the mailbox as it was when it was asked. Returns it as it is now."""
    # A label that we cannot name may be a correction, or one that marks mail as private.
    await session.source.name_labels(labels_among(found.changes))
    relabelled = await relabelled_by_owner(services, session, before, found.changes)
    async with services.database.writing(before.account_id) as tx:
        owner = await services.owner(tx)
        mailbox = owner.mailbox(before.id)
        if (mailbox.cursor, mailbox.read_at) != (before.cursor, before.read_at):
            return mailbox  # Another poll was quicker.
        session.store_label_names(mailbox)
        await changes.record(tx, owner, mailbox, found)
        for item_id, names in relabelled.items():
            await correct_by_label(tx, owner, await tx.items.get(item_id), names)
        mailbox.retry_at = mailbox.quiet_until = None
        # A poll that was asked for meanwhile, by a push or by the owner, still stands.
        if mailbox.poll_at == before.poll_at:
            mailbox.poll_at = pace.next_poll(services, mailbox, tx.now)
        if owner.account.digest_wanted:
            tx.wake(Job.PRESENT)
    return mailbox
