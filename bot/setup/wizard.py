"""The steps of `inboxcue init`. Each is passed over once it works, so a second run resumes."""

import asyncio
import json
from zoneinfo import ZoneInfoNotFoundError

import typer
from tzlocal import get_localzone_name

from bot.config import Settings, configured_profile, load_settings, profile_path
from bot.errors import UserError
from bot.mailboxes.imap.account import Account
from bot.mailboxes.imap.discovery import Directory
from bot.profile_file import PROFILE_VARIABLE, encode_profile
from bot.setup import gmail_step, imap_step, running_step, slack_checks
from bot.setup.address_step import Way, way_to_connect
from bot.setup.background import Computer
from bot.setup.connected import Connected, connected
from bot.setup.files import write_profile
from bot.setup.model_check import check_model, check_reader
from bot.setup.questions import Question, done, heading, keep, say, settle
from bot.setup.slack_checks import Member
from bot.store.database import database_url, sqlite_file
from bot.terminal import inert

_MODEL_GUIDE = """\
Claude is optional. It sums up each thread, catches emergencies and hints that the reader misses,
and drafts answers where rules offer none. Mail is then sent to Anthropic with its secrets masked,
and you pay Anthropic for it, up to ${budget:.2f} a day (INBOXCUE_DAILY_BUDGET_USD).
Make a key at https://platform.claude.com/settings/keys; a Claude subscription includes none.
Without one, the reader and rules do the work, and no mail goes to a model elsewhere."""


def set_up(
    directory: Directory, computer: Computer, *, address: str | None, another: bool, browser: bool
) -> None:
    before = load_settings()
    known = connected(before)
    heading("1/6 Address")
    way = way_to_connect(known, directory, address, another=another)
    heading("2/6 Slack")
    owner = _slack(way.address if way else next(iter(known.addresses), ""))
    heading("3/6 Mailbox")
    name, addresses = _mailboxes(known, way, browser=browser)
    heading("4/6 Profile")
    _profile(name or owner.name, addresses, owner)
    heading("5/6 Reader and model")
    _reader()
    _model()
    heading("6/6 Keep it running")
    running_step.offer(computer, settings_changed=load_settings() != before)


def print_token(*, browser: bool) -> None:
    settings = load_settings()
    if not settings.google_client_id and (accounts := _by_imap(settings)):
        say(
            f"{_profile_for_a_host(settings)}\n\nSet these on the host, beside SLACK_USER_ID, with"
            f" your app password as INBOXCUE_MAIL_PASSWORD:\n\n"
            f"INBOXCUE_MAIL_ADDRESS={accounts[0].address}\n"
            f"INBOXCUE_IMAP_URL={accounts[0].imap.url}\n"
            f"INBOXCUE_SMTP_URL={accounts[0].smtp.url}"
        )
        return
    gmail_step.settle_client()
    profile = _profile_for_a_host(settings)
    address, token = gmail_step.new_token(browser=browser)
    say(f"\n{profile}")
    say(
        f"\nThis line gives full access to {address}, and has not been saved. Set it on the host,"
        " beside SLACK_USER_ID and the same Google client:\n"
    )
    say(f"GOOGLE_REFRESH_TOKEN={token}")


def _by_imap(settings: Settings) -> list[Account]:
    """Without making a database where there is none."""
    file = sqlite_file(database_url(settings))
    known = Connected.of(settings, []) if file and not file.exists() else connected(settings)
    return known.by_imap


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


def _slack(address: str) -> Member:
    workspace = settle(
        [Question("slack_bot_token", "Bot token, xoxb-…")],
        slack_checks.check_bot_token,
        _slack_guide(),
    )
    done(workspace)
    socket = settle(
        [Question("slack_app_token", "App token, xapp-…")],
        slack_checks.check_app_token,
        f"Under {slack_checks.APP_TOKEN_PLACE}, generate a token with the scope connections:write.",
    )
    done(socket)
    settings = load_settings()
    if address and not settings.slack_user_id:
        member = asyncio.run(slack_checks.member_at(settings, address))
        if member and _is_the_owner(member):
            keep(slack_user_id=member.id)
    owner = settle(
        [Question("slack_user_id", "Your member ID, U…", secret=False, pattern="[UW][A-Z0-9_]+")],
        slack_checks.find_owner,
        f"To say who you are, open {slack_checks.MEMBER_ID_PLACE}.",
        _is_the_owner,
    )
    done(f"mail goes to {owner.name}")
    return owner


def _is_the_owner(member: Member) -> bool:
    question = f"Your mail will be shown to {member.name}. Is that you?"
    return typer.confirm(inert(question), default=None)


def _slack_guide() -> str:
    return (
        f"This is the app's manifest:\n\n{json.dumps(slack_checks.manifest(), indent=2)}\n\n"
        f"This link creates the app from it:\n\n{slack_checks.new_app_url()}\n\n"
        "If the link fails, open https://api.slack.com/apps, choose Create New App > From a\n"
        "manifest, and paste the manifest as JSON.\n"
        f"Install the app in your workspace, then copy {slack_checks.BOT_TOKEN_PLACE}."
    )


def _mailboxes(known: Connected, way: Way | None, *, browser: bool) -> tuple[str, list[str]]:
    """Returns the owner's name, if a mailbox knows it, and their addresses."""
    name, addresses = "", []
    to_google = way is not None and way.by_google
    if to_google or known.uses_google:
        gmail_step.settle_client()
        stored = [login.credential for login in known.at_google]
        aliases = gmail_step.connect(stored, browser=browser, another=to_google)
        name = next((alias.name for alias in aliases if alias.is_default and alias.name), "")
        addresses = [alias.address for alias in aliases]
    if way and not way.by_google:
        imap_step.connect(way.address, way.found)
        addresses.append(way.address)
    for account in known.by_imap:
        if account.address not in addresses:
            imap_step.check_or_repair(account)
            addresses.append(account.address)
    return name, addresses


def _profile(name: str, addresses: list[str], owner: Member) -> None:
    settings = load_settings()
    path = settings.inboxcue_profile.expanduser()
    if settings.inboxcue_profile_text or path.exists():
        configured_profile(settings)
        done(f"{PROFILE_VARIABLE if settings.inboxcue_profile_text else path} is kept as it is")
        return
    zone = _local_zone() or owner.timezone
    write_profile(path, name, addresses, zone)
    done(f"wrote {path}, in the time zone {zone}. Add your VIPs and family to it.")


def _local_zone() -> str | None:
    """Servers are left on UTC, which says nothing about where their owner lives."""
    try:
        zone = get_localzone_name()
    except ZoneInfoNotFoundError:
        return None
    return None if zone in ("UTC", "Etc/UTC") else zone


def _reader() -> None:
    try:
        done(f"the reader is {asyncio.run(check_reader(load_settings()))}")
    except UserError as error:
        say(f"{error} Until then the bot goes by keywords, and keeps trying.")


def _model() -> None:
    settings = load_settings()
    if settings.inboxcue_local_model:
        done(asyncio.run(check_model(settings)))
        return
    key = Question("anthropic_api_key", "API key, or Enter for none", optional=True)
    workspace = Question(
        "anthropic_workspace_id",
        "Workspace ID, wrkspc_… (Claude Console > Settings > Workspaces), or Enter for none",
        secret=False,
        optional=True,
    )
    guide = _MODEL_GUIDE.format(budget=settings.inboxcue_daily_budget_usd)
    done(settle([key], check_model, guide, follow_up=workspace))
