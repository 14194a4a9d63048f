"""What the owner types in the DM, and their edits of it."""

import logging
import re
from contextlib import suppress
from typing import Any

from slack_bolt.async_app import AsyncApp

from bot.domain.typed import Typed
from bot.listeners.interaction import NOT_SAVED, InProgress, Interaction, persistently
from bot.slack.errors import SlackError
from bot.slack.files import upload_of
from bot.slack.typed import words_of_message
from bot.workflows.accounts import mailboxes
from bot.workflows.posting import tell_directly
from bot.workflows.review import hearing
from bot.workflows.services import Services

log = logging.getLogger(__name__)

EVENT = "message.im"
_MENTION = re.compile(r"<@(\w+)")
_MOST_MENTIONS = 5
_TYPED_SUBTYPES = (None, "file_share", "thread_broadcast")


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    async def on_message(event: dict[str, Any]) -> None:
        in_progress.join()
        # A deleted message that has replies leaves a tombstone.
        subtypes = event.get("subtype"), event.get("message", {}).get("subtype")
        is_deleted = subtypes[0] == "message_deleted" or subtypes[1] == "tombstone"
        message = event.get("previous_message" if is_deleted else "message") or event
        is_typed = message.get("subtype") in _TYPED_SUBTYPES and not message.get("bot_id")
        if event.get("channel_type") != "im" or not (is_typed and message.get("user")):
            return
        # Slack also says "changed" when it unfurls a link, and then `edited` stays as it was.
        files = message.get("files") or ()
        held = [] if is_deleted else [one for one in files if one.get("mode") != "tombstone"]
        has_lost = is_deleted or len(held) < len(files)
        names = await _mentioned(services, message.get("text") or "")
        typed = Typed(
            ts=message["ts"],
            words="" if is_deleted else words_of_message(message, names).strip(),
            changed_ts=event["event_ts"] if has_lost else message.get("edited", message)["ts"],
            uploads=tuple(map(upload_of, held)),
            is_deleted=is_deleted,
        )
        thread_ts = message.get("thread_ts", typed.ts)
        try:
            await persistently(lambda: _hear(services, message["user"], thread_ts, typed))
        except Exception:
            log.exception("a typed message failed")
            await tell_directly(services, message["user"], NOT_SAVED)

    app.event("message")(on_message)


async def _mentioned(services: Services, text: str) -> dict[str, str]:
    """Slack gives only the id of a person who is mentioned, which would mean nothing in a mail."""
    names = {}
    for user_id in list(dict.fromkeys(_MENTION.findall(text)))[:_MOST_MENTIONS]:
        with suppress(SlackError):
            names[user_id] = (await services.slack.member(user_id)).name
    return names


async def _hear(services: Services, user_id: str, thread_ts: str, typed: Typed) -> None:
    if account_id := await mailboxes.find_account(services.database, user_id):
        async with Interaction(services, account_id).writing() as (tx, owner):
            await hearing.hear(tx, owner, thread_ts, typed)
