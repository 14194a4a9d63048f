"""Connecting a mailbox through Gmail's API."""

import asyncio
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from bot.config import Settings, load_settings
from bot.domain.mailbox import Login
from bot.errors import UserError
from bot.mailboxes.gmail.client import Google
from bot.mailboxes.gmail.oauth import authorize_on_desktop
from bot.mailboxes.gmail.provider import GmailProvider
from bot.mailboxes.gmail.resources import Alias
from bot.setup import google_checks
from bot.setup.connected import store
from bot.setup.problems import Inconclusive
from bot.setup.questions import Question, done, keep, say, settle

_GOOGLE_GUIDE = """\
Inboxcue reaches Gmail through a Google Cloud project of your own, which is free.
  a. Create a project: https://console.cloud.google.com/projectcreate
  b. Enable the Gmail and Calendar APIs:
     https://console.cloud.google.com/flows/enableapi?apiid=gmail.googleapis.com,calendar-json.googleapis.com
  c. Name the app and choose its audience: https://console.cloud.google.com/auth/overview
     With Google Workspace, choose Internal and go on to f. Otherwise choose External.
  d. Under Branding, give a home page, a privacy policy, and their domain as an authorized domain:
     https://console.cloud.google.com/auth/branding
     Pages of your own will do, such as a free GitHub Pages site.
  e. Press Publish app, which is disabled until d is saved:
     https://console.cloud.google.com/auth/audience
     Do not leave it in Testing: Google would end your access every seven days. To try Inboxcue
     before you publish, add your address under Test users on that page.
  f. Create a client of the type Desktop app: https://console.cloud.google.com/auth/clients/create"""


@dataclass(frozen=True, slots=True)
class _Mailbox:
    address: str
    aliases: list[Alias]


def settle_client() -> None:
    questions = [
        Question("google_client_id", "Client ID", secret=False),
        Question("google_client_secret", "Client secret"),
    ]
    done(settle(questions, google_checks.check_client, _GOOGLE_GUIDE))


def connect(stored: Sequence[str], *, browser: bool, another: bool) -> list[Alias]:
    settings = load_settings()
    given = settings.google_refresh_token and settings.require("google_refresh_token")
    tokens = dict.fromkeys([given, *stored] if given else stored)
    working = {token: found for token in tokens if (found := _try_mailbox(settings, token))}
    if working and len(working) == len(tokens) and not another:
        return next(iter(working.values())).aliases

    token = _consent(settings, browser)
    mailbox = asyncio.run(_open_mailbox(settings, token))
    store(Login(GmailProvider.key, mailbox.address, token))
    done(f"{mailbox.address} is connected, and its token is stored encrypted")
    # A dead or superseded token in `.env` would take the new one's place at the next start.
    if given and working.get(given, mailbox).address == mailbox.address:
        keep(google_refresh_token="")
    return mailbox.aliases


def new_token(*, browser: bool) -> tuple[str, str]:
    """The address that it opens, and the token. Neither is stored."""
    settings = load_settings()
    token = _consent(settings, browser)
    return asyncio.run(_open_mailbox(settings, token)).address, token


def _try_mailbox(settings: Settings, token: str) -> _Mailbox | None:
    try:
        mailbox = asyncio.run(_open_mailbox(settings, token))
    except Inconclusive:
        raise
    except UserError as error:
        say(str(error))
        return None
    done(mailbox.address)
    return mailbox


def _consent(settings: Settings, browser: bool) -> str:
    def show(url: str) -> None:
        say(
            f"Allow access in a browser on this computer:\n\n{url}\n\n"
            "If Google says that the app is not verified, choose Advanced and go on: it is yours.\n"
            "If it says that the app is being tested, publish the app first, or access will end\n"
            "in seven days. Until then, it blocks anyone who is not under Audience > Test users.\n"
            "Gmail is needed; the calendar is optional.\n"
            "No browser here? Press Ctrl-C, and run `inboxcue init --print-token` elsewhere."
        )
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with google_checks.explained():
        return asyncio.run(authorize_on_desktop(settings, show))


async def _open_mailbox(settings: Settings, token: str) -> _Mailbox:
    with closing(Google(settings)) as google, google_checks.explained():
        connection = google.connect(token)
        address = await google_checks.check_gmail(connection)
        return _Mailbox(address, await connection.gmail.aliases())
