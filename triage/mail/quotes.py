"""Separates what the author wrote or forwarded from what they quoted. When unsure, it keeps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from triage.mail.banners import without_banners
from triage.mail.message import Quote
from triage.mail.quote_marks import Mark, MarkKind, is_quoted, mark_at, next_text
from triage.mail.quoted import author_in, quote_of
from triage.mail.short_marks import short_mark_at
from triage.mail.signatures import without_signature
from triage.text.folding import fold
from triage.text.sentences import with_single_blank_lines
from triage.text.word_lists import WordLists

FORWARD_MARKER = "---------- Forwarded message ----------"
"""In a message's text, everything below this line was written by someone else."""

_DEEPEST_FORWARD = 4
_MOST_QUOTED_LINES = 300
_TAG = r"\s*(?:\[[^\]]{0,40}\]\s*){0,3}"
_WORDS = WordLists("triage.mail")
_FORWARD_SUBJECT = _WORDS.pattern(rf"{_TAG}\[?<forward_prefixes> ?:")
_REPLY_SUBJECT = _WORDS.pattern(rf"{_TAG}<reply_prefixes> ?:")
_ANSWERS_INSIDE = _WORDS.pattern(r"<answers>(?: \w+){0,2} <inside>|\bsee in-?line\b")
_GREETING = re.compile(r"[^\n,.!?]{1,30},")
_WRAPPED_BRACKET = re.compile(r"(<[^<>\s@]{1,64}@[^<>\s]{1,255})\r?\n>")


@dataclass(frozen=True, slots=True)
class NewText:
    text: str
    quotes_earlier_mail: bool
    quoted: Quote | None
    """The earlier mail that `text` leaves out."""


@dataclass(frozen=True)
class Setting:
    """What a message's headers tell of the text below them."""

    subject: str = ""
    author: str = ""
    domain: str = ""
    has_parent: bool = False

    @cached_property
    def answers(self) -> bool:
        return is_reply(self.subject) or (self.has_parent and not is_forward(self.subject))

    @cached_property
    def follows_mail(self) -> bool:
        return self.answers or is_forward(self.subject)


@dataclass(slots=True)
class _Split:
    pieces: list[list[str]]
    """The author's lines, in the runs that quotes separate."""
    tail: Mark | None = None
    """Below this, the earlier message carries no quote signs, or is forwarded."""
    quoted: list[str] = field(default_factory=list)
    """The lines between the pieces, with their signs."""
    heading: Mark | None = None
    """What introduces the first of those."""


def is_forward(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(fold(subject)))


def is_reply(subject: str) -> bool:
    return bool(_REPLY_SUBJECT.match(fold(subject)))


def new_text(body: str, setting: Setting) -> NewText:
    if "\n>" in body:
        body = _WRAPPED_BRACKET.sub(r"\1>", body)
    lines = list(map(str.rstrip, body.splitlines()))
    found = _read(without_banners(lines, setting.domain), setting, depth=0)
    return replace(found, text=with_single_blank_lines(found.text).strip())


def _read(lines: Sequence[str], setting: Setting, depth: int) -> NewText:
    split, subject, author = _split(lines, setting), setting.subject, setting.author
    kept: list[str] = []
    for piece in split.pieces:
        if text := "\n".join(without_signature(piece, author, has_text_above=bool(kept))).strip():
            kept.append(text)
    tail, inner = split.tail, None
    if tail and depth < _DEEPEST_FORWARD:
        below = _unquoted(lines[tail.end :])
        is_pasted = not is_reply(subject) and (not kept or kept[-1].endswith(":"))
        passed_on = is_forward(subject) or is_pasted
        if tail.kind is MarkKind.FORWARD or passed_on:
            origin = f"\nFrom: {tail.sender}" if tail.sender else ""
            theirs = Setting(tail.subject, tail.sender)
            inner = _read(without_banners(below, ""), theirs, depth + 1)
            if inner.text and not inner.text.startswith(FORWARD_MARKER):
                kept.append(FORWARD_MARKER + origin)
        elif _is_answered_below(kept, lines[: tail.start], tail):
            inner = _read(
                below, replace(setting, subject="Re:", author=tail.sender), _DEEPEST_FORWARD
            )
    if inner:
        text = "\n\n".join([*kept, inner.text])
        return NewText(text, True, inner.quoted or _quote(lines, replace(split, tail=None)))
    quotes = tail is not None or len(split.pieces) > 1
    return NewText("\n\n".join(kept), quotes, _quote(lines, split) if quotes else None)


