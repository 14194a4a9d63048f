"""The modal in which a whole thread is read."""

from collections.abc import Sequence

from bot.domain.card import Card
from bot.domain.letter import Letter
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    DIVIDER,
    Block,
    actions,
    button,
    clip,
    context,
    modal,
    paragraph,
    rich,
    run,
)
from bot.slack.views.cards import open_in_app
from bot.slack.views.wording import counted, in_full, name_of, subject_of, time_of

# A view may take 250 kB, and JSON can spend twelve bytes on one character.
THREAD_CHARACTERS = 18_000
THREAD_MESSAGES = 30


def thread_modal(card: Card, letters: Sequence[Letter], viewer: Viewer) -> Block:
    shown: list[Block] = []
    room, count = THREAD_CHARACTERS, 0
    for letter in reversed(letters[-THREAD_MESSAGES:]):
        if room < 200:
            break
        text = clip(letter.text, room) or "(no text)"
        files = [f"📎 {clip(name, 40)}" for name in letter.attachments[:5]]
        to = clip(f"to {', '.join(map(name_of, letter.recipients))}", 120)
        byline = context(
            in_full(letter.sender), to * bool(letter.recipients), time_of(letter.at, viewer), *files
        )
        shown[:0] = [DIVIDER, byline, rich(paragraph(run(text)))]
        room, count = room - len(text) - len(byline["elements"][0]["text"]), count + 1
    left = len(letters) - count
    note = f"{counted(left, 'earlier message')} and " if left else ""
    blocks = [
        rich(paragraph(run(clip(subject_of(card.gist), 300), "bold"))),
        *shown,
        DIVIDER,
        context(
            f"{card.app} has {note}quoted text, attachments and any mail that I did not fetch."
        ),
        *actions(open_in_app(card), button("Back", controls.Details(*card.ref))),
    ]
    return modal("Thread", blocks)
