"""Where earlier mail may begin in a reply's text, though the parser was not sure enough to cut it.

A card that shows too much costs a moment, but a forward that carries too much is a leak.
"""

from collections.abc import Sequence

from triage.mail.message import Message
from triage.mail.quote_marks import label_of, mark_at
from triage.mail.quotes import FORWARD_MARKER, is_forward, is_reply


def surely_own_text(message: Message) -> str:
    """The beginning of its text, or all of it."""
    follows_mail = message.in_reply_to or message.references or is_reply(message.subject)
    if not follows_mail or is_forward(message.subject):
        return message.text
    lines = message.text.partition(FORWARD_MARKER)[0].split("\n")
    starts = (_start_of_mark(lines, index) for index, line in enumerate(lines) if line.strip())
    start = next(filter(None, starts), None)
    return "\n".join(lines[:start]).rstrip() if start else message.text


def _start_of_mark(lines: Sequence[str], index: int) -> int | None:
    below = next(filter(None, lines[index + 1 : index + 3]), "")
    if label_of(lines[index])[0] == "from" and label_of(below)[0]:
        return index
    mark = mark_at(lines, index)
    return mark.start if mark and below else None
