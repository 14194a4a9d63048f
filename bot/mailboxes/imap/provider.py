"""One mail service, reached by IMAP and SMTP."""

from collections.abc import Mapping
from datetime import timedelta
from typing import TYPE_CHECKING

from bot.clock import Clock
from bot.domain.mailbox import Quota
from bot.domain.mailbox_errors import Refused
from bot.mailboxes.gmail import links
from bot.mailboxes.imap.account import Account
from bot.mailboxes.imap.services import GMAIL, Service
from triage.mail.message import Event

if TYPE_CHECKING:
    from bot.mailboxes.imap.connection import ImapConnection
    from bot.mailboxes.imap.line import Line

# Longer than the slowest polling. Such a mailbox was disconnected, or has a new password.
_UNUSED = timedelta(hours=5)


class ImapProvider:
    """A credential is an `Account`."""

    quota = Quota()
    pushes = False

    def __init__(self, service: Service, clock: Clock) -> None:
        self.key, self.name = service.key, service.name
        self.access_page, self.checked_by = service.password_page, service.checked_by
        self.keeps_sent, self._clock = service.keeps_sent, clock
        self._lines: dict[str, Line] = {}

    def connect(self, credential: str, label_names: Mapping[str, str]) -> "ImapConnection":
        # The IMAP and SMTP libraries load with the first such mailbox.
        from bot.mailboxes.imap.connection import ImapConnection
        from bot.mailboxes.imap.dialer import Dialer
        from bot.mailboxes.imap.line import Line

        if credential not in self._lines:
            long_ago = self._clock() - _UNUSED
            self._let_go(*(key for key, line in self._lines.items() if line.used_at < long_ago))
            self._lines[credential] = Line(Dialer(Account.of(credential), self._clock))
        return ImapConnection(self._lines[credential], label_names)

    async def revoke(self, credential: str) -> None:
        self._let_go(credential)
        raise Refused("only its owner can delete a password")

    def thread_url(self, address: str, thread_id: str) -> str:
        return links.thread_url(address, thread_id) if self.key == GMAIL.key else ""

    def event_url(self, event: Event) -> str:
        return links.event_template_url(event) if self.key == GMAIL.key else ""

    def close(self) -> None:
        self._let_go(*self._lines)

    def _let_go(self, *credentials: str) -> None:
        for credential in credentials:
            if line := self._lines.pop(credential, None):
                line.close()
