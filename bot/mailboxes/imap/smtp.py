"""One mail's talk with an SMTP server, in two halves: all that is safe to repeat, then DATA."""

from collections.abc import Iterable
from contextlib import suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPRecipientRefused,
    SMTPResponseException,
)

from bot.domain.mailbox_errors import AccessRevoked, MailboxError, Refused, Unavailable
from bot.mailboxes.imap import errors
from bot.mailboxes.imap.account import TIMEOUT_SECONDS, Account, tls_context

# For each piece of the mail, and then for the answer, which may wait for a virus scan.
_DATA_SECONDS = 90
_GOODBYE_SECONDS = 1


class Submission:
    def __init__(self, account: Account) -> None:
        self._account, self._server = account, account.smtp
        self._smtp = SMTP(
            hostname=account.smtp.host,
            port=account.smtp.port,
            use_tls=not account.smtp.starttls,
            start_tls=False,
            tls_context=tls_context(),
            timeout=TIMEOUT_SECONDS,
            local_hostname="[127.0.0.1]",  # Recipients would see this machine's name.
        )

    async def sign_in(self) -> None:
        account, server, smtp = self._account, self._server, self._smtp
        try:
            await smtp.connect()
            await smtp.ehlo()
            if server.starttls:
                if not smtp.supports_extension("starttls"):
                    raise errors.no_starttls(server)
                await smtp.starttls()
                await smtp.ehlo()
            if not smtp.supported_auth_methods:
                raise AccessRevoked(f"{server.host} takes no password on port {server.port}.")
            await smtp.login(account.user_at(server), account.password)
        except SMTPAuthenticationError as error:
            if not _is_final(error):
                raise Unavailable(self._retold(error)) from None
            raise errors.password_refused(account, server, error.message) from None
        except (SMTPException, OSError) as error:
            raise errors.no_connection(server, error) from None

    async def address(self, sender: str, recipients: Iterable[str], size: int) -> None:
        """Raises unless the server takes every one of them."""
        options = [f"SIZE={size}"] if self._smtp.supports_extension("size") else []
        try:
            await self._smtp.mail(sender, options=options)
            for recipient in recipients:
                await self._smtp.rcpt(recipient)
        except SMTPResponseException as error:
            raise self._refusal(error) from None
        except (SMTPException, OSError) as error:
            raise errors.no_connection(self._server, error) from None

    async def hand_over(self, raw: bytes) -> None:
        """Only Refused means that it did not go. Even a 4xx has followed a real delivery."""
        try:
            await self._smtp.data(raw, timeout=_DATA_SECONDS)
        except SMTPDataError as error:
            raise self._refusal(error) from None
        except (SMTPException, OSError):
            raise Unavailable(f"no clear answer from {self._server.host}") from None

    async def aclose(self) -> None:
        try:
            with suppress(SMTPException, OSError):
                await self._smtp.quit(timeout=_GOODBYE_SECONDS)
        finally:
            self._smtp.close()

    def _refusal(self, error: SMTPResponseException) -> MailboxError:
        words = self._retold(error)
        if isinstance(error, SMTPRecipientRefused):
            words = f"It would not take {error.recipient} ({words}), so it went to nobody"
        return Refused(words) if _is_final(error) else Unavailable(words)

    def _retold(self, error: SMTPResponseException) -> str:
        return self._account.retold(f"{error.code} {error.message}")


def _is_final(error: SMTPResponseException) -> bool:
    return 500 <= error.code < 600
