"""Finds the dates, amounts and contact details in a text, each in a form that can be compared."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from triage.text.folding import fold
from triage.text.word_lists import WordLists

_WORDS = WordLists("triage.drafting")


class FactKind(Enum):
    TIME = auto()
    AMOUNT = auto()
    LINK = auto()
    ADDRESS = auto()
    NUMBER = auto()


@dataclass(frozen=True, slots=True)
class Fact:
    start: int
    end: int
    kind: FactKind
    meanings: frozenset[str]
    """More than one where the text is ambiguous, as 3/4 and "at 3" are."""


_MONTH = _WORDS.any_of("months")
_COUNT = _WORDS.any_of("counts")
_CURRENCY = rf"[$€£¥%]|{_WORDS.any_of('currencies')}"
_ORDINAL = r"(?:st|nd|rd|th|er)"
_START = r"(?<![\w.,:/-])"
_FIGURE = r"\d{1,3}(?:[,. ']\d{3}){1,4}(?:[.,]\d\d?)?(?!\d)|\d{1,12}(?:[.,]\d{1,2})?"

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_LINK = re.compile(
    r"(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]']"
    r"|(?<![\w@.-])(?:[a-z0-9-]{1,63}\.){1,5}(?:[a-z]{2,12}/[^\s<>\"]*[\w/]"
    r"|(?:com|org|net|io|co|ai|app|dev|info|biz|ly|me|us|uk|eu|de|es|fr|ru|cn|xyz|example)(?![\w@]))"
)
_AMOUNT = re.compile(
    rf"(?:(?P<before>[$€£¥]|usd|eur|gbp|chf) ?|{_START})"
    rf"(?:(?P<figure>{_FIGURE})|(?P<count>{_COUNT})(?<!the))"
    rf"(?: ?(?P<scale>{_WORDS.any_of('scales')}))?(?(before)|(?: ?(?P<after>{_CURRENCY})))"
)
_NAMED_DATE = re.compile(
    rf"(?P<month>{_MONTH})\.? (?:the )?(?P<day>\d\d?){_ORDINAL}?(?![\w:])"
    rf"|{_START}(?P<day2>\d\d?)(?:{_ORDINAL}|\.)? (?:of |de )?(?P<month2>{_MONTH})"
    rf"|\bthe (?P<day3>\d\d?){_ORDINAL}\b"
)
_NUMERIC_DATE = re.compile(
    rf"{_START}(?:\d{{4}}-(\d\d)-(\d\d)|(?!24/7\b)(\d\d?)/(\d\d?)(?:/\d{{2,4}})?"
    r"|(\d\d?)\.(\d\d?)\.(?:\d{4}|(?= [a-z])))(?![\d/])"
)
_CLOCK = re.compile(
    rf"{_START}(?P<hour>\d\d?)(?:(?:[:.](?P<minute>\d\d))?"
    r" ?(?P<half>[ap]\.m\.|[ap]m\b|uhr\b|o'clock)"
    r"|(?::| ?h ?)(?P<minute2>\d\d)\b| ?h\b)"
)
_BARE_HOUR = re.compile(
    rf"{_WORDS.any_of('at')} (\d\d?)(?=[.,!?]?(?:\s*$|\s(?:on|to)|\s\s)|[.,!?] )"
)
_SPAN = re.compile(
    rf"(?P<within>{_WORDS.any_of('within')} )?"
    rf"(?:{_START}(?P<figure>\d{{1,3}})|(?P<count>{_COUNT}))"
    rf"[ -]?(?P<span>{_WORDS.any_of('spans')})"
)
_DAY = _WORDS.finder("days")
_NUMBER = re.compile(r"(?<![\w.-])\+?\(?\d(?:[ ().-]{0,2}\d){6,30}(?!\w)")


def facts_in(text: str) -> list[Fact]:
    """In the order of the text. Where two overlap, the more telling one stays."""
    taken = bytearray(len(text))
    facts = []
    for match, kind, meanings in _candidates(fold(text)):
        start, end = match.span()
        if meanings and not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            facts.append(Fact(start, end, kind, frozenset(meanings)))
    return sorted(facts, key=lambda fact: fact.start)


def _candidates(folded: str) -> Iterator[tuple[re.Match[str], FactKind, list[str]]]:
    for match in _LINK.finditer(folded):
        yield match, FactKind.LINK, [re.sub(r"^(?:https?://)?(?:www\.)?", "", match[0]).rstrip("/")]
    for match in _ADDRESS.finditer(folded):
        yield match, FactKind.ADDRESS, [match[0]]
    for match in _AMOUNT.finditer(folded):
        yield match, FactKind.AMOUNT, [_amount(match)]
    for match in _NAMED_DATE.finditer(folded):
        day = int(match["day"] or match["day2"] or match["day3"])
        month = match["month"] or match["month2"]
        if 1 <= day <= 31:
            yield (
                match,
                FactKind.TIME,
                [f"{day}/{_WORDS.meaning('months', month) if month else ''}"],
            )
    for match in _NUMERIC_DATE.finditer(folded):
        one, other = (int(number) for number in match.groups() if number)
        orders = [(other, one)] if match[1] else [(one, other), (other, one)]
        yield match, FactKind.TIME, [f"{d}/{m}" for d, m in orders if d <= 31 and m <= 12]
    for match in _CLOCK.finditer(folded):
        minute = match["minute"] or match["minute2"] or "00"
        yield match, FactKind.TIME, _clock(int(match["hour"]), minute, match["half"] or "")
    for match in _SPAN.finditer(folded):
        # "Have a good day" and "the week" name no time, but "within the hour" does.
        count = match["figure"] or _WORDS.meaning("counts", match["count"])
        if match["within"] or match["figure"] or count != "1":
            yield match, FactKind.TIME, [f"{count} {_WORDS.meaning('spans', match['span'])}"]
    for match in _BARE_HOUR.finditer(folded):
        yield match, FactKind.TIME, _clock(int(match[1]), "00", "")
    for match in _DAY.finditer(folded):
        day_meant = _WORDS.meaning("days", match[0])
        yield match, FactKind.TIME, [] if day_meant == "none" else [day_meant]
    for match in _NUMBER.finditer(folded):
        yield match, FactKind.NUMBER, [re.sub(r"\D", "", match[0])[-9:]]


def _amount(match: re.Match[str]) -> str:
    figure = match["figure"] or _WORDS.meaning("counts", match["count"])
    parts = re.fullmatch(r"(\d.*?)(?:[.,](\d\d?))?", figure)
    value = float(re.sub(r"\D", "", parts[1]) + "." + (parts[2] or "0")) if parts else 0
    scale = int(_WORDS.meaning("scales", match["scale"])) if match["scale"] else 1
    unit = match["before"] or match["after"]
    return f"{value * scale:.2f} {unit if len(unit) == 1 else _WORDS.meaning('currencies', unit)}"


def _clock(hour: int, minute: str, half: str) -> list[str]:
    if half[:1] in ("a", "p"):
        hours = [hour % 12 + 12 * (half[0] == "p")]
    else:
        hours = [hour, hour + 12] if hour < 12 else [hour]
    return [f"{hour}:{minute}" for hour in hours if hour <= 24]
