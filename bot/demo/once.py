"""The whole loop in a terminal: a digest, one approval, and the mail that it sent."""

import asyncio
import re
import sys
import time
from collections.abc import Callable

from bot.demo.mail import headers_and_text
from bot.demo.slack import Surface
from bot.demo.stage import Stage
from bot.errors import UserError
from bot.terminal import inert

_DIGEST_SECONDS = 180
_SENDING_SECONDS = 30
_REDRAW_SECONDS = 10
_COUNT = re.compile(r"\. (0 new|[\d,]+ new = [\w ,+]+)$")


async def approve_first_answer(stage: Stage) -> None:
    owner, mailbox = stage.owner, stage.mailbox
    digest = await _first_digest(stage)
    _show("The digest in Slack", digest.text)
    while "Approve" not in digest.buttons and await _turn_page(stage, digest):
        _show("Its next page", digest.text)
    if "Approve" not in digest.buttons:
        print(
            "Nothing was sent: no card in this digest has an answer that can be approved as it is."
            " Try another --now, or leave out --once to write a reply."
        )
        return
    await owner.click(digest, "Approve")
    if not await _within(_SENDING_SECONDS, lambda: mailbox.sent_by_api):
        raise UserError(f"The approved reply was not sent. Slack says: {_last_words(stage)}")
    sent = mailbox.sent_by_api[0]
    _show("Approved the first answer. Gmail was asked to send", "\n\n".join(headers_and_text(sent)))
    await _within(_REDRAW_SECONDS, lambda: "Triage/Replied" in mailbox.label_names(sent.thread_id))
    labels = ", ".join(sorted(mailbox.label_names(sent.thread_id)))
    _show("Its thread", f"Messages: {len(mailbox.threads[sent.thread_id])}\nLabels: {labels}")


async def _first_digest(stage: Stage) -> Surface:
    def digests() -> list[Surface]:
        return [one for one in stage.owner.messages if _COUNT.search(one.fallback)]

    def complete() -> bool:
        return "still being read" not in digest.text

    if not await _within(_DIGEST_SECONDS, digests):
        raise UserError(f"No digest came. The bot's last words: {_last_words(stage)}")
    digest = digests()[0]
    # At Gmail's pace a busy inbox takes minutes, which is worth it only while there is no answer.
    if not await _within(_REDRAW_SECONDS, complete) and "Approve" not in digest.buttons:
        print(
            "No answer to approve yet. Reading on, at the pace of Gmail's quota.", file=sys.stderr
        )
        await _within(_DIGEST_SECONDS, lambda: complete() or "Approve" in digest.buttons)
    return digest


async def _turn_page(stage: Stage, digest: Surface) -> bool:
    label = next((label for label in digest.buttons if label.startswith("Next")), None)
    if label is None:
        return False
    before = digest.text
    await stage.owner.click(digest, label)
    return await _within(_REDRAW_SECONDS, lambda: digest.text != before)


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
