"""Asking another job for a digest or a poll."""

from collections.abc import Sequence
from datetime import timedelta

from bot.domain.jobs import Job
from bot.domain.states import Occasion
from bot.store.tables import Account, Mailbox
from bot.store.transaction import Transaction

POLL_WAIT = timedelta(seconds=4)
"""How long a digest that was asked for waits for the newest mail."""


def want_digest(
    tx: Transaction, account: Account, occasion: Occasion, *, after_a_poll: bool = False
) -> None:
    """Several wishes make one digest, on the weightiest occasion among them."""
    if account.digest_wanted is not Occasion.ASKED:  # Nothing prolongs the owner's wait.
        account.digest_wanted_at = tx.now
    wishes = [occasion, account.digest_wanted or occasion]
    account.digest_wanted = max(wishes, key=list(Occasion).index)
    # A poll wakes the job itself, so until then it would only find that it has to wait.
    tx.wake(Job.PRESENT, at=tx.now + POLL_WAIT if after_a_poll else None)


def poll_now(tx: Transaction, mailboxes: Sequence[Mailbox]) -> None:
    for mailbox in mailboxes:
        mailbox.poll_at = tx.now
        tx.wake(Job.SYNC, mailbox.id)
