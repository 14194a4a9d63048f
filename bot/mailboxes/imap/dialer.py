"""Signing in to an IMAP server. Everything here blocks."""

import re
import socket
from contextlib import suppress
from datetime import datetime, timedelta

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError, ProtocolError

from bot.clock import Clock
from bot.domain.backoff import Backoff
from bot.domain.mailbox_errors import AccessRevoked, MailboxError, Refused, Unavailable
from bot.mailboxes.imap import errors
from bot.mailboxes.imap.account import TIMEOUT_SECONDS, Account, tls_context

FAILURES = (IMAPClientError, OSError)
# A server bans whoever keeps giving it a wrong password, and the owner's own devices with them.
_AFTER_A_WRONG_PASSWORD = Backoff(first=timedelta(seconds=30), longest=timedelta(minutes=30))
_PASSING = re.compile(
    r"\[(?:UNAVAILABLE|INUSE|SERVERBUG|THROTTLED|LIMIT|EXPUNGEISSUED)\]|too many|try again|temporar"
    r"|rate limit|bandwidth limit|system error|could not be fetched",
    re.IGNORECASE,
)
_RESPONSE_CODE = re.compile(r"\[[A-Z-]+\]")


class Dialer:
    def __init__(self, account: Account, clock: Clock) -> None:
        self.account, self.clock = account, clock
        self._refusals = 0
        self._refused: tuple[str, datetime] | None = None
        """Why, and until when the server is not asked again."""

    def dial(self) -> IMAPClient:
        if self._refused and self.clock() < self._refused[1]:
            raise AccessRevoked(self._refused[0])
        server, client = self.account.imap, None
        try:
            client = IMAPClient(
                server.host,
                server.port,
                ssl=not server.starttls,
                ssl_context=tls_context(),
                timeout=TIMEOUT_SECONDS,
            )
            # A search is written in pieces, and the last would wait for the server's delayed ACK.
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.normalise_times = False
            client._imap.debug = 0  # Or else each message is copied into a log line, unread.
            self._sign_in(client)
            if client.has_capability("ENABLE") and client.has_capability("CONDSTORE"):
                client.enable("CONDSTORE")
        except (*FAILURES, MailboxError) as error:
            if client:
                hang_up(client)
            if isinstance(error, MailboxError):
                raise
            raise errors.no_connection(server, error) from None
        self._refusals = 0
        return client

    def _sign_in(self, client: IMAPClient) -> None:
        account, server = self.account, self.account.imap
        if server.starttls:
            if not client.has_capability("STARTTLS"):
                raise errors.no_starttls(server)
            client.starttls(tls_context())
        user = account.user_at(server)
        # LOGIN takes only ASCII, and the library sends the name unquoted.
        is_plain = account.password.isascii() and re.fullmatch(r"[\w.@+=-]+", user, re.ASCII)
        try:
            (client.login if is_plain else client.plain_login)(user, account.password)
        except LoginError as error:
            raise self._why_not(error) from None

    def _why_not(self, error: LoginError) -> MailboxError:
        account, words = self.account, str(error).removeprefix("b'").removesuffix("'")
        if is_broken(error.__context__) or _PASSING.search(words):
            return Unavailable(f"{account.imap.host} cannot sign anyone in just now")
        refusal = errors.password_refused(account, account.imap, words)
        self._refused = (str(refusal), self.clock() + _AFTER_A_WRONG_PASSWORD.after(self._refusals))
        self._refusals += 1
        return refusal


def is_broken(error: BaseException | None) -> bool:
    """Otherwise the server said no to one command, and the connection is as good as before."""
    return isinstance(error, IMAPClientAbortError | ProtocolError | OSError)


def is_final(error: BaseException) -> bool:
    """The server would say the same again."""
    return not (is_broken(error) or _PASSING.search(str(error)))


def translated(error: BaseException) -> MailboxError:
    """Of the server's words only its code is kept, since the rest may quote mail."""
    if is_broken(error):
        return Unavailable("the connection to the mail server broke")
    code = _RESPONSE_CODE.search(str(error))
    kind = Refused if is_final(error) else Unavailable
    return kind(f"the mail server said no {code[0] if code else ''}".strip())


def hang_up(client: IMAPClient) -> None:
    """Never by CLOSE, which would expunge what another program has flagged as deleted."""
    with suppress(*FAILURES):
        client.shutdown()
