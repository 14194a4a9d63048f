from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, ScalarSelect, delete, func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import InstrumentedAttribute

from bot.domain.jobs import MAILBOX_JOBS, Job
from bot.store.errors import AddressTaken
from bot.store.sql import Queries
from bot.store.statements import value
from bot.store.tables import Account, ConnectLink, ItemRow, Mail, Mailbox, Wakeup

_WITH_MAILBOXES = (
    select(Account, Mailbox)
    .outerjoin(Mailbox)
    .where(Account.id == value("account"))
    .order_by(Mailbox.id)
)
_OF_USER = select(Account.id).where(Account.slack_user_id == value("user"))


def _soonest(column: InstrumentedAttribute[datetime | None]) -> ScalarSelect[datetime | None]:
    its = column.class_.mailbox_id == value("mailbox")
    return select(func.min(column)).where(its, column.is_not(None)).scalar_subquery()


_ARREARS = select(*map(_soonest, (Mail.fetch_at, ItemRow.label_at, Mail.awaits_reader_since)))


class Arrears(NamedTuple):
    """The earliest of each kind of work that a mailbox has waiting."""

    fetch_at: datetime | None
    filing_at: datetime | None
    awaits_reader_since: datetime | None


class Accounts(Queries):
    async def own(self) -> Account:
        return await self._sql.get(Account, self._sql.account_id)

    async def own_with_mailboxes(self) -> tuple[Account, list[Mailbox]]:
        rows = await self._sql.rows(_WITH_MAILBOXES, account=self._sql.account_id)
        return await self.own(), [mailbox for _, mailbox in rows if mailbox]

    async def all(self) -> Sequence[Account]:
        return await self._sql.all(select(Account))

    async def id_of(self, slack_user_id: str) -> int | None:
        return await self._sql.first(_OF_USER, user=slack_user_id)

    async def create(self, slack_user_id: str) -> int:
        now = self._sql.now
        account = Account(slack_user_id=slack_user_id, active_at=now, last_slot=now, tidied_at=now)
        self._sql.session.add(account)
        await self._sql.session.flush()
        return account.id

    async def erase(self, account_id: int) -> None:
        await self._sql.execute(delete(Account).where(Account.id == account_id))

    async def users_with_mail(self) -> Sequence[str]:
        return await self._sql.all(select(Account.slack_user_id).join(Mailbox).order_by(Mailbox.id))

    async def users_unread_since(self, moment: datetime) -> set[str]:
        """Those with a poll that has been due since then, and who have been told nothing."""
        its_job = (Wakeup.job == Job.SYNC, Wakeup.subject_id == Mailbox.id)
        told = select(Wakeup.id).where(*its_job, Wakeup.told).exists()
        overdue = (Mailbox.poll_at < moment, Mailbox.outage.is_(None), ~told)
        return set(await self._sql.all(select(Account.slack_user_id).join(Mailbox).where(*overdue)))


class Mailboxes(Queries):
    have_changed = False
    """One was given its credential, or erased."""

    async def get(self, mailbox_id: int) -> Mailbox:
        return await self._sql.get(Mailbox, mailbox_id)

    async def all(self) -> Sequence[Mailbox]:
        return await self._sql.all(select(Mailbox).order_by(Mailbox.id))

    async def at(self, addresses: Collection[str]) -> Sequence[Mailbox]:
        return await self._sql.all(select(Mailbox).where(Mailbox.address.in_(addresses)))

    async def arrears(self, mailbox_id: int) -> Arrears:
        [times] = await self._sql.rows(_ARREARS, mailbox=mailbox_id)
        return Arrears(*times)

    async def credentials(self) -> Sequence[tuple[int, int, str]]:
        """Each one's account, id and sealed credential, without the rest of its row."""
        return await self._sql.rows(select(Mailbox.account_id, Mailbox.id, Mailbox.sealed_token))

    async def add(self, mailbox: Mailbox) -> Mailbox:
        self._sql.add(mailbox)
        try:
            await self._sql.session.flush()
        except IntegrityError:
            raise AddressTaken from None
        return mailbox

    def set_credential(self, mailbox: Mailbox, sealed: str) -> None:
        mailbox.sealed_token, self.have_changed = sealed, True

    async def erase(self, mailbox: Mailbox) -> None:
        """With all its mail, and all that was learned from it."""
        self.have_changed = True
        its_jobs = (Wakeup.job.in_(MAILBOX_JOBS), Wakeup.subject_id == mailbox.id)
        await self._sql.execute(delete(Wakeup).where(*its_jobs))
        await self._sql.execute(delete(ConnectLink).where(ConnectLink.address == mailbox.address))
        await self._sql.execute(delete(Mailbox).where(Mailbox.id == mailbox.id))

    async def forget_look_back(self, mailbox_ids: Collection[int]) -> None:
        named = update(Mailbox).where(Mailbox.id.in_(mailbox_ids))
        await self._sql.execute(named.values(look_back_to=None, listed_from=None))


class ConnectLinks(Queries):
    async def get(self, link_id: int) -> ConnectLink:
        return await self._sql.get(ConnectLink, link_id)

    async def unused(self, lasting_past: datetime) -> ConnectLink | None:
        return await self._first_unused(ConnectLink.expires_at > lasting_past)

    async def live(self, state_hash: str) -> ConnectLink | None:
        return await self._first_unused(
            ConnectLink.state_hash == state_hash, ConnectLink.expires_at > self._sql.now
        )

    async def _first_unused(self, *which: ColumnElement[bool]) -> ConnectLink | None:
        return await self._sql.first(select(ConnectLink).where(~ConnectLink.used, *which))

    async def awaiting_a_code(self) -> Sequence[ConnectLink]:
        waiting = (ConnectLink.code_hash.is_not(None), ConnectLink.expires_at > self._sql.now)
        return await self._sql.all(select(ConnectLink).where(*waiting))

    async def holding_a_token(self) -> Sequence[ConnectLink]:
        return await self._sql.all(select(ConnectLink).where(ConnectLink.sealed_token.is_not(None)))

    async def erase(self, link: ConnectLink) -> None:
        await self._sql.execute(delete(ConnectLink).where(ConnectLink.id == link.id))

    async def erase_spent(self) -> None:
        spent = (ConnectLink.expires_at <= self._sql.now, ConnectLink.sealed_token.is_(None))
        await self._sql.execute(delete(ConnectLink).where(*spent))

    async def erase_all(self) -> None:
        await self._sql.execute(delete(ConnectLink))
