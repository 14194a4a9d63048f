"""Connecting a mailbox by IMAP and SMTP. Its servers are shown before they get a password."""

import asyncio
import re
from dataclasses import replace

import typer

from bot.config import ENV_FILE, load_settings
from bot.errors import UserError
from bot.mailboxes.imap import services
from bot.mailboxes.imap.account import Account
from bot.mailboxes.imap.discovery import Found
from bot.mailboxes.imap.services import NO_MICROSOFT, OTHER, Service, is_microsoft, service_at
from bot.server_url import Protocol, Server
from bot.setup.connected import store
from bot.setup.imap_checks import check_imap, check_smtp, described
from bot.setup.problems import Inconclusive
from bot.setup.questions import ask_exactly, ask_until, done, keep, say

_STARTTLS_PORT = re.compile(r":(?:143|587|25)$")
_HINTS = {
    services.GMAIL: "That page works only once 2-Step Verification is on.",
    services.FASTMAIL: "Give it access to IMAP and SMTP.",
    services.ICLOUD: "It is under Sign-In and Security > App-Specific Passwords. With a domain of"
    " your own, the user name is your iCloud address.",
    services.YAHOO: "Choose Generate app password.",
    services.ZOHO: "Also turn on IMAP Access, under Zoho Mail's Settings > Mail Accounts.",
}


def check_or_repair(account: Account) -> None:
    say(f"Signing in to {account.imap.host} and {account.smtp.host}…")
    try:
        lacks = _sign_in(account)
    except Inconclusive as error:
        raise Inconclusive(
            f"{error} To change the servers, run `inboxcue init --address {account.address}`."
        ) from None
    except UserError as error:
        say(str(error))
        connect(account.address, Found(account.imap, account.smtp, "your settings"))
    else:
        _report(account.address, lacks)


def connect(address: str, found: Found | None) -> None:
    settings = load_settings()
    is_the_configured_one = settings.inboxcue_mail_address == address
    password = ""
    if is_the_configured_one and settings.inboxcue_mail_password:
        password = settings.require("inboxcue_mail_password")
    if found:
        say(f"These servers are from {found.source}.")
    imap, smtp = (found.imap, found.smtp) if found else _ask_servers(address, None, None)
    while True:
        while not _are_confirmed(imap, smtp):
            imap, smtp = _ask_servers(address, imap, smtp)
        password = _ask_password(service_at(imap.host), password)
        account = Account(address, password, imap, smtp)
        try:
            lacks = _sign_in(account)
            break
        except UserError as error:
            say(f"{error}\n")

    store(account.login)
    done("the password is stored encrypted")
    if is_the_configured_one:  # Or else the old variables would replace it at the next start.
        keep(
            inboxcue_mail_password=password, inboxcue_imap_url=imap.url, inboxcue_smtp_url=smtp.url
        )
        done(f"{ENV_FILE} names this mailbox, so it holds the password too")
    _report(address, lacks)


def _sign_in(account: Account) -> list[str]:
    lacks = asyncio.run(check_imap(account))
    asyncio.run(check_smtp(account))
    return lacks


def _report(address: str, lacks: list[str]) -> None:
    done(f"{address} can read and send. No mail was sent to find out")
    for lack in lacks:
        say(f"  note: {lack}")


def _are_confirmed(imap: Server, smtp: Server) -> bool:
    say(f"Your password will go to:\n  IMAP  {described(imap)}\n  SMTP  {described(smtp)}")
    return typer.confirm("Are these right?", default=True)


def _ask_servers(address: str, imap: Server | None, smtp: Server | None) -> tuple[Server, Server]:
    say("Give each as HOST or HOST:PORT. For STARTTLS on an unusual port, as imap://… or smtp://….")
    imap, smtp = _ask_server("imap", imap), _ask_server("smtp", smtp)
    if is_microsoft(imap.host):
        raise UserError(NO_MICROSOFT)
    usual = imap.user or address
    if (user := ask_until("User name", _printable, usual)) == usual:
        return imap, smtp
    user = "" if user == address else user
    return replace(imap, user=user), replace(smtp, user=user)


def _ask_server(protocol: Protocol, present: Server | None) -> Server:
    def read(typed: str) -> Server:
        scheme = protocol if _STARTTLS_PORT.search(typed) else f"{protocol}s"
        server = Server.parse(protocol, typed if "://" in typed else f"{scheme}://{typed}")
        return replace(server, user=server.user or (present.user if present else ""))

    shown = replace(present, user="").url if present else None
    return ask_until(f"{protocol.upper()} server", read, shown)


def _printable(typed: str) -> str:
    if not (typed and typed.isprintable()):
        raise ValueError("is not a user name")
    return typed


def _ask_password(service: Service, earlier: str) -> str:
    if service is OTHER:
        say("Use an app password if your provider has them, or else the mailbox's own.")
    else:
        say(f"Make an app password at https://{service.password_page}\n{_HINTS[service]}")
    label = "Password" if service is OTHER else "App password"
    again = ", or Enter for the same as before" if earlier else ""
    typed = ask_exactly(label + again, secret=True, optional=bool(earlier))
    # An app password holds no spaces, though it may be shown in groups and copied with them.
    return (typed if service is OTHER else "".join(typed.split())) or earlier
