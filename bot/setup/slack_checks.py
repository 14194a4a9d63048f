"""The Slack app: the link that creates it, and checks of its tokens and its owner."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml
from aiohttp import ClientError
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

import bot
from bot.config import Settings
from bot.errors import UserError
from bot.setup.problems import Inconclusive
from bot.slack.calls import granted_scopes
from bot.slack.files import FILE_SCOPES, lost_without_scopes

BOT_TOKEN_PLACE = "Install App > Bot User OAuth Token"
APP_TOKEN_PLACE = "Basic Information > App-Level Tokens"
MEMBER_ID_PLACE = "your Slack profile > ⋮ > Copy member ID"

_TO_HEAR_TYPING = (
    "Add message.im under Event Subscriptions > Subscribe to bot events, and save."
    " It needs no new scope."
)
_OPTIONAL_SCOPES = {*FILE_SCOPES, "users:read.email"}
_TIMEOUT_SECONDS = 15
_PASSING_ERRORS = {"ratelimited", "internal_error", "fatal_error", "service_unavailable"}


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    timezone: str


def manifest() -> Any:
    package = Path(bot.__file__).parent
    in_wheel, in_checkout = package / "manifest.yml", package.parent / "manifest.yml"
    return yaml.safe_load((in_wheel if in_wheel.exists() else in_checkout).read_bytes())


def new_app_url() -> str:
    compact = json.dumps(manifest(), separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"


async def check_bot_token(settings: Settings) -> str:
    remedy = f"Copy it from {BOT_TOKEN_PLACE}."
    token = _token(settings, "slack_bot_token", "xoxb-", remedy)
    answer = await _call(settings, token, "auth.test", "SLACK_BOT_TOKEN", remedy)
    granted = granted_scopes(answer)
    required = set(manifest()["oauth_config"]["scopes"]["bot"]) - _OPTIONAL_SCOPES
    if granted is not None and (missing := required - granted):
        raise UserError(
            f"The Slack app lacks the scopes {', '.join(sorted(missing))}. Add them under"
            " OAuth & Permissions, and reinstall the app."
        )
    installed = f"installed in {answer.get('team', 'a workspace')}"
    return ". ".join(filter(None, (installed, lost_without_scopes(granted))))


async def check_app_token(settings: Settings) -> str:
    remedy = f"Generate one with the scope connections:write under {APP_TOKEN_PLACE}."
    token = _token(settings, "slack_app_token", "xapp-", remedy)
    await _call(settings, token, "apps.connections.open", "SLACK_APP_TOKEN", remedy)
    return "Socket Mode is available"


async def find_owner(settings: Settings) -> Member:
    remedy = f"Take it from {MEMBER_ID_PLACE}."
    token, user_id = settings.require("slack_bot_token"), settings.require("slack_user_id")
    answer = await _call(settings, token, "users.info", "SLACK_USER_ID", remedy, user=user_id)
    user = answer.get("user") or {}
    if user.get("is_bot") or user.get("deleted"):
        raise UserError(f"SLACK_USER_ID is a bot or a closed account. {remedy}")
    return _member(user)


async def member_at(settings: Settings, address: str) -> Member | None:
    """None also if Slack will not say, as to an app without `users:read.email`."""
    token = settings.require("slack_bot_token")
    try:
        answer = await _call(settings, token, "users.lookupByEmail", address, "", email=address)
    except UserError:
        return None
    return _member(answer["user"])


def _member(user: dict[str, Any]) -> Member:
    name = user.get("real_name") or user.get("name") or user["id"]
    return Member(user["id"], name, user.get("tz") or "UTC")


async def check_typing(settings: Settings) -> str:
    """No token may read an app's events, so this looks for typing that went unanswered."""
    token, user_id = settings.require("slack_bot_token"), settings.require("slack_user_id")
    asking = ("SLACK_USER_ID", f"Take it from {MEMBER_ID_PLACE}.")
    channel = (await _call(settings, token, "conversations.open", *asking, users=user_id))[
        "channel"
    ]
    history = await _call(settings, token, "conversations.history", *asking, channel=channel["id"])
    threads = ([one.get("user"), *one.get("reply_users", ())] for one in history["messages"])
    people = next((people for people in threads if user_id in people), None)
    if people is None:
        return f"none yet. An app that was made for 0.1.0 cannot hear them. {_TO_HEAR_TYPING}"
    if set(people[1:]) <= {user_id}:
        raise UserError(
            f"What you last typed to me went unanswered. If I was running then: {_TO_HEAR_TYPING}"
        )
    return "what you last typed was answered"


def _token(settings: Settings, name: str, prefix: str, remedy: str) -> str:
    token = settings.require(name).strip()
    if not re.fullmatch(rf"{prefix}[!-~]+", token):
        raise UserError(f"{name.upper()} must be one word that starts with {prefix}. {remedy}")
    return token


async def _call(
    settings: Settings, token: str, method: str, subject: str, remedy: str, **arguments: str
) -> AsyncSlackResponse:
    client = AsyncWebClient(
        token, settings.inboxcue_slack_api_url, _TIMEOUT_SECONDS, retry_handlers=[]
    )
    try:
        return await client.api_call(method, data=arguments)
    except SlackApiError as error:
        answer = getattr(error.response, "data", None)
        code = answer.get("error") if isinstance(answer, dict) else None
        if code and code not in _PASSING_ERRORS:
            raise UserError(f"Slack refuses {subject} ({code}). {remedy}") from None
        raise Inconclusive("Slack is busy or failing. Try again in a minute.") from None
    except (ClientError, TimeoutError):
        raise Inconclusive("Slack cannot be reached. Check the network, and try again.") from None
