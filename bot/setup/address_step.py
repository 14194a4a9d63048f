"""Which mailbox is to be connected, and by which way."""

import asyncio
from dataclasses import dataclass

from bot.config import ENV_FILE, Settings, load_settings, mail_address
from bot.domain.mailbox_errors import AccessRevoked
from bot.errors import UserError
from bot.mailboxes.imap.discovery import Directory, Found, discover
from bot.mailboxes.imap.services import GMAIL, NO_MICROSOFT, is_microsoft, service_at
from bot.server_url import Server
from bot.setup.connected import Connected
from bot.setup.questions import ask_until, done, say

_BY_API = "Gmail's API, through a Google Cloud project that you make. Only it has the calendar."
_BY_APP_PASSWORD = "An app password: the short way. It needs 2-Step Verification."


@dataclass(frozen=True, slots=True)
class Way:
    address: str
    """Empty where Google's consent page will say."""
    by_google: bool
    found: Found | None = None


def way_to_connect(
    known: Connected, directory: Directory, address: str | None, *, another: bool
) -> Way | None:
    """None if the mailboxes that are there need only be checked."""
    settings = load_settings()
    if known.unusable:
        address = address or settings.inboxcue_mail_address
        if address in [login.address for login in known.at_google]:
            raise UserError(known.unusable)
    elif not address:
        if not (another or known.is_empty):
            done(", ".join(known.addresses) or "that of GOOGLE_REFRESH_TOKEN")
            return None
        if settings.google_client_id:
            say("Going on with Google. For any other way, run `inboxcue init --address ADDRESS`.")
            return Way("", by_google=True)
    address = address or ask_until("Your mail address", mail_address)
    return _as_before(known, address) or _shortest(settings, directory, address)


def _as_before(known: Connected, address: str) -> Way | None:
    if address in [login.address for login in known.at_google]:
        return Way(address, by_google=True)
    if not (account := next((one for one in known.by_imap if one.address == address), None)):
        return None
    if account.service is GMAIL:
        say(
            f"{address} uses an app password. To change to Gmail's API, first disconnect it on the"
            f" Home tab, and take any INBOXCUE_MAIL_ lines out of {ENV_FILE}."
        )
    return Way(address, False, Found(account.imap, account.smtp, "your settings"))


def _shortest(settings: Settings, directory: Directory, address: str) -> Way:
    domain = address.rpartition("@")[2]
    if given := _given_servers(settings, address):
        return Way(address, False, given)
    say(f"Looking for the servers of {domain}…")
    try:
        found = asyncio.run(discover(address, directory))
    except AccessRevoked as unreadable_ca:
        raise UserError(str(unreadable_ca)) from None
    if found is None:
        say("None were found. How is this mailbox reached?")
        by_google = _choose(
            "IMAP and SMTP. You give the servers' names, from your provider's help pages.",
            f"It is at Google Workspace: {_BY_API}",
            default="1",
        )
    elif service_at(found.imap.host) is not GMAIL:
        done(f"{address} is reached by IMAP, at {found.imap.host}")
        by_google = False
    elif domain in GMAIL.domains:
        say("There are two ways to reach Gmail.")
        by_google = _choose(_BY_APP_PASSWORD, _BY_API, default="1")
    else:
        say(f"{domain} is at Google Workspace. There are two ways to reach it.")
        by_google = _choose(
            f"{_BY_APP_PASSWORD} Administrators can forbid it.",
            _BY_API,
            default="2",
        )
    return Way(address, by_google, found)


def _given_servers(settings: Settings, address: str) -> Found | None:
    imap_url, smtp_url = settings.inboxcue_imap_url, settings.inboxcue_smtp_url
    if not (imap_url and smtp_url and settings.inboxcue_mail_address in (None, address)):
        return None
    imap = Server.parse("imap", imap_url)
    if is_microsoft(imap.host):
        raise UserError(NO_MICROSOFT)
    return Found(imap, Server.parse("smtp", smtp_url), "your settings")


def _choose(first: str, second: str, default: str) -> bool:
    """Whether it is the second."""

    def is_second(typed: str) -> bool:
        if typed not in ("1", "2"):
            raise ValueError("is neither 1 nor 2")
        return typed == "2"

    say(f"  1. {first}\n  2. {second}")
    return ask_until("Which", is_second, default)
