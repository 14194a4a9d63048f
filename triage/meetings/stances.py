"""Splits a sentence into what its writer can do and what they cannot."""

import re
from dataclasses import dataclass
from itertools import pairwise

from triage.questions.grammar import lists_of, plain_words
from triage.text.folding import fold
from triage.text.sentences import is_question

_BULLET = re.compile(r"\A\s*(?:[-*•]|\d[.)](?!\d)|[a-c]\))\s*")
_PAUSE = re.compile(r"(?<=,) (?![^(]*\))|(?<=;) | [-–—] |—")


@dataclass(frozen=True, slots=True)
class Stance:
    text: str
    refuses: bool


def stances_in(sentence: str, language: str) -> list[Stance]:
    sentence = _BULLET.sub("", sentence)
    if not refuses(sentence, language):
        return [Stance(sentence, refuses=False)]
    stances: list[Stance] = []
    buts = lists_of(language).finder("but").finditer(fold(sentence))
    cuts = [0, *(but.start() for but in buts), len(sentence)]
    for start, end in pairwise(cuts):
        stances += _of_clause(sentence[start:end], language)
    return stances


def refuses(text: str, language: str) -> bool:
    words = lists_of(language)
    plain = words.finder("not_refusing").sub("", plain_words(text))
    return words.finder("negators", "refusing").search(plain) is not None


def _of_clause(clause: str, language: str) -> list[Stance]:
    """A comma may only go on with a list: "I'm away on Monday, Tuesday and Friday"."""
    words = lists_of(language)
    parts: list[str] = []
    was_plain = False
    for part in filter(str.strip, _PAUSE.split(clause)):
        plain = plain_words(part)
        takes_a_side = (
            refuses(part, language)
            or is_question(part)
            or words.finder("free_then", "assenting").search(plain) is not None
        )
        opens_with_no = words.finder("negators").match(plain) is not None
        if parts and (not takes_a_side or (was_plain and not opens_with_no)):
            parts[-1] += f" {part}"
            was_plain = was_plain and not takes_a_side
        else:
            parts.append(part)
            was_plain = not takes_a_side
    return [Stance(part, refuses(part, language)) for part in parts]
