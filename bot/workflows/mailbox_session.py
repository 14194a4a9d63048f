"""One piece of work's use of a mailbox, within the mailbox's quota."""

from collections.abc import Iterable

from bot.domain.calendar import Calendar
from bot.domain.mail import Purpose
from bot.domain.mailbox import Login
from bot.domain.mailbox_errors import AccessRevoked, Refused
from bot.store.meters import Meter
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.store.vault import WrongKey
from bot.workflows.services import Services

# Each kind of reading stops at its own share of the minute's quota. What lies above is left for
# the more pressing kinds, and the top for sends.
SHARES = {
    Purpose.NEW: 9 / 10,
    Purpose.BACKLOG: 5 / 6,
    Purpose.LOOK_BACK: 1 / 2,
    Purpose.HISTORY: 1 / 2,
}
SEARCH_SHARE = 2 / 3


def quota_meter(mailbox_id: int) -> Meter:
    return Meter(f"mailbox:{mailbox_id}")


async def afford(tx: Transaction, mailbox_id: int, ceiling: float, calls: int, units: int) -> int:
    """Pays for as many of the calls as fit below that much of the minute's quota."""
    meter = quota_meter(mailbox_id)
    if calls := max(0, min(calls, int(ceiling - await meter.used(tx)) // units)):
        await meter.record(tx, calls * units)
    return calls


def credential_of(services: Services, mailbox: Mailbox) -> str:
    try:
        return services.vault.open(mailbox.sealed_token)
    except WrongKey as error:
        raise AccessRevoked(str(error)) from None


class MailboxSession:
    def __init__(self, services: Services, mailbox: Mailbox, used: int = 0) -> None:
        """`used` is what others have spent of this minute's quota."""
        self.provider = services.providers[mailbox.provider]
        credential = credential_of(services, mailbox)
        if services.serves_a_team:
            services.passwords.check_hosts(Login(mailbox.provider, mailbox.address, credential))
        connection = self.provider.connect(credential, mailbox.label_names)
        self.source, self.filer = connection.source, connection.filer
        self.sender, self.calendar = connection.sender, connection.calendar
        self.copier, self.step_aside = connection.copier, connection.step_aside
        self.doorbell, self.watch = connection.doorbell, connection.watch
        self.quota, self.reader = self.provider.quota, services.reader
        self._connection, self._stored_names = connection, mailbox.label_names
        self._meter, self._used, self._charged = quota_meter(mailbox.id), used, 0

    def ceiling(self, purpose: Purpose) -> int:
        return round(self.quota.per_minute * SHARES[purpose])

    def spare(self, purpose: Purpose) -> int:
        return self.ceiling(purpose) - self._used - self._connection.spent

    async def charge(self, tx: Transaction, ahead: int = 0) -> None:
        """Records what was spent, and what is about to be."""
        if (units := self._connection.spent + ahead - self._charged) > 0:
            await self._meter.record(tx, units)
            self._charged += units

    def names_of(self, labels: Iterable[str]) -> set[str]:
        return {self._connection.label_names.get(label, label) for label in labels}

    @property
    def has_new_label_names(self) -> bool:
        return self._connection.label_names != self._stored_names

    def store_label_names(self, mailbox: Mailbox) -> None:
        """Only if we learned something, or we might undo what another job has learned."""
        if self.has_new_label_names:
            mailbox.label_names = self._stored_names = dict(self._connection.label_names)


def calendar_of(services: Services, mailbox: Mailbox) -> Calendar:
    calendar = MailboxSession(services, mailbox).calendar
    if not (calendar and mailbox.has_calendar):
        raise Refused("This mailbox has no calendar.")
    return calendar


async def calendars_of(services: Services, mailbox: Mailbox) -> list[Calendar]:
    """Its own, and then those of the owner's other mailboxes."""
    async with services.database.reading(mailbox.account_id) as tx:
        others = [
            one for one in await tx.mailboxes.all() if one.has_calendar and one.id != mailbox.id
        ]
    return [calendar_of(services, one) for one in (mailbox, *others)]
