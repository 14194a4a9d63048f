"""Cuts masked text into sentences that remember their lines, and sets them in few lines again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from triage.mail.quote_marks import is_rule
from triage.model.redaction.links import addresses_in
from triage.model.redaction.secret import blanked
from triage.text.sentences import sentences

GAP = "…"

# Programs wrap lines at a width between these.
_NARROWEST, _WIDEST = 58, 100
_LONGEST_OF_A_LIST = 30
_MARK = re.compile(r"(?:[-*•·▪►→–]|\(?\d\d?[.)]|\(?[a-h]\)) +|\d\d?\)")
_FIELD = re.compile(r"[^\W\d][\w'/#. -]{1,24}: +\S")
_ENDS_A_SENTENCE = re.compile(r"[.!?…。！？؟][\"”')]?\Z")
_NOISE = re.compile(r"\[(?:cid|image):[^\]\n]{0,200}\]|<mailto:[^<>\s]*>|^[> ]+", re.I | re.M)
_HOST = re.compile(r"(?:https?://)?(?:[^/@]*@)?([\w.-]{0,100})", re.IGNORECASE)


class Piece(NamedTuple):
    """A sentence, or a line that is none."""

    text: str
    opens_line: bool
    is_listed: bool
    """Its line is an item of a list, or a field such as `Total: 40`."""
    writer: str = ""
    """Set where it is not the first writer's, so that it cannot pass for theirs."""

    @property
    def is_sentence(self) -> bool:
        return _ENDS_A_SENTENCE.search(self.text[-2:]) is not None


def pieces_of(text: str) -> list[Piece]:
    pieces = []
    for line in _unwrapped(_NOISE.sub("", _with_short_links(text)).splitlines()):
        mark = _MARK.match(line)
        opening = mark[0] if mark else ""
        is_listed = bool(mark or _FIELD.match(line))
        for at, sentence in enumerate(sentences(line[len(opening) :])):
            pieces.append(Piece(sentence if at else opening + sentence, not at, is_listed))
    return pieces


def unmarked(text: str) -> str:
    """Without a list's bullet or number."""
    mark = _MARK.match(text)
    return text[mark.end() :] if mark else text


def typeset(pieces: Sequence[Piece], chosen: Iterable[int]) -> str:
    """Paragraphs run on, lists keep their lines, and whatever is left out leaves a gap."""
    parts: list[str] = []
    last = -1
    for at in sorted(chosen):
        piece = pieces[at]
        is_other_writer = piece.writer != (pieces[last].writer if last >= 0 else "")
        if at > last + 1 and not (parts and parts[-1].endswith(GAP)):
            parts.append(f" {GAP}" if parts else GAP)
        if is_other_writer:
            parts.append(f"\n{piece.writer}: ")
        elif parts:
            parts.append("\n" if last >= 0 and _breaks(pieces[last], piece) else " ")
        parts.append(piece.text)
        last = at
    text = "".join(parts)
    return f"{text} {GAP}" if text and last < len(pieces) - 1 and not text.endswith(GAP) else text


def _breaks(before: Piece, piece: Piece) -> bool:
    runs_on = before.is_sentence or before.text.endswith(",")
    return piece.opens_line and (before.is_listed or piece.is_listed or not runs_on)


def _with_short_links(text: str) -> str:
    parts, done = [], 0
    hidden = blanked(text)
    for start, end, address in addresses_in(hidden):
        host = _HOST.match(address)
        is_bracketed = text[start - 1 : start] == "<" and text[end : end + 1] == ">"
        parts += [text[done : start - is_bracketed], f"[link to {host[1] if host else ''}]"]
        done = end + is_bracketed
    return "".join(parts) + text[done:]


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """The lines that the author ended, without the empty ones."""
    run: list[str] = []
    for written in lines:
        line = "" if is_rule(written) else " ".join(written.split())
        if run and not (line and _goes_on(run, line)):
            yield " ".join(run)
            run = []
        if line:
            run.append(line)
    if run:
        yield " ".join(run)


def _goes_on(run: Sequence[str], line: str) -> bool:
    last = run[-1]
    if _MARK.match(line) or (_FIELD.match(line) and not line[0].islower()):
        return False
    if len(last) + len(line.partition(" ")[0]) >= _NARROWEST and len(last) <= _WIDEST:
        return not (_ENDS_A_SENTENCE.search(last[-2:]) and _MARK.match(run[0]))
    # Text that was wrapped twice has long and short lines by turns.
    was_wrapped = len(run) > 1 and len(run[-2]) >= _NARROWEST and len(line) >= _NARROWEST
    if was_wrapped and last[-1].isalnum():
        return True
    return line[0].islower() and (len(run) > 1 or len(last) > _LONGEST_OF_A_LIST)
