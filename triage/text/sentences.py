"""Splits text into sentences, minding wrapped lines, abbreviations and dates with dots."""

import re
from collections.abc import Iterator

# A line this long was probably wrapped by a mail client, not ended by its author.
_WRAPPED_LINE = 50
_BOUNDARY = re.compile(r"[.!?؟][.!?\"”)]{0,4}(?=\s)|[。！？]+|\n")
# Inside a word, the mark stands for a letter that was lost on the way.
_QUESTION_MARK = re.compile(r"[?？؟](?!\w)")
_BLANK_LINES = re.compile(r"\n{3,}")
_URL = re.compile(r"(?:https?://|www\.)\S*[^\s.,?!)]")
_ABBREVIATION = re.compile(
    r"(?:\b(?:mrs?|ms|dra?|prof|sra?|hr|fr|st|str|nr|no|ca|bzw|ggf|vs|av|avda|rm|spät|mme)"
    r"|(?<![\w'’/-])[^\W\d]|\d[ap]\.m)$",
    re.IGNORECASE,
)
_SHORT_WORD = re.compile(r"\b[^\W\d]{2,5}$")
_SHORT_NUMBER = re.compile(r"(?:\b(?:am|zum|bis|den|dem|der|vom) |\w, )\d\d?$|\b\d\d?\.\d\d?$")
_CLOCK_SUFFIX = re.compile(r"[ap]\. ?m$", re.IGNORECASE)
_OWN_LINE = re.compile(r" *(?:\n|[-*•>] |\d\d?[.)] |[^\W\d]{2,12}(?: \w{2,8})? ?: )")
_GOES_ON = re.compile(
    r"[a-zà-ÿ]|[A-Z]{2,4}\b|(?:Jan|Feb|M[äa]r|Apr|Ma[iy]|Ju[nl]|Aug|Sep|O[kc]t|Nov|De[zc])"
    r"|(?:\w+day|Eastern|Central|Mountain|Pacific)\b"
)


def sentences(text: str) -> Iterator[str]:
    """Each on one line, with single spaces."""
    text = "\n".join(line.strip() for line in text.splitlines())
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        if _ends_sentence(text, boundary):
            if sentence := " ".join(text[start : boundary.end()].split()):
                yield sentence
            start = boundary.end()
    if sentence := " ".join(text[start:].split()):
        yield sentence


def is_question(sentence: str) -> bool:
    return _QUESTION_MARK.search(sentence[-6:]) is not None or "¿" in sentence


def with_single_blank_lines(text: str) -> str:
    return _BLANK_LINES.sub("\n\n", text)


def without_links(text: str) -> str:
    return _URL.sub("link", text) if "://" in text or "www." in text else text


def _ends_sentence(text: str, boundary: re.Match[str]) -> bool:
    at = boundary.start()
    before = text[max(at - _WRAPPED_LINE, 0) : at]
    following = text[boundary.end() : boundary.end() + 30].lstrip()
    if boundary[0] == "\n":
        if _OWN_LINE.match(text, at + 1):
            return True
        wrapped = len(before) == _WRAPPED_LINE and "\n" not in before
        unfinished = following[:1].islower() and not before.endswith(",")
        return not (wrapped or unfinished or before.endswith(":")) or before.endswith("\n")
    if boundary[0] != ".":
        return True
    before = before[-12:]
    if _CLOCK_SUFFIX.search(before) or _SHORT_NUMBER.search(before):
        return not (_GOES_ON.match(following) or following[:1].isdigit())
    if before[-3:].isdigit():  # A sum or a year, so no month or time zone belongs to it.
        return not following[:1].islower()
    if before[-1:].isdigit():
        return not _GOES_ON.match(following)
    if following[:1].isdigit() and _SHORT_WORD.search(before):
        return False
    return not _ABBREVIATION.search(before)
