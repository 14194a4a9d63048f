"""`/triage`. Its answers are seen by the caller alone, and anything with mail goes to their DM."""

import asyncio
import html
import logging
import re
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond

from bot.listeners import modals
from bot.listeners.interaction import (
    ANSWER_WITHIN,
    NOT_SAVED,
    InProgress,
    Interaction,
    persistently,
)
from bot.slack.blocks import Message, clip, markup, message
from bot.slack.views.posts import notice
from bot.store.transaction import Transaction
from bot.workflows import accounts, preferences, reports, teaching
from bot.workflows.services import Owner, Services
from triage.profile import ProfileError, build_profile

log = logging.getLogger(__name__)

COMMAND = "/triage"
REVIEW_DAYS = ("7", "30", "60")
HELP = message(
    "What /triage can do",
    [
        markup(
            "`/triage` a digest now\n"
            "`/triage status` when Gmail was last read, and what is open\n"
            "`/triage waiting` answers that you owe, and that you are owed\n"
            "`/triage todo` asks, deadlines and your own promises\n"
            "`/triage review 7|30|60` what is still open from those days\n"
            "`/triage why words` the score of that mail, and what was done with it\n"
            "`/triage vip [add|remove] address` your VIPs\n"
            "`/triage learned` what I have learned, with Undo\n"
            "`/triage stats` the last 30 days in numbers\n"
            "`/triage settings` digest times, quiet hours and your profile\n"
            "`/triage pause`, `/triage resume` stop and restart digests and alerts"
        )
    ],
)
_NOT_CONNECTED = "No mailbox is connected for you. My Home tab shows how to start."
_IN_DM = "On its way, in my Messages tab."
_MODALS = {"settings": modals.settings, "learned": modals.learned}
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
    typed = html.unescape(_WRAPPED.sub(r"\1", command.get("text") or ""))
    word, _, rest = " ".join(typed.split()).partition(" ")
    word = word.lower()
    try:
        account_id = await accounts.find_account(services.database, command["user_id"])
        if account_id is None:
            return HELP if word == "help" else notice(_NOT_CONNECTED)
        call = Interaction(services, account_id, trigger_id=command["trigger_id"])
        if word in _MODALS:
            await _MODALS[word](call)
            return None
        text = await persistently(lambda: _run(call, word, rest))
    except Exception:
        log.exception("a command failed")
        text = NOT_SAVED
    return notice(text) if text else HELP


async def _run(call: Interaction, word: str, rest: str) -> str | None:
    """None when the words are not understood."""
    async with call.writing() as (tx, owner):
        if not owner.mailboxes and word != "help":
            return _NOT_CONNECTED
        match word, rest:
            case "", _:
                await preferences.ask_for_digest(tx, owner)
            case "status", _:
                return await reports.status(call.services, tx, owner)
            case "stats", _:
                return await reports.stats(tx)
            case "waiting", _:
                await reports.waiting(tx)
            case "todo", _:
                await reports.todo(tx)
            case "review", days if not days or days in REVIEW_DAYS:
                await reports.review(tx, int(days or REVIEW_DAYS[0]))
            case "why", words if words:
                if not await reports.why(tx, words):
                    return f"No stored thread has “{clip(words, 80)}” in its subject or sender."
            case "vip", _:
                return await _vip(call.services, tx, owner, rest)
            case "pause", "":
                await preferences.set_paused(tx, owner, True)
                return "Paused. I keep reading, and /triage resume brings one catch-up digest."
            case "resume", _:
                was_paused = owner.account.paused
                await preferences.set_paused(tx, owner, False)
                return "Resumed. A catch-up digest is on its way." if was_paused else "Not paused."
            case _:
                return None
    return _IN_DM


async def _vip(services: Services, tx: Transaction, owner: Owner, rest: str) -> str | None:
    verb, _, typed = rest.lower().partition(" ")
    vips = owner.profile.vip_senders
    if not verb:
        return clip(f"Your VIPs: {', '.join(vips)}", 3000) if vips else "You have no VIPs yet."
    if verb not in ("add", "remove") or not typed:
        return None
    try:
        patterns = build_profile({"vip_senders": typed.replace(" ", ",")}).vip_senders
    except ProfileError as error:
        return clip(str(error).partition(": ")[2], 300)
    if verb == "remove" and (unknown := [pattern for pattern in patterns if pattern not in vips]):
        return f"{clip(unknown[0], 100)} is not on the list. /triage vip shows it."
    for pattern in patterns:
        await teaching.set_vip(services, tx, pattern, verb == "add")
    return clip(
        f"{'Now a VIP' if verb == 'add' else 'No longer a VIP'}: {', '.join(patterns)}", 3000
    )
