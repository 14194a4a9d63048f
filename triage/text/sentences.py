"""Splits text into sentences, minding wrapped lines, abbreviations and dates with dots."""

import re
from collections.abc import Iterator

# A line this long was probably wrapped by a mail client, not ended by its author.
_WRAPPED_LINE = 50
_LONGER_THAN_ABBREVIATIONS = 6
# It opens with one class of characters, which `re` finds many times faster than alternatives.
_BOUNDARY = re.compile(
    r"[.!?؟。！？\n](?:(?<=[.!?؟])[.!?\"”)]{0,4}(?=\s)|(?<=[。！？])[。！？]*|(?<=\n))"
)
# Inside a word, the mark stands for a letter that was lost on the way.
_QUESTION_MARK = re.compile(r"[?？؟](?!\w)")
_BLANK_LINES = re.compile(r"\n\n\n+")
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
    text = "\n".join(map(str.strip, text.splitlines()))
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
    mark = boundary[0]
    if mark == "\n":
        return _ends_at_line_end(text, boundary.start())
    return mark != "." or _ends_at_dot(text, boundary.start())


def _ends_at_line_end(text: str, at: int) -> bool:
    if text[at - 1 : at] == "\n" or _OWN_LINE.match(text, at + 1):
        return True
    before = text[max(at - _WRAPPED_LINE, 0) : at]
    if len(before) == _WRAPPED_LINE and "\n" not in before:
        return False
    unfinished = _following(text, at)[:1].islower() and not before.endswith(",")
    return not (unfinished or before.endswith(":"))


def _ends_at_dot(text: str, at: int) -> bool:
    if at >= _LONGER_THAN_ABBREVIATIONS and text[at - _LONGER_THAN_ABBREVIATIONS : at].isalpha():
        return True
    before, following = text[max(at - 12, 0) : at], _following(text, at)
    if _CLOCK_SUFFIX.search(before) or _SHORT_NUMBER.search(before):
        return not (_GOES_ON.match(following) or following[:1].isdigit())
    if before[-3:].isdigit():  # A sum or a year, so no month or time zone belongs to it.
        return not following[:1].islower()
    if before[-1:].isdigit():
        return not _GOES_ON.match(following)
    if following[:1].isdigit() and _SHORT_WORD.search(before):
        return False
    return not _ABBREVIATION.search(before)


def _following(text: str, at: int) -> str:
    return text[at + 1 : at + 31].lstrip()
