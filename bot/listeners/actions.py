"""Taking a click: acknowledging it, handing it to its button's handler, and owning up to faults."""

import logging
import re
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond

from bot.domain.notice import InvalidForm
from bot.listeners.buttons import HANDLERS
from bot.listeners.interaction import NOT_SAVED, InProgress, Interaction, persistently
from bot.listeners.origins import click_in, unpacked
from bot.slack.controls import Link, Payload
from bot.slack.errors import SlackError
from bot.store.errors import Gone
from bot.workflows.accounts import mailboxes
from bot.workflows.posting import tell_directly
from bot.workflows.services import Services

log = logging.getLogger(__name__)

_NOT_STORED = "I no longer have that for you. Stored mail expires after 30 days."


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    kinds = {kind.name: kind for kind in HANDLERS} | {Link.name: Link}

    async def on_click(
        ack: AsyncAck, respond: AsyncRespond, body: dict[str, Any], action: dict[str, Any]
    ) -> None:
        in_progress.join()
        await ack()
        kind = kinds[action["action_id"].partition("-")[0]]
        try:
            if kind is not Link:
                button = kind.read(action.get("selected_option", action).get("value", ""))
                await persistently(lambda: _handle(services, button, body))
        except (Gone, InvalidForm, ValueError, LookupError):
            log.warning("ignored a click on nothing of theirs", extra={"action": kind.name})
            if body.get("response_url"):
                await respond(_NOT_STORED, response_type="ephemeral", replace_original=False)
        except SlackError as error:
            log.warning("could not show a modal", extra={"cause": str(error)})
        except Exception:
            log.exception("a click failed", extra={"action": kind.name})
            await tell_directly(services, body["user"]["id"], NOT_SAVED)

    for name in kinds:
        # Buttons of one kind in one row are numbered, as Slack wants their ids to differ.
        app.action(re.compile(rf"^{name}(-\d+)?$"))(on_click)


async def _handle(services: Services, button: Payload, body: dict[str, Any]) -> None:
    account_id = await mailboxes.find_account(services.database, body["user"]["id"])
    if account_id is None:
        raise Gone("Account")
    view = body.get("view") or {}
    is_in_modal = view.get("type") == "modal"
    modal, origin = unpacked(view) if is_in_modal else (None, click_in(body, services.vault))
    click = Interaction(services, account_id, body.get("trigger_id", ""), modal, origin, button)
    await HANDLERS[type(button)](click, button)
