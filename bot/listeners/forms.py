"""Submitted modals. A form closes only once it is saved, so what the owner typed is never lost."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp

from bot.domain.notice import InvalidForm
from bot.listeners.interaction import ANSWER_WITHIN, NOT_SAVED, InProgress, Interaction
from bot.slack.controls import CodeForm, EditForm, Payload, RedraftForm, SettingsForm
from bot.slack.views.notices import sentence
from bot.store.errors import Gone
from bot.workflows.accounts import connecting, mailboxes, preferences
from bot.workflows.review import drafting, editing
from bot.workflows.services import Services

log = logging.getLogger(__name__)

Values = dict[str, str]

_SLOW = "Still saving. Give it a moment, then submit this again."
_SLOW_AND_UNSENT = "Still saving, so nothing was sent. Your text is kept: submit it again to send."
_SLOW_AND_SENDING = "Still saving. It will go as it was, unless you correct it and submit again."


@dataclass(slots=True)
class _Patience:
    """Once a form is told to try again, what it held must not be sent behind the owner's back."""

    message: str
    is_over: bool = False


async def _edit(call: Interaction, form: EditForm, values: Values, patience: _Patience) -> None:
    assert call.modal_id
    typed = (values["text"], values["to"], values.get("cc", ""))
    edit = editing.Edit(call.modal_id, *typed, form.signature_apart)
    # By itself, so that it holds even if the correction is refused.
    async with call.writing() as (tx, owner):
        await editing.withdraw_if_corrected(tx, owner, form.ref, edit)
    async with call.writing() as (tx, owner):
        if patience.is_over:
            await editing.keep_edit(tx, form.ref, edit)
        else:
            patience.message = _SLOW_AND_SENDING
            await editing.submit_edit(tx, owner, form.ref, edit)


async def _redraft(call: Interaction, form: RedraftForm, values: Values, _: _Patience) -> None:
    async with call.writing() as (tx, owner):
        await drafting.request_draft(tx, owner, form.ref, values["instruction"])


async def _settings(call: Interaction, form: SettingsForm, values: Values, _: _Patience) -> None:
    async with call.writing() as (tx, owner):
        await preferences.save_settings(tx, owner, values)


async def _code(call: Interaction, form: CodeForm, values: Values, _: _Patience) -> None:
    await connecting.enter_code(call.services, call.account_id, values["code"])


FORMS: dict[type[Payload], Callable[[Interaction, Any, Values, _Patience], Awaitable[None]]] = {
    EditForm: _edit,
    RedraftForm: _redraft,
    SettingsForm: _settings,
    CodeForm: _code,
}
_KINDS = {kind.name: kind for kind in FORMS}


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    async def on_submit(ack: AsyncAck, body: dict[str, Any], view: dict[str, Any]) -> None:
        in_progress.join()
        values = {
            name: inputs[name].get("value") or ""
            for name, inputs in view["state"]["values"].items()
        }
        patience = _Patience(_SLOW_AND_UNSENT if view["callback_id"] == EditForm.name else _SLOW)
        saving = asyncio.create_task(_save(services, body["user"]["id"], view, values, patience))
        await asyncio.wait([saving], timeout=ANSWER_WITHIN)
        patience.is_over = True
        errors = saving.result() if saving.done() else {next(iter(values)): patience.message}
        await (ack(response_action="errors", errors=errors) if errors else ack())
        await saving

    for name in _KINDS:
        app.view(name)(on_submit)


async def _save(
    services: Services, user_id: str, view: dict[str, Any], values: Values, patience: _Patience
) -> Values:
    """Returns what is wrong, by field."""
    try:
        if account_id := await mailboxes.find_account(services.database, user_id):
            kind = _KINDS[view["callback_id"]]
            call = Interaction(services, account_id, modal_id=view["id"])
            await FORMS[kind](call, kind.read(view.get("private_metadata", "")), values, patience)
    except InvalidForm as invalid:
        return {field: sentence(notice) for field, notice in invalid.errors.items()}
    except Gone:
        return {next(iter(values)): "Not sent: this thread is no longer stored."}
    except Exception:
        log.exception("a form failed", extra={"form": view["callback_id"]})
        return {next(iter(values)): sentence(NOT_SAVED)}
    return {}
