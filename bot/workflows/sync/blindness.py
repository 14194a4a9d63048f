"""Telling the owner, once, that Gmail cannot be read, and once that it can be again."""

from datetime import timedelta

from bot.domain.backoff import Backoff
from bot.domain.states import Actor
from bot.google.errors import AccessRevoked, RateLimited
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


def announcement(address: str, error: Exception) -> str:
    if needs_a_person(error):
        return f"⚠️ I can't read {address}. {error} Until then, check Gmail yourself."
    return (
        f"⚠️ I haven't been able to read {address} for five minutes ({error}). Check Gmail"
        " yourself for now. I keep trying, and will catch up and tell you when it is back. If"
        " this lasts, run `inboxcue doctor` where I am hosted."
    )


async def note_failure(tx: Transaction, mailbox: Mailbox, error: Exception) -> None:
    wait = RETRY.after(mailbox.failures)
    if isinstance(error, RateLimited) and error.retry_after:
        wait = min(PATIENCE, max(wait, timedelta(seconds=error.retry_after)))
    mailbox.retry_at = tx.now + (RETRY_WHEN_REVOKED if needs_a_person(error) else wait)
    mailbox.failures += 1
    mailbox.blind_since = mailbox.blind_since or tx.now
    if needs_a_person(error):
        news = "revoked"
    elif tx.now >= mailbox.blind_since + PATIENCE:
        news = mailbox.blindness_told or "unreachable"
    else:
        mailbox.retry_at = min(mailbox.retry_at, mailbox.blind_since + PATIENCE)
        return
    if news != mailbox.blindness_told:
        mailbox.blindness_told = news
        tx.audit(Actor.BOT, "blind", mailbox_id=mailbox.id, cause=news)
        await tell(tx, announcement(mailbox.address, error))
        await tx.redraw()


async def note_success(tx: Transaction, mailbox: Mailbox) -> None:
    if mailbox.blindness_told:
        tx.audit(Actor.BOT, "reading_again", mailbox_id=mailbox.id)
        await tell(tx, f"✅ I can read {mailbox.address} again, and am catching up on what came.")
        await tx.redraw()
    mailbox.failures, mailbox.blindness_told = 0, ""
    mailbox.blind_since = mailbox.retry_at = None
