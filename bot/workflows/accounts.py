"""Accounts, and connecting and disconnecting their mailboxes."""

import logging
from contextlib import closing, suppress
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from bot.config import Settings
from bot.domain.jobs import MAILBOX_JOBS, Job
from bot.domain.mailbox_errors import MailboxError
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import IN_FLIGHT, Actor, Occasion
from bot.errors import UserError
from bot.mailboxes.gmail.client import Google
from bot.slack.errors import SlackError, SlackRefused
from bot.store.database import EVERYONE, Database
from bot.store.health import open_store
from bot.store.tables import (
    Account,
    ConnectLink,
    Entry,
    Item,
    Mailbox,
    Post,
    PostKind,
    Usage,
    Wakeup,
)
from bot.store.vault import Vault, WrongKey
from bot.workflows.posting import tell
from bot.workflows.present.digests import want_digest
from bot.workflows.services import Services
from bot.workflows.sync.pace import quota
from triage.profile import ProfileError, build_profile

log = logging.getLogger(__name__)

MAX_MAILBOXES = 10
REDRAWN_ON_DISCONNECT = timedelta(days=7)


async def find_account(database: Database, slack_user_id: str) -> int | None:
    async with database.reading(EVERYONE) as tx:
        return await tx.first(select(Account.id).where(Account.slack_user_id == slack_user_id))


async def ensure_account(database: Database, slack_user_id: str) -> int:
    async with database.writing(EVERYONE) as tx:
        account = await tx.first(select(Account).where(Account.slack_user_id == slack_user_id))
        if account is None:
            account = Account(
                slack_user_id=slack_user_id, active_at=tx.now, last_slot=tx.now, tidied_at=tx.now
            )
            tx.session.add(account)
            await tx.flush()
        return account.id


async def introduce(services: Services, account_id: int) -> None:
    """Takes the owner's name and zone from Slack, for wherever their profile is silent."""
    async with services.database.reading(account_id) as tx:
        account = await tx.get(Account, account_id)
    if account.slack_settings is not None:
        return
    settings = {}
    try:
        member = await services.slack.member(account.slack_user_id)
        with suppress(ProfileError):
            stated = build_profile({"name": member.name, "timezone": member.timezone})
            settings = stated.model_dump(exclude_unset=True)
    except SlackRefused:
        log.warning("Slack did not describe the owner", extra={"account_id": account.id})
    except SlackError:
        return
    async with services.database.writing(account.id) as tx:
        (await tx.get(Account, account.id)).slack_settings = settings
        await tx.redraw()


async def holds_mailbox(database: Database, account_id: int, address: str) -> bool:
    """Raises if someone else does."""
    async with database.reading(EVERYONE) as tx:
        holder = await tx.first(select(Mailbox.account_id).where(Mailbox.address == address))
    if holder not in (None, account_id):
        raise _taken(address)
    return holder is not None


def _taken(address: str) -> UserError:
    return UserError(f"{address} is connected by another Slack user, who must disconnect it first.")


async def connect_mailbox(
    database: Database, vault: Vault, account_id: int, address: str, refresh_token: str
) -> None:
    """Connecting a mailbox again replaces its token and keeps everything else."""
    async with database.writing(account_id) as tx:
        sealed = vault.seal(refresh_token)
        mailbox = await tx.first(select(Mailbox).where(Mailbox.address == address))
        if mailbox is None:
            if await tx.count(Mailbox) >= MAX_MAILBOXES:
                raise UserError(
                    f"You have {MAX_MAILBOXES} mailboxes already. Disconnect one first."
                )
            mailbox = Mailbox(
                address=address, sealed_token=sealed, connected_at=tx.now, poll_at=tx.now
            )
            tx.add(mailbox)
        mailbox.sealed_token, mailbox.poll_at = sealed, tx.now
        mailbox.retry_at = mailbox.described_at = None
        try:
            await tx.flush()
        except IntegrityError:
            raise _taken(address) from None
        tx.audit(Actor.OWNER, "connect", mailbox_id=mailbox.id)
        tx.wake(Job.SYNC, mailbox.id)
        tx.wake(Job.UPKEEP)
        await tx.redraw()


