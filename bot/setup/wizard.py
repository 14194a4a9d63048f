"""The steps of `inboxcue init`. Each is passed over once it works, so a second run resumes."""

import asyncio
import json
import threading
import webbrowser
from contextlib import closing
from dataclasses import dataclass
from zoneinfo import ZoneInfoNotFoundError

import typer
from tzlocal import get_localzone_name

from bot.config import Settings, configured_profile, load_settings, profile_path
from bot.domain.mailbox import Login
from bot.errors import UserError
from bot.mailboxes.gmail.client import Google
from bot.mailboxes.gmail.oauth import authorize_on_desktop
from bot.mailboxes.gmail.provider import GmailProvider
from bot.mailboxes.gmail.resources import Alias
from bot.profile_file import PROFILE_VARIABLE, encode_profile
from bot.setup import google_checks, slack_checks
from bot.setup.files import write_profile
from bot.setup.model_check import check_model, check_reader
from bot.setup.problems import Inconclusive
from bot.setup.questions import Question, keep, say, settle
from bot.setup.slack_checks import Member
from bot.store.health import inspect_store, open_store
from bot.store.vault import WrongKey
from bot.terminal import inert
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account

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
_MODEL_GUIDE = """\
With an Anthropic API key, Claude reads and drafts, and mail is sent to Anthropic with its secrets
masked. Without one, the reader and rules do the work, and no mail is sent anywhere."""


@dataclass(frozen=True, slots=True)
class _Mailbox:
    address: str
    aliases: list[Alias]


def set_up(*, browser: bool, another: bool) -> None:
    _heading("1/5 Slack")
    owner = _slack()
    _heading("2/5 Google client")
    _google_client()
    _heading("3/5 Gmail")
    aliases = _gmail(browser=browser, another=another)
    _heading("4/5 Profile")
    _profile(owner, aliases)
    _heading("5/5 Reader and model")
    _reader()
    _model()
    say("\nReady. Start the bot from this folder with `inboxcue run`.")


def print_token(*, browser: bool) -> None:
    _google_client()
    settings = load_settings()
    profile = _profile_for_a_host(settings)
    token = _consent(settings, browser)
    address = asyncio.run(_open_mailbox(settings, token)).address
    say(f"\n{profile}")
    say(
        f"\nThis line gives full access to {address}, and has not been saved. Set it on the host,"
        " beside SLACK_USER_ID and the same Google client:\n"
    )
    say(f"GOOGLE_REFRESH_TOKEN={token}")


def _profile_for_a_host(settings: Settings) -> str:
    configured_profile(settings)  # A mistake is easier to mend here than on the host.
    if path := profile_path(settings):
        return (
            f"This line carries {path}, with its `private` rules. Set it on a host that lacks the"
            f" file:\n\n{PROFILE_VARIABLE}={encode_profile(path)}"
        )
    if settings.inboxcue_profile_text:
        return f"Copy {PROFILE_VARIABLE} to the host too, or its `private` rules will not apply."
    return f"There is no profile here. If you have one, give it to the host as {PROFILE_VARIABLE}."


def _heading(text: str) -> None:
    typer.secho(f"\n{text}", bold=True)


def _done(text: str) -> None:
    say(f"  ok: {text}")


def _slack() -> Member:
    workspace = settle(
        [Question("slack_bot_token", "Bot token, xoxb-…")],
        slack_checks.check_bot_token,
        _slack_guide(),
    )
    _done(workspace)
    socket = settle(
        [Question("slack_app_token", "App token, xapp-…")],
        slack_checks.check_app_token,
        f"Under {slack_checks.APP_TOKEN_PLACE}, generate a token with the scope connections:write.",
    )
    _done(socket)
    owner = settle(
        [Question("slack_user_id", "Your member ID, U…", secret=False, pattern="[UW][A-Z0-9_]+")],
        slack_checks.find_owner,
        f"To say who you are, open {slack_checks.MEMBER_ID_PLACE}.",
        lambda member: typer.confirm(
            inert(f"Your mail will be shown to {member.name}. Is that you?"), default=None
        ),
    )
    _done(f"mail goes to {owner.name}")
    return owner


