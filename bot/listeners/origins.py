"""The click on a message that an interaction began with.

A modal brings no `response_url`, so it carries that of the click which opened it, sealed, at the
end of its `private_metadata`. Opening one thus waits for no write.
"""

import re
from datetime import UTC, datetime
from typing import Any

from bot.domain.click import Click, ResponseUrl
from bot.slack.blocks import Block
from bot.store.vault import Vault

_METADATA_CHARACTERS = 3000
_CARRIED = re.compile(r" click:(\w+):([\d.]+):(\d{1,10}\.\d+):([\w=-]+)\Z", re.ASCII)


def click_in(body: dict[str, Any], vault: Vault) -> Click | None:
    """None unless this block action is on a message."""
    container, url = body.get("container") or {}, body.get("response_url")
    if not url or container.get("type") != "message" or container.get("is_ephemeral"):
        return None
    at = _moment(body["actions"][0]["action_ts"])
    return Click(container["channel_id"], container["message_ts"], ResponseUrl(vault.seal(url), at))


def carrying(view: Block, click: Click | None) -> Block:
    if click is None:
        return view
    url = click.url
    carried = f"{click.channel}:{click.message_ts}:{url.issued_at.timestamp():.6f}:{url.sealed}"
    metadata = f"{view.get('private_metadata', '')} click:{carried}"
    return view | {"private_metadata": metadata} if len(metadata) <= _METADATA_CHARACTERS else view


def unpacked(view: Block) -> tuple[Block, Click | None]:
    """The view as it was drawn, and the click that it carried."""
    metadata = view.get("private_metadata", "")
    if not (carried := _CARRIED.search(metadata)):
        return view, None
    channel, message_ts, at, sealed = carried.groups()
    click = Click(channel, message_ts, ResponseUrl(sealed, _moment(at)))
    return view | {"private_metadata": metadata[: carried.start()]}, click


def _moment(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)
