"""What follows from how far the reading has got: the catch-up digest, the end of learning."""

from bot.domain.jobs import Job
from bot.domain.mail import Purpose
from bot.domain.states import Actor
from bot.store.tables import Mailbox, PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import reassess
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post
from bot.workflows.requests import want_digest
from triage.history import vip_candidates

ENOUGH_FOR_A_DIGEST = 60


async def note_progress(tx: Transaction, owner: Owner, mailbox: Mailbox, throttled: bool) -> None:
    if mailbox.catching_up:
        enough = mailbox.backlog_read >= ENOUGH_FOR_A_DIGEST or (throttled and mailbox.backlog_read)
        if enough or not await tx.mail.unread(mailbox.id, Purpose.BACKLOG):
            want_digest(tx, owner.account, mailbox.catching_up)
            mailbox.catching_up = None
    learning = mailbox.history_listed and not mailbox.learned
    if learning and not await tx.mail.unread(mailbox.id, Purpose.HISTORY):
        await _finish_learning(tx, owner, mailbox)


async def _finish_learning(tx: Transaction, owner: Owner, mailbox: Mailbox) -> None:
    mailbox.learned = True
    tx.audit(Actor.BOT, "learned_history", mailbox_id=mailbox.id)
    # These were judged before the owner's relationships were known.
    await reassess(tx, owner, await tx.items.unhandled(mailbox.id), may_alert=True)
    contacts = [person.relationship for person in await tx.people.written_to(mailbox.id)]
    if candidates := vip_candidates(contacts, owner.profile):
        addresses = tuple(person.address for person in candidates)
        await queue_post(tx, PostKind.VIP_PROPOSAL, addresses=addresses)
    tx.wake(Job.PRESENT)
