"""Asking for consent, and turning it into a refresh token."""

import asyncio
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import requests
from aiohttp import web
from requests.adapters import HTTPAdapter

from bot.config import Settings
from bot.domain.mailbox_errors import AccessRevoked, Unavailable
from bot.mailboxes.gmail import scopes
from bot.mailboxes.gmail.transport import SILENCE_TIMEOUT, checked, clear_failures

if TYPE_CHECKING:
    from google_auth_oauthlib.flow import Flow

# oauthlib refuses plain http even on loopback, unless a process-wide switch is set. So it is shown
# this address, and the configured one, which Settings has vetted, takes its place afterwards.
_PLACEHOLDER = "https://google.invalid/"


class _Forward(HTTPAdapter):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url

    def send(self, request: requests.PreparedRequest, *_: Any, **__: Any) -> requests.Response:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        response = requests.post(
            self._url, request.body, headers=headers, timeout=SILENCE_TIMEOUT, allow_redirects=False
        )
        return checked(response)


def _flow(settings: Settings, redirect_uri: str, verifier: str, asked: list[str] | None) -> "Flow":
    # It takes 2 MB, and is needed only to connect a mailbox.
    from google_auth_oauthlib.flow import Flow

    client = {
        "client_id": settings.require("google_client_id"),
        "client_secret": settings.require("google_client_secret"),
        "auth_uri": _PLACEHOLDER,
        "token_uri": _PLACEHOLDER,
    }
    return Flow.from_client_config(
        {"web": client}, asked, redirect_uri=redirect_uri, code_verifier=verifier
    )


def consent_url(settings: Settings, redirect_uri: str, state: str, code_verifier: str) -> str:
    """`code_verifier` is a secret of 43 to 128 URL-safe characters."""
    flow = _flow(settings, redirect_uri, code_verifier, [scopes.GMAIL, *scopes.CALENDAR])
    # Without `consent`, a second connection gets no refresh token.
    url, _ = flow.authorization_url(state=state, prompt="select_account consent")
    return f"{settings.inboxcue_google_auth_url}?{urlsplit(url).query}"


async def exchange_code(
    settings: Settings, redirect_uri: str, code: str, code_verifier: str
) -> str:
    from oauthlib.oauth2 import OAuth2Error

    # No scopes are named here: oauthlib would raise when the owner declines the calendar.
    flow = _flow(settings, redirect_uri, code_verifier, None)
    with flow.oauth2session as session, clear_failures():
        session.mount(_PLACEHOLDER, _Forward(settings.inboxcue_google_token_url))
        try:
            token = await asyncio.to_thread(flow.fetch_token, code=code, include_client_id=True)
        except OAuth2Error:
            raise Unavailable("Google's answer could not be read") from None
    if not scopes.allow_gmail(set(token.get("scope", [scopes.GMAIL]))):
        raise AccessRevoked("Gmail was not allowed. Connect again, and tick the box for Gmail.")
    if not token.get("refresh_token"):
        raise AccessRevoked(
            "Google gave no lasting access. Remove the app at"
            " https://myaccount.google.com/connections, and connect again."
        )
    return str(token["refresh_token"])


async def authorize_on_desktop(settings: Settings, show: Callable[[str], object]) -> str:
    """Hands `show` the consent page's address, and waits on loopback for the browser's return."""
    state, verifier = secrets.token_urlsafe(), secrets.token_urlsafe(64)
    codes: asyncio.Queue[str | None] = asyncio.Queue()

    async def returned(request: web.Request) -> web.Response:
        if request.query.get("state") != state:
            return web.Response(status=400, text="This link is stale. Use the newest one.")
        codes.put_nowait(request.query.get("code"))
        return web.Response(text="You can close this tab and go back to the terminal.")

    app = web.Application()
    app.router.add_get("/", returned)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        redirect_uri = f"http://127.0.0.1:{runner.addresses[0][1]}/"
        show(consent_url(settings, redirect_uri, state, verifier))
        code = await codes.get()
    finally:
        await runner.cleanup()
    if not code:
        raise AccessRevoked("Access was declined on Google's page. Connect again to allow it.")
    return await exchange_code(settings, redirect_uri, code, verifier)
