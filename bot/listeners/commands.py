"""`/triage`. Its answers are seen by the caller alone, and anything with mail goes to their DM."""

import asyncio
import logging
import re
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond

from bot.domain.commands import Response
from bot.listeners import command_forms
from bot.listeners.interaction import (
    ANSWER_WITHIN,
    NOT_SAVED,
    InProgress,
    Interaction,
    persistently,
)
from bot.slack.blocks import Message
from bot.slack.errors import SlackError
from bot.slack.typed import words_of_field
from bot.slack.views.commands import NOT_CONNECTED, response_message
from bot.slack.views.help import help_message
from bot.slack.views.notices import sentence
from bot.slack.views.posts import text_message
from bot.workflows.accounts import mailboxes
from bot.workflows.services import Services
from bot.workflows.talk import commands
from bot.workflows.talk.call import Call

log = logging.getLogger(__name__)

COMMAND = "/triage"
_NOT_SHOWN = "Slack did not let me show that just now. Nothing has changed, so try again."
# Slack may wrap an address as <mailto:a@b|a@b>.
_WRAPPED = re.compile(r"<mailto:[^|>]*\|([^>]*)>")


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    async def on_command(ack: AsyncAck, respond: AsyncRespond, command: dict[str, Any]) -> None:
        in_progress.join()
        answering = asyncio.create_task(_answer(services, command))
        done, _ = await asyncio.wait([answering], timeout=ANSWER_WITHIN)
        if not done:
            await ack()
        if answer := await answering:
            reply = ack if done else respond
            await reply(text=answer.text, blocks=answer.blocks, response_type="ephemeral")
        elif done:
            await ack()

    app.command(COMMAND)(on_command)


async def _answer(services: Services, command: dict[str, Any]) -> Message | None:
    typed = words_of_field(_WRAPPED.sub(r"\1", command.get("text") or ""))
    first, words = [*typed.split(maxsplit=1), "", ""][:2]
    name = first.lower() or "digest"
    try:
        account_id = await mailboxes.find_account(services.database, command["user_id"])
        if account_id is None:
            return (
                help_message(has_calendar=False) if name == "help" else text_message(NOT_CONNECTED)
            )
        caller = Interaction(services, account_id, trigger_id=command["trigger_id"])
        if form := await _form(caller, name, words):
            await command_forms.show(caller, form)
            return None
        return await persistently(lambda: _run(caller, name, words))
    except SlackError as error:
        log.warning("could not show a modal", extra={"cause": str(error)})
        return text_message(_NOT_SHOWN)
    except Exception:
        log.exception("a command failed")
        return text_message(sentence(NOT_SAVED))


async def _form(caller: Interaction, name: str, words: str) -> Response | None:
    if not commands.may_open_a_form(name):
        return None
    async with caller.reading() as (tx, owner):
        call = Call(caller.services, tx, owner, words, caller.trigger_id)
        return await commands.form_for(name, call)


async def _run(caller: Interaction, name: str, words: str) -> Message:
    async with caller.writing() as (tx, owner):
        call = Call(caller.services, tx, owner, words, caller.trigger_id)
        return response_message(await commands.run(name, call), owner.viewer(tx.now))
