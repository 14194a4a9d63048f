"""Secrets that only the words around them give away.

Each cue looks at a fixed stretch of text, which keeps the time linear.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

from triage.model.phrases import any_of, fold, phrases
from triage.model.redaction import words
from triage.model.redaction.secret import Secret, SecretKind

_Reader = Callable[[str, str, int, int], Iterator[Secret]]
"""From the text, its folded form, and the start and end of a cue."""

_AHEAD, _BEHIND = 200, 70


def _any(table: Mapping[str, str]) -> str:
    return any_of(phrases(*table.values()))


_IS, _FILLER = _any(words.IS), _any(words.FILLER)
_LINK = rf"(?:[\s:=#.*\"'()>-]|{_IS}|{_FILLER}){{0,14}}"
_BESIDE = re.compile(_LINK)
_ASIDE = r"(?:[ \t]{1,3}[^\s:=\0]{0,30}[^\s:=.!?\0]){0,7}?"  # "for the staging server"
_ANNOUNCED = re.compile(
    rf"[\"'*]{{0,2}}(?P<aside>{_ASIDE})[ \t]{{0,20}}"
    rf"(?:{_IS}(?: {_FILLER})?\s{{0,2}}[:=]?|(?P<colon>:|=>?|->|-(?= )))\*{{0,2}}\s{{0,40}}"
)
_NAMES_IT_AFTER = re.compile(
    rf"(?<!\S)(\S{{4,}}) (?:{_IS}|{_any(words.AS)})(?: [^\s.,!?]{{1,20}}){{0,4}}[ -]\Z"
)
_QUOTED = re.compile(r"[\"“„«'`] ?([^\n\"“”»'`\0]{1,100}?) ?[\"“”»'`](?!\w)")
_NEXT_TOKEN = re.compile(r"\s{0,40}([^\s\0]{1,500})")
_LETTERS_AND_DIGITS = re.compile(r"(?<!\S)(?=\S*[a-z])(?=\S*\d)[^\s\0]{6,40}(?!\S)")
_REST_OF_CLAUSE = re.compile(
    rf"(?: [^\W\d_]{{1,20}}){{0,7}}?(?:!+|(?=[ \t]*(?:[\r\n.,;)]|\Z)| {_any(words.AND)}))"
)
_ASSIGNED = re.compile(r"[\"']? ?[:=] ?(?:[\"']([\w-]{8,500})[\"']|([A-Za-z]{16,500})\b)")
_LOGIN_LINE = re.compile(  # "login: ann / letmein", "pass: letmein"
    r"[:=] {0,9}(?P<user>[^\s/:]{1,60} ?[/|] ?)?(?P<word>[^\s/\0]{4,100})[ \t]{0,9}(?:[\r\n]|\Z)"
)
_WORD_LIST = re.compile(r"(?:(?:\d{1,2}[.)] ?)?[a-z]{3,8}\b[\s,]{0,3}){12,24}")
_NO_VALUE = frozenset(phrases(*words.NO_VALUE.values()))
_ORDINARY_TOKEN = re.compile(
    r"\w+://.*|www\..*|.*@.*\.[a-z]{2,}|[\d:./-]{1,10}(?<!\d{5})|\d+(?:st|nd|rd|th|am|pm|fa|x)"
    r"|[^\W\d_]+(?:[/'’.-][^\W\d_]+)+|[$€£][\d.,]+k?|\d+-[^\W\d]+"
)

_CODE = re.compile(
    r"(?<![A-Za-z0-9$€£#+/@=_-])(?<!\d[.,: ])(?<![$€£] )"
    r"(?:\d(?: \d){3,7}|\d{3}[ -]\d{3}|\d{4}[ -]\d{4}|\d\d \d\d \d\d|(?:[A-Z]{1,3}-)?\d{4,10}"
    r"|(?=[A-Za-z-]{0,12}\d)(?:[A-Z0-9]{5,12}|[a-z0-9]{6,10}"
    r"|[A-Za-z0-9]{3,6}(?:-[A-Za-z0-9]{3,6}){1,5}))"
    r"(?![A-Za-z0-9/@%_]|[.,:-]\d| ?[$€£])"
)
_LETTER_CODE = re.compile(r"[A-Z]{3,5}-[A-Z]{3,5}\b|[A-Z]{6,8}\b(?! [A-Z])")
_CARD_CODE = re.compile(rf"2?{_LINK}(\d{{3,4}})(?!\d)")
_NEXT_IN_LIST = re.compile(r"[\s,;*•-]{1,8}(?:\d{1,2}[.)] )?")
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_DATE_OR_PHONE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{2,4}|(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}"
    r"|\d{3}-\d{4}|(?:19|20)\d\d[/-](?:19|20)\d\d|\d+(?:st|nd|rd|th|am|pm)"
)
_AFTER_REFERENCE = re.compile(rf"{_any(words.REFERENCE)}(?:[ .:#]|{_FILLER}){{1,5}}\Z")
_AFTER_ENTER = re.compile(rf"{_any(words.ENTER)}:? \Z")
_UNIT = re.compile(rf" ?(?:[%$€£]|{_any(words.UNIT)})")
_IDENTIFIER = re.compile(
    r"(?<![A-Za-z0-9$€£+(])(?<!\d[.,: -])(?<![$€£)] )"
    r"(?:[A-Z]{1,4}[ -])?[A-Za-z]{0,6}\d[A-Za-z0-9]{0,33}+"
    r"(?:[ ./-][A-Z]{0,4}\d[A-Z0-9]{0,20}+(?![a-z])){0,9}(?![,:]\d)"
)
_AMOUNT = re.compile(r"\d+\.\d\d|\d{1,3}(?:\.\d{3})+\.\d\d")
_SENTENCE_END = re.compile(r"[a-z]{4}[.!?]\s|\n\s*\n|\0")


def cued_secrets(text: str, folded: str) -> Iterator[Secret]:
    for cue in _CUE.finditer(folded):
        for reader in _readers_of(cue[0]):
            yield from reader(text, folded, *cue.span())


def codes_in(text: str, folded: str, start: int = 0, end: int | None = None) -> Iterator[Secret]:
    """Whatever has the form of a one-time code, and starts in this stretch."""
    end = len(text) if end is None else end
    if not _DIGIT.search(text, start, end + 40):
        return
    for match in _CODE.finditer(text, start, end + 40):
        if (
            match.start() < end
            and not _YEAR.fullmatch(match[0])
            and not _is_ordinary(match, folded)
        ):
            yield Secret(*match.span(), SecretKind.CODE)


def _is_ordinary(number: re.Match[str], folded: str) -> bool:
    return bool(
        _DATE_OR_PHONE.fullmatch(number[0])
        or _UNIT.match(folded, number.end())
        or _AFTER_REFERENCE.search(folded, max(number.start() - 24, 0), number.start())
    )


def _value_starts(folded: str, end: int) -> list[int]:
    """Where a value would stand in "code 1234", and in "the code for the door is 1234"."""
    links = _BESIDE.match(folded, end), _ANNOUNCED.match(folded, end)
    return [link.end() for link in links if link]


def _named_after(folded: str, start: int) -> re.Match[str] | None:
    """The value in "1234 is your code"."""
    return _NAMES_IT_AFTER.search(folded, max(start - _BEHIND, 0), start)


def _code_beside(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    for position in _value_starts(folded, end):
        code = _CODE.match(text, position)
        if code and not _is_ordinary(code, folded):
            yield Secret(*code.span(), SecretKind.CODE)
    for earlier in codes_in(text, folded, max(start - _BEHIND, 0), start):
        if _NAMES_IT_AFTER.match(
            folded, folded.rfind(" ", *earlier[:2]) + 1 or earlier.start, start
        ):
            yield earlier


def _code_near(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    found = list(_code_beside(text, folded, start, end))
    for position in _value_starts(folded, end):
        if letters := _LETTER_CODE.match(text, position):
            found.append(Secret(*letters.span(), SecretKind.CODE))
    if not found and "\0" not in text[max(start - _BEHIND, 0) : end + _AHEAD]:
        found = list(codes_in(text, folded, end, end + _AHEAD))[:2]
        found += list(codes_in(text, folded, max(start - _BEHIND, 0), start))[-1:]
    for code in found:
        yield code
        position = code.end
        for _ in range(20):  # backup codes come as a list
            gap = _NEXT_IN_LIST.match(text, position)
            if not gap or not (further := _CODE.match(text, gap.end())):
                break
            yield Secret(*further.span(), SecretKind.CODE)
            position = further.end()


def _code_to_enter(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    for code in codes_in(text, folded, max(start - _BEHIND, 0), end + _BEHIND):
        if _AFTER_ENTER.search(folded, max(code.start - 20, 0), code.start):
            yield code


def _card_code(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    if code := _CARD_CODE.match(folded, end):
        yield Secret(*code.span(1), SecretKind.CODE)


def _password(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    yield from _odd_token(SecretKind.PASSWORD, 4, text, folded, start, end)
    if nearby := _LETTERS_AND_DIGITS.search(text, end, end + _BEHIND + 40):
        value = nearby[0].rstrip(".,;")
        if nearby.start() < end + _BEHIND and not _ORDINARY_TOKEN.fullmatch(value.strip("!?()")):
            yield Secret(nearby.start(), nearby.start() + len(value), SecretKind.PASSWORD)
    link = _ANNOUNCED.match(folded, end)
    if quoted := _QUOTED.match(text, link.end() if link else end + 1):
        yield Secret(*quoted.span(1), SecretKind.PASSWORD)
    elif link and (token := _NEXT_TOKEN.match(text, link.end())):
        word = token[1].rstrip(".,;!)")
        is_participle = word.islower() and word.endswith("ed") and not link["colon"]
        if not word.isalpha() or is_participle or fold(word) in _NO_VALUE:
            return
        # Plain words are a password when a label announces them or the sentence ends with them.
        rest = _REST_OF_CLAUSE.match(text, token.start(1) + len(word))
        if rest and (not link["aside"] or not rest[0]):
            yield Secret(token.start(1), rest.end(), SecretKind.PASSWORD)
        elif not link["aside"]:
            yield Secret(token.start(1), token.start(1) + len(word), SecretKind.PASSWORD)


def _odd_token(
    kind: SecretKind, shortest: int, text: str, folded: str, start: int, end: int
) -> Iterator[Secret]:
    """A token beside the cue that is no word, date or address."""
    link = _ANNOUNCED.match(folded, end)
    tokens = [_NEXT_TOKEN.match(text, link.end()) if link else None, _named_after(folded, start)]
    if text[end : end + 1].isspace():
        tokens.append(_NEXT_TOKEN.match(text, end))
    for token in filter(None, tokens):
        first = token.start(1)
        value = text[first : token.end(1)].rstrip(".,;")
        core = value.strip("\"'`()<>*!?:“”«»")
        is_word = core.isalpha() and (core[1:].islower() or core.isupper() or not core.isascii())
        is_pin = kind is SecretKind.PASSWORD and core.isdigit() and link is not None
        if len(core) < shortest or is_word or "\0" in core:
            continue
        if (
            is_pin
            or not _ORDINARY_TOKEN.fullmatch(core)
            or (link and _is_labelled(link, token, kind))
        ):
            yield Secret(first, first + len(value), kind)


def _is_labelled(link: re.Match[str], token: re.Match[str], kind: SecretKind) -> bool:
    """Anything but a link counts straight after "password:" or "password is"."""
    follows = token.start() == link.end() and not link["aside"] and "://" not in token[1]
    return follows and kind is SecretKind.PASSWORD and (bool(link["colon"]) or "-" in token[1])


def _assigned(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    if value := _ASSIGNED.match(text, end):
        yield Secret(*value.span(value.lastindex or 0), SecretKind.KEY)


def _login(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    line = _LOGIN_LINE.match(text, end)
    if (
        line
        and (line["user"] or folded[start:end] == "pass")
        and fold(line["word"]) not in _NO_VALUE
    ):
        yield Secret(*line.span("word"), SecretKind.PASSWORD)


def _recovery_phrase(text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    for position in _value_starts(folded, end):
        if listed := _WORD_LIST.match(folded, position):
            yield Secret(position, position + len(listed[0].rstrip()), SecretKind.KEY)


def _identifier(kind: SecretKind, text: str, folded: str, start: int, end: int) -> Iterator[Secret]:
    beside, *announced = _value_starts(folded, end)
    is_label = folded[start:end] not in _NOUNS
    for number in _IDENTIFIER.finditer(text, end, end + _BEHIND + 60):
        if number.start() > end + _BEHIND or _SENTENCE_END.search(folded, beside, number.start()):
            break
        digits = sum(map(str.isdigit, number[0]))
        if digits < 4 or len(number[0]) < 6 or _AMOUNT.fullmatch(number[0]):
            continue
        is_beside = number.start() <= beside
        is_near = digits >= 6 if is_label else digits >= 8 and number.start() in announced
        # Beside its label, a sort code may look like a date and an NHS number like a phone.
        if (is_beside and is_label) or (
            (is_beside or is_near) and not _is_ordinary(number, folded)
        ):
            yield Secret(*number.span(), kind)
            return
    if (
        (earlier := _named_after(folded, start))
        and sum(map(str.isdigit, earlier[1])) >= 7
        and _IDENTIFIER.fullmatch(text, *earlier.span(1))
        and not _DATE_OR_PHONE.match(earlier[1])
    ):
        yield Secret(*earlier.span(1), kind)


_NOUNS = frozenset(phrases(*words.EVERYDAY_NOUN.values()))
_TABLES: list[tuple[Mapping[str, str], _Reader]] = [
    (words.PASSWORD, _password),
    (words.KEY, partial(_odd_token, SecretKind.KEY, 8)),
    (words.KEY, _assigned),
    (words.LOGIN, _login),
    (words.RECOVERY_PHRASE, _recovery_phrase),
    (words.CODE, _code_near),
    (words.BARE_CODE, _code_beside),
    (words.CARD_CODE, _card_code),
    (words.PURPOSE, _code_to_enter),
    *((table, partial(_identifier, SecretKind(kind))) for kind, table in words.IDENTIFIER.items()),
]
_READERS = [(re.compile(_any(table)), reader) for table, reader in _TABLES]
_CUE = re.compile(
    any_of(
        phrases(
            *words.HARMLESS.values(), *(cues for table, _ in _TABLES for cues in table.values())
        )
    )
)


@lru_cache(maxsize=1024)
def _readers_of(cue: str) -> list[_Reader]:
    return [reader for cues, reader in _READERS if cues.fullmatch(cue)]
