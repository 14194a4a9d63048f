"""Recognises the shorter ways to introduce an earlier message, which count only in a reply.

A ticket, a payment notice or the author's own sentence can look the same, so each needs a sign
that it is about mail: an address, a time of sending, or the name of someone on the message.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from triage.mail.message import Address
from triage.mail.quote_marks import CLOCK, LONGEST_LINE, MOST_LABELS, Mark, MarkKind, label_of
from triage.text.calendar_names import WEEKDAYS
from triage.text.folding import fold
from triage.text.names import name_key, name_words
from triage.text.word_lists import WordLists

_MOST_PEOPLE = 30
_WORDS = WordLists("triage.mail")
_NEXT_LABEL = _WORDS.pattern(r"(?<=\s)<header_labels> ?:")
_SENT = _WORDS.pattern(r"<sent_labels> ?:")
_OTHER_FIELD = re.compile(r"[^\W\d][^:：]{0,24}(?::\s+|：)(?:\S+ ){0,4}\S*[^\s.?!,]")
_DAYS = fold(" ".join(WEEKDAYS.values())).split()
# "On Monday", "Am 9. März" or "Quoting", but not "On the whiteboard".
_OPENS_AN_ATTRIBUTION = _WORDS.pattern(rf"<on> (?:{'|'.join(_DAYS)}|(?:\S+ ){{0,2}}\d)|<wrote>")


def short_mark_at(
    lines: Sequence[str], index: int, possible: Mark | None, people: Sequence[Address]
) -> Mark | None:
    """`possible` is the line's mark, if it has one that could be the author's own sentence."""
    if possible and _is_attribution(lines, possible, people):
        return replace(possible, kind=MarkKind.REPLY)
    return _header_block(lines, index, people)


def _header_block(lines: Sequence[str], index: int, people: Sequence[Address]) -> Mark | None:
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
    is_stamped = CLOCK.search(found.get("date", "")) and not is_listed
    was_sent = any(_SENT.match(fold(header).strip("* ")) for header in headers)
    if is_stamped or was_sent or "@" in sender or _names_one_of(sender, people):
        return Mark(MarkKind.REPLY, index, end, sender, found.get("subject", ""))
    return None


def _is_attribution(lines: Sequence[str], mark: Mark, people: Sequence[Address]) -> bool:
    """As in `On Monday, Ann Lee wrote:`, but not `Here is what Ann Lee wrote:`."""
    text = " ".join(line.strip() for line in lines[mark.start : mark.end])
    folded = fold(text)
    if not (folded.endswith(":") and _WORDS.says("wrote", folded)):
        return False
    if _OPENS_AN_ATTRIBUTION.match(folded):
        return "@" in text or _names_one_of(text, people)
    opening = " ".join(text.split()[:3])
    return "@" in opening or _names_one_of(" ".join(name_words(opening)[:2]), people)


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
