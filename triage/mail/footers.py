"""Removes what servers add below a message: disclaimers and list footers."""

import re
from collections.abc import Sequence
from itertools import groupby

from triage.mail.quote_marks import is_rule
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_FOOTER_CHARACTERS = 4000
_WORDS = WordLists("triage.mail")
_DECORATION = r"[-\s*_\[(=#⚠]*"
_LEGAL_OPENING = re.compile(_DECORATION + _WORDS.any_of("legal_openings"))
_STAMP = _WORDS.finder("stamps")
_FOOTER_CUE = _WORDS.finder("legal_formulas", "stamps")
_LEGAL_WORDS = _WORDS.finder("legal_formulas", "legal_terms")
FIRST_PERSON = re.compile(r"\b(?:i|i'm|i've|my|ich|je|j'ai)\b|\?(?:\s|$)")
_LIST_FOOTER = re.compile(r"\S+ mailing list(?: -- \S+)?")


def without_footers(lines: Sequence[str]) -> list[str]:
    text = fold(" ".join(lines)[-_FOOTER_CHARACTERS:]).replace(",", "")
    if "mailing list" not in text and not _FOOTER_CUE.search(text):
        return list(lines)
    kept: list[str] = []
    is_first = True
    for written, group in groupby(lines, key=bool):
        paragraph = list(group)
        kept += _without_notice(paragraph, is_first) if written else paragraph
        is_first = is_first and not written
    return kept


def _without_notice(paragraph: list[str], is_first: bool) -> list[str]:
    lines = [fold(line) for line in paragraph]
    for index, line in enumerate(lines):
        if _STAMP.match(line.lstrip("-*_ ").replace(",", "")):
            return paragraph[:index]
        if index and _LIST_FOOTER.fullmatch(line[:200]) and is_rule(lines[index - 1]):
            return paragraph[:index]
    if _is_disclaimer(" ".join(lines)):
        start = next((n for n, line in enumerate(lines) if _LEGAL_OPENING.match(line)), None)
        if start is None and not is_first:
            start = next((n for n, line in enumerate(lines) if _LEGAL_WORDS.search(line)), 0)
        if start is not None and not FIRST_PERSON.search(" ".join(lines[start:])):
            return paragraph[:start]
    return paragraph


def _is_disclaimer(text: str) -> bool:
    if len(text) < 100:
        return False
    formulas = _WORDS.count("legal_formulas", text)
    return formulas > 0 and formulas + _WORDS.count("legal_terms", text) >= 3
