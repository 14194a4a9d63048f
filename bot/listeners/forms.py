"""Submitted modals. A form closes only once it is saved, so what the owner typed is never lost."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp

from bot.domain.click import Click
from bot.domain.mailbox_errors import MailboxError
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.reply import Quoting
from bot.listeners import agenda, mail_forms, rules
from bot.listeners.fields import Fields
from bot.listeners.interaction import ANSWER_WITHIN, NOT_SAVED, InProgress, Interaction
from bot.listeners.origins import unpacked
from bot.slack.controls import (
    NO_OFFER,
    CodeForm,
    DraftLaterForm,
    EditForm,
    EventResponseForm,
    LabelForm,
    LaterForm,
    Payload,
    RedraftForm,
    RuleForm,
    SettingsForm,
    SnoozeForm,
    TaskForm,
)
from bot.slack.views.notices import sentence
from bot.store.errors import Gone
from bot.workflows.accounts import connecting, mailboxes, preferences
from bot.workflows.outbox.labels import make_label
from bot.workflows.review import drafting, editing, filing, planning
from bot.workflows.services import Services
from triage.mail.characters import as_written

log = logging.getLogger(__name__)

_SLOW = "Still saving. Give it a moment, then submit this again."
_SLOW_AND_UNSENT = "Still saving, so nothing was sent. Your text is kept: submit it again to send."
_SLOW_AND_SENDING = "Still saving. It will go as it was, unless you correct it and submit again."
_SLOW_AND_APPROVED = "Still saving. It will go as you chose, unless you cancel it on my Home tab."
_WHEN_SLOW = {
    EditForm.name: _SLOW_AND_UNSENT,
    LaterForm.name: _SLOW_AND_APPROVED,
    DraftLaterForm.name: _SLOW_AND_APPROVED,
}


@dataclass(slots=True)
class _Patience:
    """Once a form is told to try again, what it held must not be sent behind the owner's back."""

    message: str
    is_over: bool = False


async def _edit(call: Interaction, form: EditForm, fields: Fields, patience: _Patience) -> None:
    is_bare = bool(fields.chosen("bare"))
    greeting, sign_off = ("", "") if is_bare else json.loads(form.around)
    edit = editing.Edit(
        fields.view["id"],
        fields.text("text"),
        greeting,
        sign_off,
        form.signed and not is_bare,
        fields.people,
        Quoting.NEVER
        if is_bare
        else Quoting(max(fields.chosen("quoting"), default=Quoting.IF_SEEN)),
        fields.files,
        fields.moment("at"),
        form.typed_ts,
        form.answered,
    )
    # By itself, so that it holds even if the correction is refused.
    async with call.writing() as (tx, owner):
        await editing.withdraw_if_corrected(tx, owner, form.ref, edit)
    async with call.writing() as (tx, owner):
        if patience.is_over:
            await editing.keep_edit(tx, owner, form.ref, edit)
        else:
            patience.message = _SLOW_AND_SENDING
            await editing.submit_edit(tx, owner, form.ref, edit)


async def _redraft(call: Interaction, form: RedraftForm, fields: Fields, _: _Patience) -> None:
    async with call.writing() as (tx, owner):
        number = None if form.offer == NO_OFFER else form.offer
        await drafting.request_draft(tx, owner, form.ref, fields.text("instruction"), number)


async def _snooze(call: Interaction, form: SnoozeForm, fields: Fields, _: _Patience) -> None:
    day, at = fields.day("day"), time.fromisoformat(fields.one("time"))
    assert day, "Slack requires it"
    async with call.writing() as (tx, owner):
        await filing.snooze_until(
            tx, owner, form.ref, datetime.combine(day, at, owner.profile.zone)
        )


async def _label(call: Interaction, form: LabelForm, fields: Fields, _: _Patience) -> None:
    key = fields.one("label")
    if name := as_written(fields.text("new")):
        async with call.reading() as (tx, owner):
            mailbox = owner.mailbox((await tx.items.get(form.item_id)).mailbox_id)
        try:
            key = await make_label(call.services, mailbox, name)
        except MailboxError as error:
            raise InvalidForm(new=Notice(NoticeKind.LABEL_NOT_MADE, cause=str(error))) from None
    async with call.writing() as (tx, owner):
        await filing.file_under(tx, owner, form.ref, key)


async def _task(call: Interaction, form: TaskForm, fields: Fields, _: _Patience) -> None:
    async with call.writing() as (tx, owner):
        await planning.add_task(tx, owner, fields.text("words"), form.ref)


async def _settings(call: Interaction, form: SettingsForm, fields: Fields, _: _Patience) -> None:
    values = {name: fields.text(name) for name in fields.block_ids}
    async with call.writing() as (tx, owner):
        await preferences.save_settings(tx, owner, values)


async def _code(call: Interaction, form: CodeForm, fields: Fields, _: _Patience) -> None:
    await connecting.enter_code(call.services, call.account_id, fields.text("code"))


_Handler = Callable[[Interaction, Any, Fields, _Patience], Awaitable[None]]


def _in_one_transaction(save: mail_forms.Save) -> _Handler:
    async def handle(call: Interaction, form: Payload, fields: Fields, _: _Patience) -> None:
        async with call.writing() as (tx, owner):
            await save(tx, owner, form, fields)

    return handle


FORMS: dict[type[Payload], _Handler] = {
    EditForm: _edit,
    RedraftForm: _redraft,
    SnoozeForm: _snooze,
    LabelForm: _label,
    TaskForm: _task,
    SettingsForm: _settings,
    CodeForm: _code,
    RuleForm: _in_one_transaction(rules.submit),
    EventResponseForm: lambda call, form, fields, _: agenda.respond(call, form, fields),
    **{kind: _in_one_transaction(save) for kind, save in mail_forms.FORMS.items()},
}
_KINDS = {kind.name: kind for kind in FORMS}


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    async def on_submit(ack: AsyncAck, body: dict[str, Any], view: dict[str, Any]) -> None:
        in_progress.join()
        view, origin = unpacked(view)
        fields = Fields(view)
        patience = _Patience(_WHEN_SLOW.get(view["callback_id"], _SLOW))
        saving = asyncio.create_task(_save(services, body["user"]["id"], origin, fields, patience))
        await asyncio.wait([saving], timeout=ANSWER_WITHIN)
        patience.is_over = True
        errors = saving.result() if saving.done() else {_first(fields): patience.message}
        ids = fields.block_ids
        errors = {ids.get(name) or ids[_first(fields)]: error for name, error in errors.items()}
        await (ack(response_action="errors", errors=errors) if errors else ack())
        await saving

    for name in _KINDS:
        app.view(name)(on_submit)


async def _save(
    services: Services, user_id: str, origin: Click | None, fields: Fields, patience: _Patience
) -> dict[str, str]:
    """Returns what is wrong, by field."""
    view = fields.view
    try:
        if account_id := await mailboxes.find_account(services.database, user_id):
            form = _KINDS[view["callback_id"]].read(view.get("private_metadata", ""))
            call = Interaction(services, account_id, origin=origin, control=form)
            await FORMS[type(form)](call, form, fields, patience)
    except InvalidForm as invalid:
        return {field: sentence(notice) for field, notice in invalid.errors.items()}
    except Gone:
        return {_first(fields): "Not sent: this is no longer stored."}
    except Exception:
        log.exception("a form failed", extra={"form": view["callback_id"]})
        return {_first(fields): sentence(NOT_SAVED)}
    return {}


def _first(fields: Fields) -> str:
    return next(iter(fields.block_ids))