def _slack_guide() -> str:
    return (
        f"This is the app's manifest:\n\n{json.dumps(slack_checks.manifest(), indent=2)}\n\n"
        f"This link creates the app from it:\n\n{slack_checks.new_app_url()}\n\n"
        "If the link fails, open https://api.slack.com/apps, choose Create New App > From a\n"
        "manifest, and paste the manifest as JSON.\n"
        f"Install the app in your workspace, then copy {slack_checks.BOT_TOKEN_PLACE}."
    )


def _google_client() -> None:
    questions = [
        Question("google_client_id", "Client ID", secret=False),
        Question("google_client_secret", "Client secret"),
    ]
    _done(settle(questions, google_checks.check_client, _GOOGLE_GUIDE))


def _gmail(*, browser: bool, another: bool) -> list[Alias]:
    settings = load_settings()
    given = settings.google_refresh_token and settings.require("google_refresh_token")
    stored = [token for _, token in asyncio.run(_stored(settings))]
    tokens = dict.fromkeys([given, *stored] if given else stored)
    working = {token: found for token in tokens if (found := _try_mailbox(settings, token))}
    if working and len(working) == len(tokens) and not another:
        return next(iter(working.values())).aliases

    token = _consent(settings, browser)
    mailbox = asyncio.run(_open_mailbox(settings, token))
    asyncio.run(_store(settings, Login(GmailProvider.key, mailbox.address, token)))
    _done(f"{mailbox.address} is connected, and its token is stored encrypted")
    # A dead or superseded token in `.env` would take the new one's place at the next start.
    if given and working.get(given, mailbox).address == mailbox.address:
        keep("google_refresh_token", "")
    return mailbox.aliases


async def _store(settings: Settings, login: Login) -> None:
    async with open_store(settings) as (database, vault):
        account_id = await ensure_account(database, settings.require("slack_user_id"))
        await connect_mailbox(database, vault, account_id, login)


def _try_mailbox(settings: Settings, token: str) -> _Mailbox | None:
    try:
        mailbox = asyncio.run(_open_mailbox(settings, token))
    except Inconclusive:
        raise
    except UserError as error:
        say(str(error))
        return None
    _done(mailbox.address)
    return mailbox


async def _stored(settings: Settings) -> list[tuple[str, str]]:
    try:
        return await inspect_store(settings)
    except WrongKey as error:
        say(str(error))
        return []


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


def _profile(owner: Member, aliases: list[Alias]) -> None:
    settings = load_settings()
    path = settings.inboxcue_profile.expanduser()
    if settings.inboxcue_profile_text or path.exists():
        configured_profile(settings)
        _done(f"{PROFILE_VARIABLE if settings.inboxcue_profile_text else path} is kept as it is")
        return
    name = next((alias.name for alias in aliases if alias.is_default and alias.name), owner.name)
    zone = _local_zone() or owner.timezone
    write_profile(path, name, [alias.address for alias in aliases], zone)
    _done(f"wrote {path}, in the time zone {zone}. Add your VIPs and family to it.")


def _local_zone() -> str | None:
    """Servers are left on UTC, which says nothing about where their owner lives."""
    try:
        zone = get_localzone_name()
    except ZoneInfoNotFoundError:
        return None
    return None if zone in ("UTC", "Etc/UTC") else zone


def _reader() -> None:
    try:
        _done(f"the reader is {asyncio.run(check_reader(load_settings()))}")
    except UserError as error:
        say(f"{error} Until then the bot goes by keywords, and keeps trying.")


def _model() -> None:
    settings = load_settings()
    if settings.inboxcue_local_model:
        _done(asyncio.run(check_model(settings)))
        return
    key = Question("anthropic_api_key", "API key, or Enter for none", optional=True)
    workspace = Question(
        "anthropic_workspace_id",
        "Workspace ID, wrkspc_… (Claude Console > Settings > Workspaces), or Enter for none",
        secret=False,
        optional=True,
    )
    _done(settle([key], check_model, _MODEL_GUIDE, follow_up=workspace))
