"""Posting to a click's `response_url`, which the Web API's limits do not count."""

import json
from collections.abc import Mapping

import aiohttp
from yarl import URL

from bot.slack.calls import busy, reaching_slack
from bot.slack.errors import SlackRefused, SlackUnclear

_HOSTS = ("hooks.slack.com", "hooks.slack-gov.com")
# If a firewall drops the request, chat.update must still show Undo in time.
_TIMEOUT = aiohttp.ClientTimeout(total=3)


def on_response_host(address: str, api_url: str) -> URL | None:
    """The address as it is to be requested, if it is Slack's own."""
    try:
        url, api = URL(address), URL(api_url)
    except ValueError:
        return None
    own = [(api.scheme, api.host, api.port), *(("https", host, 443) for host in _HOSTS)]
    is_own = (url.scheme, url.host, url.port) in own and "@" not in url.raw_authority
    return url if is_own else None


async def respond(
    session: aiohttp.ClientSession, url: URL, proxy: str | None, body: Mapping[str, object]
) -> None:
    """The SDK's client for this follows redirects, so it is not used."""
    with reaching_slack():
        async with session.post(
            url, json=body, allow_redirects=False, proxy=proxy, timeout=_TIMEOUT
        ) as response:
            status, said = response.status, await response.read()
    # Slack documents no error codes here, and an error page may quote the address.
    if status == 429:
        raise busy(response.headers)
    if 300 <= status < 500:
        raise SlackRefused(f"status {status}")
    if status != 200 or not _is_ok(said):
        raise SlackUnclear(f"status {status}")


def _is_ok(said: bytes) -> bool:
    """The form of a yes is not documented: webhooks give the bare word, and the Web API JSON."""
    try:
        return said.strip() in (b"ok", b"") or json.loads(said)["ok"] is True
    except (ValueError, LookupError, TypeError):
        return False
