"""Recognises the lines with which mail clients introduce an earlier message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from triage.text.folding import fold
from triage.text.word_lists import WordLists

LONGEST_LINE = 400
_LONGEST_ATTRIBUTION_LINES = 3
_LONGEST_HEADER_LINES = 200

# From, Date, To, Subject, and a few for copies and the like.
MOST_LABELS = 8

_WORDS = WordLists("triage.mail")
_LABEL_KINDS = {
    one: _WORDS.meaning("header_labels", one) for one in _WORDS.phrases("header_labels")
}
_LABEL = re.compile(r"\s*\*{0,2}([^\W\d][^:：*]{0,15})\*{0,2}[:：]")
_WROTE = _WORDS.finder("wrote")
_STAMP_WITHOUT_COLON = _WORDS.pattern(r"(?:<wrote>|\d:\d\d:\d\d\))$")
_ON = re.compile(rf"[-\s]*{_WORDS.any_of('on')}")
CLOCK = re.compile(r"[:.h](?<=\d.)\d\d(?!\d)")
_DATE = re.compile(r"(?:19|20)\d\d(?<!\d{5})(?!\d)|[./-](?<=\d.)\d\d?[./-]\d\d")
_ENDS_WITH_EMAIL = re.compile(r"@[\w.-]+ ?[>)\]\"]* ?[:：]?$")
_NUMERIC_STAMP = re.compile(r"\d[./]\d\d[./]\d{2,4},? \d\d?:\d\d(?::\d\d)?(?: [AP]M)?(?: \w{3})?$")
_ORIGINAL = _WORDS.phrases("original_message")
_LONGEST_TITLE = max(map(len, _ORIGINAL))
_FORWARDED = re.compile(
    rf"{_WORDS.any_of('forwarded_message')}(?: from .*|(?<=by) .*|(?<=von) .*)?"
)
_REPLY_ABOVE = _WORDS.finder("reply_above")
_STARTS_OF_AMOUNTS = frozenset("0123456789$€£")
_DECORATION = "-_=*#—– \t"


class MarkKind(Enum):
    FORWARD = auto()
    REPLY = auto()
    POSSIBLE_REPLY = auto()
    """Could be the author's own sentence, unless quoted lines follow."""


@dataclass(frozen=True, slots=True)
class Mark:
    """Lines `start` to `end` (exclusive) introduce an earlier message."""

    kind: MarkKind
    start: int
    end: int
    sender: str = ""
    subject: str = ""
    is_attribution: bool = False
    """It is a sentence, and not a separator or a block of headers."""


def is_quoted(line: str) -> bool:
    line = line.lstrip()
    return line[:1] == ">" and not line.startswith((">From ", ">=")) and not _is_amount(line)


def _is_amount(line: str) -> bool:
    """As in ">50% done" or ">$100"."""
    return line[1:2] in _STARTS_OF_AMOUNTS and not CLOCK.search(line) and len(line) > 2


def is_rule(line: str) -> bool:
    line = line.strip()
    return len(line) >= 3 and not line.strip(_DECORATION + "~+")


def next_text(lines: Sequence[str], index: int) -> int:
    """The first line from `index` on that is neither empty nor a rule."""
    while index < len(lines) and (not lines[index] or is_rule(lines[index])):
        index += 1
    return index


def mark_at(lines: Sequence[str], index: int) -> Mark | None:
    """The mark whose telling line is `index`: a separator, a first header or a final colon."""
    line = lines[index].strip()
    mark = None
    is_a_title = len(line) <= _LONGEST_TITLE and fold(line) in _ORIGINAL
    if is_a_title or line[0] in _DECORATION or line[-1] in ":：":
        mark = _separator(lines, index, line)
    if ":" in line or "：" in line:
        mark = mark or _header_block(lines, index)
    if line[-1] in ":：-" or (line[-1] == ">" and "@" in line) or _is_a_stamp(lines, index):
        mark = mark or _attribution(lines, index, line)
    return mark


def _is_a_stamp(lines: Sequence[str], index: int) -> bool:
    """Above a quote, some programs end on the verb or on the time to the second, with no colon."""
    if "".join(lines[index + 1 : index + 3])[:1] != ">":
        return False
    line = lines[index]
    return bool(_STAMP_WITHOUT_COLON.search(fold(line[-30:])) and _DATE.search(line[:100]))


def _separator(lines: Sequence[str], index: int, line: str) -> Mark | None:
    title = fold(line[:LONGEST_LINE].strip(_DECORATION + ":："))
    decorated = line[0] in _DECORATION and line[1:2] in _DECORATION
    if _FORWARDED.fullmatch(title) and (decorated or line[-1] in ":："):
        kind = MarkKind.FORWARD
    elif title in _ORIGINAL:
        kind = MarkKind.REPLY
    elif decorated and _REPLY_ABOVE.search(title):
        return Mark(MarkKind.REPLY, index, index + 1)
    else:
        return None
    end = index + 1
    if line.startswith("---") and end < len(lines) and not line.endswith("-"):
        end += lines[end].rstrip().endswith("---")
    # Lotus Notes puts a name and a time between the separator and the headers.
    for following in range(end, min(end + 10, len(lines))):
        block = _header_block(lines, following)
        if block and not "".join(lines[end : block.start]).strip():
            return Mark(kind, index, block.end, block.sender, block.subject)
    return Mark(kind, index, end) if decorated or kind is MarkKind.FORWARD else None


