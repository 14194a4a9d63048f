"""Which pieces of a masked text ask something."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from triage.extracts import is_small_talk
from triage.gist.layout import Piece, unmarked
from triage.model.redaction.secret import MASK
from triage.scoring.cues import read
from triage.scoring.meanings import has_form_of_request
from triage.text.folding import fold
from triage.text.sentences import is_question
from triage.text.word_lists import WordLists

_WORDS = WordLists("triage.gist")
_WORD = re.compile(r"\w+")
_SHORT_LINK = re.compile(r"\[link to [^\]]*\]")
_MOST_SOUGHT = 60


def places_of(requests: Iterable[str], pieces: Sequence[Piece]) -> list[int]:
    """Where these sentences stand, though they were masked since, or split at other places."""
    if not (sought := list(filter(None, map(_words, islice(requests, _MOST_SOUGHT))))):
        return []
    words = [_words(piece.text) for piece in pieces]
    exact = {one: at for at, one in reversed(list(enumerate(words)))}
    found: list[int] = []
    for wanted in sought:
        found += [exact[wanted]] if wanted in exact else _nearest(wanted, words)
    return list(dict.fromkeys(found))


def questions_in(pieces: Sequence[Piece]) -> list[int]:
    return [
        at
        for at, piece in enumerate(pieces)
        if is_question(piece.text) and len(piece.text) > 1
        if not is_small_talk(piece.text)
    ]


def requests_by_form(pieces: Sequence[Piece], after: int = 0) -> list[int]:
    """For text that no reader has read: all that starts `after` so many characters."""
    found = []
    for at, piece in enumerate(pieces):
        if after <= 0 and any(map(has_form_of_request, read(piece.text).sentences)):
            found += [at] * (not is_small_talk(piece.text))
        after -= len(piece.text) + 1
    return found


def may_ask(text: str) -> bool:
    """By its form alone. The reader may find one ask of several, and miss a gentler one."""
    is_hint = _WORDS.says("hints", fold(text))
    return is_hint or any(map(has_form_of_request, read(text).sentences))


def _words(sentence: str) -> frozenset[str]:
    """The reader saw the word "link" for each address."""
    text = _SHORT_LINK.sub("link", MASK.sub(" ", unmarked(sentence)))
    return frozenset(_WORD.findall(text.casefold()))


def _nearest(wanted: frozenset[str], words: Sequence[frozenset[str]]) -> list[int]:
    """The likeliest piece, and those around it that are part of the same sentence."""
    likeness = [len(wanted & one) / len(wanted | one) for one in words]
    if not likeness:
        return []
    start = end = best = likeness.index(max(likeness))
    if 2 * len(wanted & words[best]) < min(len(wanted), len(words[best])) or not likeness[best]:
        return []
    while start and words[start - 1] and words[start - 1] <= wanted - words[best]:
        start -= 1
    while end + 1 < len(words) and words[end + 1] and words[end + 1] <= wanted:
        end += 1
    return list(range(start, end + 1))