async def connect_from_setup(settings: Settings, slack_user_id: str, refresh_token: str) -> None:
    with closing(Google(settings)) as google:
        address = (await google.connect(refresh_token).gmail.profile()).address
    async with open_store(settings) as (database, vault):
        account_id = await ensure_account(database, slack_user_id)
        await connect_mailbox(database, vault, account_id, address, refresh_token)


async def disconnect(services: Services, account_id: int, mailbox_id: int) -> None:
    async with services.database.writing(account_id) as tx:
        mailbox = await tx.get(Mailbox, mailbox_id)
        if await tx.count(Item, Item.mailbox_id == mailbox_id, Item.state.in_(IN_FLIGHT)):
            await tell(tx, Notice(NoticeKind.DISCONNECT_MUST_WAIT, mailbox.address))
            return
        showing_it = select(Entry.post_id).join(Item).where(Item.mailbox_id == mailbox_id)
        await tx.redraw(Post.id.in_(showing_it), Post.created_at > tx.now - REDRAWN_ON_DISCONNECT)
        await tx.execute(
            delete(Post).where(Post.kind.in_([PostKind.NOTICE, PostKind.VIP_PROPOSAL]))
        )
        its_jobs = (Wakeup.job.in_(MAILBOX_JOBS), Wakeup.subject_id == mailbox_id)
        await tx.execute(delete(Wakeup).where(*its_jobs))
        await tx.execute(delete(Usage).where(Usage.meter == quota(mailbox_id).name))
        await tx.execute(delete(ConnectLink).where(ConnectLink.address == mailbox.address))
        await tx.execute(delete(Mailbox).where(Mailbox.id == mailbox_id))
        await tx.redraw(Post.kind == PostKind.TODO)
        tx.audit(Actor.OWNER, "disconnect", mailbox_id=mailbox_id)
    outcome = Notice(NoticeKind.DISCONNECTED)
    try:
        if mailbox.watched:
            with suppress(MailboxError):
                await services.connect(mailbox).gmail.stop_watch()
        await services.google.revoke(services.vault.open(mailbox.sealed_token))
    except (MailboxError, WrongKey):
        cause = (
            "Google did not confirm revoking it. Remove Inboxcue at"
            " myaccount.google.com/connections."
        )
        outcome = Notice(NoticeKind.DISCONNECTED_NOT_REVOKED, cause=cause)
    async with services.database.writing(account_id) as tx:
        await tell(tx, outcome)


async def hand_over(database: Database, old_user_id: str, new_user_id: str) -> list[str]:
    """Gives an account to another Slack user. Returns the addresses of its mailboxes."""
    if (account_id := await find_account(database, old_user_id)) is None:
        raise UserError(f"{old_user_id} has no account here. Check the member ID.")
    async with database.writing(EVERYONE) as tx:
        theirs = Account.slack_user_id == new_user_id
        if await tx.first(select(Mailbox.id).join(Account).where(theirs)):
            raise UserError(f"{new_user_id} has a mailbox already, and must disconnect it first.")
        await tx.execute(delete(Account).where(theirs, Account.id != account_id))
    async with database.writing(account_id) as tx:
        account = await tx.get(Account, account_id)
        account.slack_user_id = new_user_id
        account.channel_id = account.slack_settings = account.home_opened_at = None
        # What is in the old DM must not be redrawn with new mail.
        await tx.execute(delete(Post))
        await tx.execute(delete(ConnectLink))
        tx.audit(Actor.BOT, "hand_over", was=old_user_id, now=new_user_id)
        tx.wake(Job.UPKEEP)
        want_digest(tx, account, Occasion.ASKED)
        return list(await tx.all(select(Mailbox.address).order_by(Mailbox.id)))
