"""Telling the owner, once, that a mailbox cannot be read, and once that it can be again."""

from datetime import timedelta

from bot.domain.backoff import Backoff
from bot.domain.mailbox_errors import AccessRevoked, MailboxError, retry_after
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor, Occasion, Outage
from bot.store.tables import Account, Mailbox
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.posting import tell
from bot.workflows.requests import want_digest

PATIENCE = timedelta(minutes=5)
RETRY = Backoff(longest=timedelta(seconds=30))
# Without a new credential nothing will change, unless an administrator lifts a block.
RETRY_WHEN_REVOKED = timedelta(minutes=1)


def wait_after(error: MailboxError, earlier_failures: int) -> timedelta:
    if isinstance(error, AccessRevoked):
        return RETRY_WHEN_REVOKED
    return min(PATIENCE, max(RETRY.after(earlier_failures), timedelta(seconds=retry_after(error))))


def announcement(error: MailboxError, address: str = "") -> Notice:
    kind = NoticeKind.ACCESS_LOST if isinstance(error, AccessRevoked) else NoticeKind.UNREACHABLE
    return Notice(kind, address, cause=str(error))


async def note_failure(tx: Transaction, mailbox: Mailbox, error: MailboxError) -> None:
    mailbox.retry_at = tx.now + wait_after(error, mailbox.failures)
    mailbox.failures += 1
    mailbox.failing_since = mailbox.failing_since or tx.now
    if isinstance(error, AccessRevoked):
        outage = Outage.REVOKED
    elif tx.now >= mailbox.failing_since + PATIENCE:
        outage = mailbox.outage or Outage.UNREACHABLE
    else:
        mailbox.retry_at = min(mailbox.retry_at, mailbox.failing_since + PATIENCE)
        return
    if outage is not mailbox.outage:
        mailbox.outage = outage
        tx.audit(Actor.BOT, "blind", mailbox_id=mailbox.id, cause=outage.value)
        await tell(tx, announcement(error, mailbox.address))
        await tx.redraw_home()


async def note_success(tx: Transaction, owner: Owner, mailbox: Mailbox) -> None:
    if mailbox.outage:
        tx.audit(Actor.BOT, "reading_again", mailbox_id=mailbox.id)
        await tell(tx, Notice(NoticeKind.READING_AGAIN, mailbox.address))
        await tx.redraw_home()
        if _a_digest_went_without(mailbox, owner.account):
            want_digest(tx, owner.account, Occasion.LATE_MAIL)
    mailbox.failures, mailbox.outage = 0, None
    mailbox.failing_since = mailbox.retry_at = None


def _a_digest_went_without(mailbox: Mailbox, account: Account) -> bool:
    """One was wanted during the outage, or was still waiting when that began."""
    wanted_at, since = account.digest_wanted_at, mailbox.failing_since
    return bool(wanted_at and since and wanted_at + PATIENCE >= since)