def _quote(lines: Sequence[str], split: _Split) -> Quote | None:
    tail, mark = split.tail, split.heading
    quoted = _unquoted(split.quoted[:_MOST_QUOTED_LINES])
    if tail and any(quoted):
        quoted += lines[tail.start : tail.start + _MOST_QUOTED_LINES]
    elif tail:
        quoted, mark = _unquoted(lines[tail.end : tail.end + _MOST_QUOTED_LINES]), tail
    if mark and mark.is_attribution:
        author = author_in(" ".join(lines[mark.start : mark.end]), is_attribution=True)
    else:
        author = author_in(mark.sender) if mark else ""
    return quote_of(author, quoted)


def _is_answered_below(kept: list[str], above: Sequence[str], tail: Mark) -> bool:
    """Whether the author wrote among or under lines that carry no quote signs."""
    if kept and _ANSWERS_INSIDE.search(fold(kept[0][:500])):
        return True
    # Whoever writes at the bottom leaves at most a greeting above "On Monday, Ann wrote:".
    said = fold("\n".join(above).strip())
    is_greeting = _GREETING.fullmatch(said) and not _WORDS.says("sign_offs", said)
    return tail.is_attribution and bool(is_greeting or not said)


def _split(lines: Sequence[str], setting: Setting) -> _Split:
    subject = setting.subject
    pieces: list[list[str]] = [[]]
    split = _Split(pieces)
    start = index = 0
    for position, line in enumerate(lines):
        if position < index or not line:
            continue
        index = position
        if line.startswith("```"):
            index = _after_code(lines, index)
            continue
        if ">" in line and is_quoted(line):
            end = _after_quote(lines, index)
            if is_forward(subject) and len(pieces) == 1:
                return _Split([list(lines[:index])], Mark(MarkKind.FORWARD, index, index))
            if len(pieces) > 1 or setting.answers or _is_history(lines, index, end):
                pieces[-1] += lines[start:index]
                pieces.append([])
                split.quoted += [*lines[index:end], ""]
                start = end
            index = end
            continue
        mark = _mark_in(lines, index, setting)
        if mark is None:
            continue
        quote = next_text(lines, mark.end)
        marked = quote < len(lines) and is_quoted(lines[quote])
        ends_a_reply = quote == len(lines) and setting.answers
        if mark.kind is MarkKind.POSSIBLE_REPLY and not (marked or ends_a_reply):
            continue
        pieces[-1] += lines[start : mark.start]
        marked = marked or (mark.is_attribution and _quote_follows(lines, quote))
        if not marked or mark.kind is MarkKind.FORWARD or is_forward(subject):
            return replace(split, tail=mark)
        pieces.append([])
        start = index = _after_quote(lines, quote)
        split.heading = split.heading if any(split.quoted) else mark
        split.quoted += [*lines[quote:index], ""]
    pieces[-1] += lines[start:]
    return split


def _mark_in(lines: Sequence[str], index: int, setting: Setting) -> Mark | None:
    """A short mark counts only below the author's own words, where earlier mail is expected."""
    if (mark := mark_at(lines, index)) or not setting.follows_mail:
        return mark
    short = short_mark_at(lines, index)
    return short if short and any(islice(lines, index)) else None


def _quote_follows(lines: Sequence[str], start: int) -> bool:
    """With no mark of its own. It is then the earlier message, and what precedes it is not."""
    for index in range(start, len(lines)):
        if is_quoted(lines[index]):
            return True
        if lines[index] and mark_at(lines, index):
            break
    return False


def _after_code(lines: Sequence[str], index: int) -> int:
    fences = (n for n in range(index + 1, len(lines)) if lines[n].startswith("```"))
    return next(fences, index) + 1


def _after_quote(lines: Sequence[str], index: int) -> int:
    while index < len(lines) and (is_quoted(lines[index]) or _is_overflow(lines, index)):
        index += 1
    return index


def _is_overflow(lines: Sequence[str], index: int) -> bool:
    """A server that rewraps a long quoted line leaves its last words without a sign."""
    line = lines[index]
    return (
        line[:1].islower()
        and index + 1 < len(lines)
        and is_quoted(lines[index + 1])
        and is_quoted(lines[index - 1])
        and len(lines[index - 1]) + len(line.split()[0]) >= 72
        and lines[index - 1][-1] not in "?.!:"
    )


def _is_history(lines: Sequence[str], start: int, end: int) -> bool:
    """Outside a reply, a quote amid the text is the author's own citation, unless it is mail."""
    quote = _unquoted(lines[start : min(end, start + 12)])
    is_mail = any(line and mark_at(quote, n) for n, line in enumerate(quote))
    return is_mail or (next_text(lines, end) == len(lines) and start > 0)


def _unquoted(lines: Sequence[str]) -> list[str]:
    """Takes one sign off each line, if the lines open with a quote."""
    first = next_text(lines, 0)
    if first == len(lines) or not is_quoted(lines[first]):
        return list(lines)
    return [line.lstrip()[1:].removeprefix(" ") if is_quoted(line) else line for line in lines]
