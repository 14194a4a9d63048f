"""Recognises an earlier message by only its From and Sent lines, which counts only in a reply.

People type From with To, Date or Subject themselves, and go on writing below. Only a mail program
writes Sent, or a payment notice, which has other fields too.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from triage.mail.quote_marks import LONGEST_LINE, MOST_LABELS, Mark, MarkKind, label_of
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_WORDS = WordLists("triage.mail")
_NEXT_LABEL = _WORDS.pattern(r"(?<=\s)<header_labels> ?:")
_SENT = _WORDS.pattern(r"<sent_labels> ?:")
_OTHER_FIELD = re.compile(r"[^\W\d][^:：]{0,24}(?::\s+|：)(?:\S+ ){0,4}\S*[^\s.?!,]")


def short_mark_at(lines: Sequence[str], index: int) -> Mark | None:
    """The headers may be on lines of their own or run together."""
    if label_of(lines[index])[0] != "from":
        return None
    block = list(takewhile(lambda line: label_of(line)[0], lines[index : index + MOST_LABELS]))
    end = index + len(block)
    headers = [header for line in block for header in _run_together(line)]
    found = dict(map(label_of, reversed(headers)))
    sender, below = found["from"], "".join(lines[end : end + 1]).strip()
    was_sent = any(_SENT.match(fold(header).strip("* ")) for header in headers)
    if not was_sent or _OTHER_FIELD.fullmatch(below) or not _may_be_a_sender(sender):
        return None
    return Mark(MarkKind.REPLY, index, end, sender, found.get("subject", ""))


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
