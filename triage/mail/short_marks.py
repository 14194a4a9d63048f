"""Recognises an earlier message by only two or three of its headers, which counts only in a reply.

A ticket or a payment notice can look the same, so it takes a sign that they are about mail: an
address, a time of sending, or the name of someone on the message.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from triage.mail.message import Address
from triage.mail.quote_marks import CLOCK, LONGEST_LINE, MOST_LABELS, Mark, MarkKind, label_of
from triage.text.folding import fold
from triage.text.names import name_key, name_words
from triage.text.word_lists import WordLists

_MOST_PEOPLE = 30
_WORDS = WordLists("triage.mail")
_NEXT_LABEL = _WORDS.pattern(r"(?<=\s)<header_labels> ?:")
_SENT = _WORDS.pattern(r"<sent_labels> ?:")
_OTHER_FIELD = re.compile(r"[^\W\d][^:：]{0,24}(?::\s+|：)(?:\S+ ){0,4}\S*[^\s.?!,]")


def short_mark_at(lines: Sequence[str], index: int, people: Sequence[Address]) -> Mark | None:
    """From and at least one more header, on lines of their own or run together."""
    if label_of(lines[index])[0] != "from":
        return None
    block = list(takewhile(lambda line: label_of(line)[0], lines[index : index + MOST_LABELS]))
    end = index + len(block)
    headers = [header for line in block for header in _run_together(line)]
    found = dict(map(label_of, reversed(headers)))
    sender, above = found["from"], lines[index - 1].strip()
    below = "".join(lines[end : end + 1]).strip()
    if len(found) < 2 or _OTHER_FIELD.fullmatch(below) or not _may_be_a_sender(sender):
        return None
    # A journey has From and To, and a list of details follows a colon or another detail.
    is_listed = "to" in found or above.endswith(":") or _OTHER_FIELD.fullmatch(above)
    is_of_mail = (
        CLOCK.search(found.get("date", "")) or "@" in sender or _names_one_of(sender, people)
    )
    was_sent = any(_SENT.match(fold(header).strip("* ")) for header in headers)
    if was_sent or (is_of_mail and not is_listed):
        return Mark(MarkKind.REPLY, index, end, sender, found.get("subject", ""))
    return None


def _run_together(line: str) -> list[str]:
    """The headers of one line. HTML that was turned into text may have lost its line breaks."""
    line = line[:LONGEST_LINE].strip()
    starts = [0, *(label.start() for label in _NEXT_LABEL.finditer(fold(line)))]
    parts = [line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return parts if all(label_of(part)[0] for part in parts) else [line]


def _may_be_a_sender(text: str) -> bool:
    """Not an hour, a date, an account's number or a sentence."""
    is_a_name = 0 < len(text.split()) <= 6 and not any(map(str.isdigit, text))
    return is_a_name or "@" in text


def _names_one_of(text: str, people: Sequence[Address]) -> bool:
    words = set(name_words(text))
    return any(key and key <= words for key in (name_key(p.name) for p in people[:_MOST_PEOPLE]))
