"""Completing a recipient's name while the owner types it in a form."""

from contextlib import suppress
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp

from bot.listeners.interaction import InProgress, Interaction
from bot.listeners.origins import unpacked
from bot.slack.controls import EditForm, ForwardForm, OnCard
from bot.slack.views.mail_fields import RECIPIENT_FIELDS, suggestion
from bot.store.errors import Gone
from bot.workflows.accounts import mailboxes
from bot.workflows.present.people import correspondents
from bot.workflows.services import Services
from triage.mail.message import Address

_ON_A_CARD: dict[str, type[OnCard]] = {kind.name: kind for kind in (EditForm, ForwardForm)}


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    async def on_typing(ack: AsyncAck, body: dict[str, Any]) -> None:
        in_progress.join()
        view, _ = unpacked(body["view"])
        kind = _ON_A_CARD.get(view["callback_id"])
        form = kind.read(view["private_metadata"]) if kind else None
        people = await _people(services, body["user"]["id"], form, body["value"])
        await ack(options=list(map(suggestion, people)))

    for name in RECIPIENT_FIELDS:
        app.options(name)(on_typing)


async def _people(
    services: Services, user_id: str, form: OnCard | None, typed: str
) -> list[Address]:
    with suppress(Gone):
        if account_id := await mailboxes.find_account(services.database, user_id):
            async with Interaction(services, account_id).reading() as (tx, owner):
                item = await tx.items.get(form.item_id) if form else None
                to_forward = isinstance(form, ForwardForm)
                return await correspondents(tx, owner, typed, item, to_forward=to_forward)
    return []