def label_of(line: str) -> tuple[str, str]:
    """The kind of header that the line is, and its value. Both are empty if it is none."""
    if ":" not in line and "：" not in line:
        return "", ""
    match = _LABEL.match(line[:LONGEST_LINE])
    kind = match and _LABEL_KINDS.get(fold(match[1].rstrip()))
    return (kind, line[match.end() :].strip("* \t")) if match and kind else ("", "")


def _header_block(lines: Sequence[str], index: int) -> Mark | None:
    if not label_of(lines[index])[0]:
        return None
    found: dict[str, str] = {}
    end, strays, labels = index, 0, 0
    for position in range(index, min(index + _LONGEST_HEADER_LINES, len(lines))):
        line = lines[position]
        kind, value = label_of(line)
        if kind in found and (kind != "copy" or labels >= MOST_LABELS):
            break
        if kind:
            labels += 1
            found[kind] = value
            end, strays = position + 1, 0
        elif "@" not in line and ";" not in line:
            strays += 1
        if strays > 2 or (not line.strip() and len(found) >= 4 and "subject" in found):
            break
    start = _stamp_above(lines, index) if "to" in found and "date" not in found else index
    stamped = start < index and ("subject" in found or "copy" in found)
    addressed = any("@" in line for line in lines[index:end])
    # An itinerary has From, To and Date too, but neither a subject nor an address.
    complete = len(found) >= 3 and ("subject" in found or addressed) and "from" in found
    timed = bool(CLOCK.search(found.get("date", "")))
    brief = timed and ("@" in found.get("from", "") or list(found)[:3] == ["from", "date", "to"])
    if not (stamped or complete or brief or list(found) == ["to", "copy", "subject"]):
        return None
    sender = found.get("from") or (lines[start].strip() if stamped else "")
    title = lines[start - 1].strip() if start else ""
    start -= title.startswith("---") and title.endswith("---")
    return Mark(MarkKind.REPLY, start, end, sender, found.get("subject", ""))


def _stamp_above(lines: Sequence[str], index: int) -> int:
    """Lotus Notes has no From or Date: a name and a time stand above To."""
    above = [n for n in range(index - 1, max(-1, index - 7), -1) if lines[n].strip()]
    for place, position in enumerate(above[:2]):
        line = lines[position].strip()[-LONGEST_LINE:]
        if stamp := _NUMERIC_STAMP.search(line):
            names = above[place + 1 :] if stamp.start() < 3 else []
            if names and lines[names[0]].strip().lower().startswith("sent by:"):
                names = names[1:]
            return names[0] if names and position - names[0] <= 2 else position
    return index


def _attribution(lines: Sequence[str], index: int, line: str) -> Mark | None:
    """As in `On Monday at 9:00, Ann <ann@example.com> wrote:`, which may be wrapped."""
    if len(line) > LONGEST_LINE or (line[-1] == "-" and not line.startswith("--")):
        return None
    start = _attribution_start(lines, index)
    text = fold(" ".join(one.strip() for one in lines[start : index + 1]))
    dated, timed, addressed = bool(_DATE.search(text)), bool(CLOCK.search(text)), "@" in text
    wrote = bool(_WROTE.search(text)) and line[-1] != ">"
    ends_with_email = addressed and bool(_ENDS_WITH_EMAIL.search(text))
    # In some languages Gmail writes no verb: only the date, the time and `Ann <address>:`.
    terse = ends_with_email and dated and timed and ">" in text[-3:] and len(text.split()) <= 14
    if terse or (wrote and dated + timed + addressed >= 2):
        kind = MarkKind.REPLY if line[-1] in ":：-" else MarkKind.POSSIBLE_REPLY
    elif (
        (wrote and (dated or timed or addressed or len(text.split()) <= 6 or _ON.match(text)))
        or (dated and (ends_with_email or (timed and len(text.split()) <= 14)))
        or (ends_with_email and line[-1] == ":" and line.partition("<")[0].istitle())
    ):
        kind = MarkKind.POSSIBLE_REPLY
    else:
        return None
    return Mark(kind, start, index + 1, is_attribution=True)


def _attribution_start(lines: Sequence[str], index: int) -> int:
    """Wrapped lines are followed upwards as far as the one that opens with the date."""
    dated = None
    for start in range(index, max(-1, index - _LONGEST_ATTRIBUTION_LINES - 1), -1):
        line = fold(lines[start].strip())
        if not line or len(line) > LONGEST_LINE or is_quoted(line):
            break
        has_date = bool(_DATE.search(line) or CLOCK.search(line))
        if _ON.match(line) and (has_date or start == index):
            return start
        is_its_start = dated is None or _WROTE.search(line) or "@" in line
        if has_date and is_its_start and (start == index or line[-1] not in ".?!"):
            dated = start
            if _DATE.search(line):
                break
    return index if dated is None else dated
