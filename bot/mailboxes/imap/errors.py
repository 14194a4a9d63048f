"""Failures that IMAP and SMTP share, in the words that the owner reads."""

import ssl

from bot.domain.mailbox_errors import AccessRevoked, MailboxError, Unavailable
from bot.mailboxes.imap.account import Account
from bot.server_url import Server


def password_refused(account: Account, server: Server, words: str) -> AccessRevoked:
    return AccessRevoked(
        f"{server.host} refused the password ({account.retold(words)}). Make a new app password at"
        f" {account.service.password_page}, and connect again with it: by `inboxcue init`, or in a"
        " team from Home."
    )


def no_starttls(server: Server) -> AccessRevoked:
    return AccessRevoked(
        f"{server.host} offers no encryption on port {server.port}, so the password was not sent."
        f" Try {server.protocol}s://{server.host}."
    )


def no_connection(server: Server, error: BaseException) -> MailboxError:
    cause = error.__cause__ or error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return AccessRevoked(
            f"The certificate of {server.host} cannot be trusted"
            f" ({cause.verify_message.rstrip('.')}), so the password was not sent. For a private"
            " CA, set SSL_CERT_FILE."
        )
    if isinstance(cause, ssl.SSLError) and cause.reason == "WRONG_VERSION_NUMBER":
        return Unavailable(f"port {server.port} does not begin with TLS; try {server.protocol}://")
    return Unavailable(f"no answer from {server.host}, port {server.port}")
