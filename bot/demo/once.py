"""The whole loop in a terminal: a digest, one approval, and the mail that it sent."""

import asyncio
import time
from collections.abc import Callable

from bot.demo.mail import headers_and_text
from bot.demo.slack import Surface
from bot.demo.stage import Stage
from bot.errors import UserError
from bot.terminal import inert

_DIGEST_SECONDS = 180
_READING_SECONDS = 60
_SENDING_SECONDS = 30
_LABELLING_SECONDS = 5


async def approve_first_draft(stage: Stage) -> None:
    owner, mailbox = stage.owner, stage.mailbox

    def digests() -> list[Surface]:
        return [message for message in owner.messages if " new = " in message.text]

    if not await _within(_DIGEST_SECONDS, digests):
        raise UserError(f"No digest came. The bot's last words: {_last_words(stage)}")
    digest = digests()[0]
    await _within(_READING_SECONDS, lambda: "still being read" not in digest.text)
    _show("The digest in Slack", digest.text)
    if "Approve" not in digest.buttons:
        print(
            "Nothing was sent: no card in this digest has a draft that can be approved as it is."
            " Try another --now, or leave out --once to write a reply."
        )
        return
    await owner.click(digest, "Approve")
    if not await _within(_SENDING_SECONDS, lambda: mailbox.sent_by_api):
        raise UserError(f"The approved reply was not sent. Slack says: {_last_words(stage)}")
    sent = mailbox.sent_by_api[0]
    _show("Approved the first draft. Gmail was asked to send", "\n\n".join(headers_and_text(sent)))
    await _within(
        _LABELLING_SECONDS, lambda: "Triage/Replied" in mailbox.label_names(sent.thread_id)
    )
    labels = ", ".join(sorted(mailbox.label_names(sent.thread_id)))
    _show("Its thread", f"Messages: {len(mailbox.threads[sent.thread_id])}\nLabels: {labels}")


async def _within(seconds: float, holds: Callable[[], object]) -> bool:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.05)
    return True


def _show(title: str, text: str) -> None:
    print(f"== {title} ==\n\n{inert(text).rstrip()}\n", flush=True)


def _last_words(stage: Stage) -> str:
    return inert(stage.owner.messages[-1].text) if stage.owner.messages else "nothing"
