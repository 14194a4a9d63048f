"""Checks of a mailbox that is reached by IMAP and SMTP. None sends or changes mail."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing, closing, contextmanager

from bot.clock import system_clock
from bot.config import Settings
from bot.domain.mailbox_errors import AccessRevoked, MailboxError
from bot.errors import UserError
from bot.mailboxes.imap.account import Account
from bot.mailboxes.imap.dialer import FAILURES, Dialer, hang_up, translated
from bot.mailboxes.imap.folders import layout
from bot.mailboxes.imap.provider import ImapProvider
from bot.mailboxes.imap.services import GMAIL
from bot.mailboxes.imap.sign_in import ImapSignIn
from bot.mailboxes.imap.smtp import Submission
from bot.server_url import Server
from bot.setup.problems import Inconclusive
from triage.mail.authentication import UNKNOWN_CHECKER

NO_CALENDAR = (
    "none over IMAP, so no event can be added, times are not checked, and responses to"
    " invitations go by mail"
)


def described(server: Server) -> str:
    user = f", as {server.user}" if server.user else ""
    return f"{server.host}, port {server.port}, {'STARTTLS' if server.starttls else 'TLS'}{user}"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except AccessRevoked as error:
        raise UserError(str(error)) from None
    except MailboxError as error:
        raise Inconclusive(
            f"Cannot sign in: {error}. Check the server's name and port, and the network."
        ) from None


def check_allowed(settings: Settings, account: Account) -> None:
    if settings.inboxcue_public_url:
        with _explained():
            ImapSignIn(settings, system_clock).check_hosts(account.login)


async def check_imap(account: Account) -> list[str]:
    """Returns what the server lacks, each with what follows from it."""
    with closing(ImapProvider(account.service, system_clock)) as provider, _explained():
        can = await provider.connect(account.login.credential, {}).abilities()
        # Gmail's folders are labels on All Mail, and are not opened one by one.
        folders = 0 if account.service is GMAIL else await asyncio.to_thread(_folders, account)
    lacks = {
        "The server cannot move one message safely, so nothing is archived.": not can.archives,
        "The server keeps no keywords, so mail gets no Triage labels.": not can.tags,
        "The server has no IDLE, so new mail waits for the next poll.": not can.idles,
        "No Authentication-Results header is known to be this server's own, so no sender counts"
        " as verified. A failed check still warns.": account.service.checked_by == UNKNOWN_CHECKER,
        f"Only {layout.MOST_FOLDERS} of its {folders:,} folders are watched: Inbox, Sent and"
        " Archive first. What a rule delivers to the rest goes unnoticed.": (
            folders > layout.MOST_FOLDERS
        ),
    }
    return [text for text, applies in lacks.items() if applies]


def _folders(account: Account) -> int:
    client = Dialer(account, system_clock).dial()
    try:
        return len(layout.list_folders(client, layout.namespace_of(client)))
    except FAILURES as error:
        raise translated(error) from None
    finally:
        hang_up(client)


async def check_smtp(account: Account) -> None:
    with _explained():
        async with aclosing(Submission(account)) as submission:
            await submission.sign_in()
