"""Telling the owner, once, that Gmail cannot be read, and once that it can be again."""

from datetime import timedelta

from bot.domain.backoff import Backoff
from bot.domain.mailbox_errors import AccessRevoked, RateLimited
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor, Outage
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.store.vault import WrongKey
from bot.workflows.posting import tell

PATIENCE = timedelta(minutes=5)
RETRY = Backoff(longest=timedelta(seconds=30))
# Without a new token nothing will change, unless an administrator lifts a block.
RETRY_WHEN_REVOKED = timedelta(minutes=1)


def needs_a_person(error: Exception) -> bool:
    return isinstance(error, AccessRevoked | WrongKey)


def announcement(error: Exception, address: str = "") -> Notice:
    kind = NoticeKind.ACCESS_LOST if needs_a_person(error) else NoticeKind.UNREACHABLE
    return Notice(kind, address, cause=str(error))


async def note_failure(tx: Transaction, mailbox: Mailbox, error: Exception) -> None:
    wait = RETRY.after(mailbox.failures)
    if isinstance(error, RateLimited) and error.retry_after:
        wait = min(PATIENCE, max(wait, timedelta(seconds=error.retry_after)))
    mailbox.retry_at = tx.now + (RETRY_WHEN_REVOKED if needs_a_person(error) else wait)
    mailbox.failures += 1
    mailbox.failing_since = mailbox.failing_since or tx.now
    if needs_a_person(error):
        news = Outage.REVOKED
    elif tx.now >= mailbox.failing_since + PATIENCE:
        news = mailbox.outage or Outage.UNREACHABLE
    else:
        mailbox.retry_at = min(mailbox.retry_at, mailbox.failing_since + PATIENCE)
        return
    if news != mailbox.outage:
        mailbox.outage = news
        tx.audit(Actor.BOT, "blind", mailbox_id=mailbox.id, cause=news.value)
        await tell(tx, announcement(error, mailbox.address))
        await tx.redraw()


async def note_success(tx: Transaction, mailbox: Mailbox) -> None:
    if mailbox.outage:
        tx.audit(Actor.BOT, "reading_again", mailbox_id=mailbox.id)
        await tell(tx, Notice(NoticeKind.READING_AGAIN, mailbox.address))
        await tx.redraw()
    mailbox.failures, mailbox.outage = 0, None
    mailbox.failing_since = mailbox.retry_at = None
