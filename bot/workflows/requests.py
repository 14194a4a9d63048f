"""Asking another job for a digest or a poll."""

from collections.abc import Sequence

from bot.domain.jobs import Job
from bot.domain.states import Occasion
from bot.store.tables import Account, Mailbox
from bot.store.transaction import Transaction


def want_digest(tx: Transaction, account: Account, occasion: Occasion) -> None:
    """Several wishes make one digest, on the weightiest occasion among them."""
    wishes = [occasion, account.digest_wanted or occasion]
    account.digest_wanted = max(wishes, key=list(Occasion).index)
    account.digest_wanted_at = tx.now
    tx.wake(Job.PRESENT)


def poll_now(tx: Transaction, mailboxes: Sequence[Mailbox]) -> None:
    for mailbox in mailboxes:
        mailbox.poll_at = tx.now
        tx.wake(Job.SYNC, mailbox.id)
