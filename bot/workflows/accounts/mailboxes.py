"""Accounts, and connecting and disconnecting their mailboxes."""

from contextlib import suppress
from datetime import timedelta

from bot.domain.jobs import Job
from bot.domain.mailbox import Login
from bot.domain.mailbox_errors import MailboxError
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor, Occasion
from bot.errors import UserError
from bot.store.database import EVERYONE, Database
from bot.store.errors import AddressTaken
from bot.store.tables import (
    Mailbox,
    PostKind,
)
from bot.store.transaction import Transaction
from bot.store.vault import Vault
from bot.workflows.mailbox_session import MailboxSession, credential_of, quota_meter
from bot.workflows.posting import tell
from bot.workflows.requests import want_digest
from bot.workflows.search import forgetting
from bot.workflows.services import Services

MAX_MAILBOXES = 10
REDRAWN_ON_DISCONNECT = timedelta(days=7)


async def find_account(database: Database, slack_user_id: str) -> int | None:
    async with database.reading(EVERYONE) as tx:
        return await tx.accounts.id_of(slack_user_id)


async def ensure_account(database: Database, slack_user_id: str) -> int:
    async with database.writing(EVERYONE) as tx:
        return await tx.accounts.id_of(slack_user_id) or await tx.accounts.create(slack_user_id)


async def holds_mailbox(database: Database, account_id: int, address: str) -> bool:
    """Raises if someone else does."""
    async with database.reading(EVERYONE) as tx:
        known = await tx.mailboxes.at([address])
    if known and known[0].account_id != account_id:
        raise _taken(address)
    return bool(known)


def _taken(address: str) -> UserError:
    return UserError(f"{address} is connected by another Slack user, who must disconnect it first.")


async def connect_mailbox(database: Database, vault: Vault, account_id: int, login: Login) -> None:
    """Connecting a mailbox again replaces its credential and keeps everything else."""
    async with database.writing(account_id) as tx:
        sealed = vault.seal(login.credential)
        known = await tx.mailboxes.at([login.address])
        mailbox = known[0] if known else await _add_mailbox(tx, login, sealed)
        if mailbox.provider != login.provider:
            raise UserError(f"{login.address} is connected in another way. Disconnect it first.")
        tx.mailboxes.set_credential(mailbox, sealed)
        mailbox.poll_at = tx.now
        mailbox.retry_at = mailbox.described_at = None
        tx.audit(Actor.OWNER, "connect", mailbox_id=mailbox.id)
        tx.wake(Job.SYNC, mailbox.id)
        tx.wake(Job.UPKEEP)
        await tx.redraw_home()


async def _add_mailbox(tx: Transaction, login: Login, sealed: str) -> Mailbox:
    if len(await tx.mailboxes.all()) >= MAX_MAILBOXES:
        raise UserError(f"You have {MAX_MAILBOXES} mailboxes already. Disconnect one first.")
    mailbox = Mailbox(
        provider=login.provider,
        address=login.address,
        sealed_token=sealed,
        connected_at=tx.now,
        poll_at=tx.now,
    )
    try:
        return await tx.mailboxes.add(mailbox)
    except AddressTaken:
        raise _taken(login.address) from None


async def disconnect(services: Services, account_id: int, mailbox_id: int) -> None:
    async with services.database.writing(account_id) as tx:
        mailbox = await tx.mailboxes.get(mailbox_id)
        if await tx.sends.next_due_at(mailbox_id):
            await tell(tx, Notice(NoticeKind.DISCONNECT_MUST_WAIT, mailbox.address))
            return
        await tx.posts.outdate_showing_mailbox(mailbox_id, tx.now - REDRAWN_ON_DISCONNECT)
        await tx.posts.erase(PostKind.NOTICE, PostKind.VIP_PROPOSAL, PostKind.RULE)
        await tx.posts.forget_drafts(mailbox_id, Notice(NoticeKind.MAILBOX_GONE))
        await tx.posts.forget_typed(mailbox_id)
        await quota_meter(mailbox_id).erase(tx)
        await tx.mailboxes.erase(mailbox)
        await forgetting.forget(tx, mailbox_id)
        tx.redraw_all(PostKind.TODO)
        await tx.redraw_home()
        tx.audit(Actor.OWNER, "disconnect", mailbox_id=mailbox_id)
    provider, outcome = services.providers[mailbox.provider], Notice(NoticeKind.DISCONNECTED)
    try:
        if mailbox.watched:
            with suppress(MailboxError):
                if watch := MailboxSession(services, mailbox).watch:
                    await watch.stop()
        await provider.revoke(credential_of(services, mailbox))
    except MailboxError:
        has_token = provider is services.sign_in
        kind = NoticeKind.DISCONNECTED_NOT_REVOKED if has_token else NoticeKind.PASSWORD_ERASED
        outcome = Notice(kind, provider.access_page)
    async with services.database.writing(account_id) as tx:
        await tell(tx, outcome)


async def hand_over(database: Database, old_user_id: str, new_user_id: str) -> list[str]:
    """Gives an account to another Slack user. Returns the addresses of its mailboxes."""
    if (account_id := await find_account(database, old_user_id)) is None:
        raise UserError(f"{old_user_id} has no account here. Check the member ID.")
    async with database.writing(EVERYONE) as tx:
        if new_user_id in await tx.accounts.users_with_mail():
            raise UserError(f"{new_user_id} has a mailbox already, and must disconnect it first.")
        if (empty := await tx.accounts.id_of(new_user_id)) and empty != account_id:
            await tx.accounts.erase(empty)
    async with database.writing(account_id) as tx:
        account = await tx.accounts.own()
        account.slack_user_id = new_user_id
        account.channel_id = account.slack_settings = account.home_opened_at = None
        # What is in the old DM must not be redrawn with new mail.
        await tx.posts.erase(*PostKind)
        await tx.links.erase_all()
        tx.audit(Actor.BOT, "hand_over", was=old_user_id, now=new_user_id)
        tx.wake(Job.UPKEEP)
        want_digest(tx, account, Occasion.ASKED)
        account.digest_wanted_at = None  # Its wait for mail begins when the bot next runs.
        return [mailbox.address for mailbox in await tx.mailboxes.all()]
