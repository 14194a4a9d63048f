"""Completing a recipient's name while the owner types it in the Edit form."""

from contextlib import suppress
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp

from bot.listeners.interaction import InProgress, Interaction
from bot.slack.controls import EditForm
from bot.slack.views.reply_modals import RECIPIENT_FIELDS, suggestion
from bot.store.errors import Gone
from bot.workflows.accounts import mailboxes
from bot.workflows.present.people import correspondents
from bot.workflows.services import Services
from triage.mail.message import Address


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    async def on_typing(ack: AsyncAck, body: dict[str, Any]) -> None:
        in_progress.join()
        form = EditForm.read(body["view"]["private_metadata"])
        people = await _people(services, body["user"]["id"], form.item_id, body["value"])
        await ack(options=list(map(suggestion, people)))

    for name in RECIPIENT_FIELDS:
        app.options(name)(on_typing)


async def _people(services: Services, user_id: str, item_id: int, typed: str) -> list[Address]:
    with suppress(Gone):
        if account_id := await mailboxes.find_account(services.database, user_id):
            async with Interaction(services, account_id).reading() as (tx, owner):
                return await correspondents(tx, owner, await tx.items.get(item_id), typed)
    return []
