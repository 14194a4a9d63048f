"""Passwords, keys and recovery phrases that a word announces."""

import re
from collections.abc import Iterator

from triage.model.redaction.context import (
    BEHIND,
    CLAUSE_END,
    NAMES_IT_AFTER,
    NO_VALUE,
    QUOTED,
    Cue,
)
from triage.model.redaction.logins import after_both_labels, announced_pair
from triage.model.redaction.ordinary import is_bill_or_flight, is_everyday_token, is_ordinary
from triage.model.redaction.secret import Secret, SecretKind
from triage.text.folding import fold

# In a connection string or a query, the value ends where ";Name=" or "&name=" begins.
_NEXT_TOKEN = re.compile(r"\s{0,40}((?:(?![;&][A-Za-z ]{2,30}=)[^\s\0]){1,500})")
_LETTERS_AND_DIGITS = re.compile(r"(?<!\S)(?=\S*[a-z])(?=\S*\d)[^\s\0]{6,40}(?!\S)")
_REST_OF_CLAUSE = re.compile(rf"(?: [^\W\d_]{{1,20}}){{0,7}}?(?:!+|{CLAUSE_END})")
_ASSIGNED = re.compile(r"[\"']? ?[:=] ?(?:[\"']([\w-]{8,500})[\"']|([A-Za-z]{16,500})\b)")
_WORD_LIST = re.compile(r"(?:(?:\d{1,2}[.)] ?)?[a-z]{3,8}\b[\s,]{0,3}){12,24}")


def password(cue: Cue) -> Iterator[Secret]:
    if second := after_both_labels(cue):
        yield second
        return
    yield from _token_beside(cue)
    yield from _nearby_token(cue)
    yield from _plain_words(cue)


def key(cue: Cue) -> Iterator[Secret]:
    link = cue.announcement()
    is_direct = not link or not link["aside"]
    for start, end, core in _odd_tokens(cue):
        is_reference = is_ordinary(cue.text, cue.folded, start, end, announced=is_direct)
        if len(core) >= 8 and not is_everyday_token(core) and not is_reference:
            yield Secret(start, end, SecretKind.KEY)
    if value := _ASSIGNED.match(cue.text, cue.end):
        yield Secret(*value.span(value.lastindex or 0), SecretKind.KEY)


def login(cue: Cue) -> Iterator[Secret]:
    """A lone value after "credentials" may be a key. Of a pair, only the second half is secret."""
    if not any(announced_pair(cue)):
        yield from key(cue)


def recovery_phrase(cue: Cue) -> Iterator[Secret]:
    for position in cue.value_starts():
        if listed := _WORD_LIST.match(cue.folded, position):
            yield Secret(position, position + len(listed[0].rstrip()), SecretKind.KEY)


def _odd_tokens(cue: Cue) -> Iterator[tuple[int, int, str]]:
    """The tokens beside the cue that are not words: start, end, and text without punctuation."""
    text, link = cue.text, cue.announcement()
    announced = _NEXT_TOKEN.match(text, link.end()) if link else None
    following = _NEXT_TOKEN.match(text, cue.end) if text[cue.end : cue.end + 1].isspace() else None
    earlier = cue.before(NAMES_IT_AFTER)
    if earlier and is_bill_or_flight(cue.folded, earlier.start()):
        earlier = None
    for token in filter(None, (announced, earlier, following)):
        value = text[token.start(1) : token.end(1)].rstrip(".,;")
        core = value.strip("\"'`()<>*!?:“”«»")
        is_word = core.isalpha() and (core[1:].islower() or core.isupper() or not core.isascii())
        if len(core) >= 4 and not is_word and "\0" not in core:
            yield token.start(1), token.start(1) + len(value), core


def _token_beside(cue: Cue) -> Iterator[Secret]:
    link = cue.announcement()
    for start, end, core in _odd_tokens(cue):
        is_secret = not is_everyday_token(core) or (link and core.isdigit())
        # Straight after "password:", even a date or an address is the password.
        if link and start >= link.end() and not link["aside"] and "://" not in core:
            is_secret = is_secret or bool(link["colon"]) or "-" in core
        if is_secret:
            yield Secret(start, end, SecretKind.PASSWORD)


def _nearby_token(cue: Cue) -> Iterator[Secret]:
    """As in "I reset your password to Autumn2026"."""
    token = _LETTERS_AND_DIGITS.search(cue.text, cue.end, cue.end + BEHIND + 40)
    if token and token.start() < cue.end + BEHIND:
        value = token[0].rstrip(".,;")
        start, end = token.start(), token.start() + len(value)
        is_reference = is_ordinary(cue.text, cue.folded, start, end)
        if not is_everyday_token(value.strip("!?()")) and not is_reference:
            yield Secret(start, end, SecretKind.PASSWORD)


def _plain_words(cue: Cue) -> Iterator[Secret]:
    """Words are a password when they are quoted, a label announces them or they end the clause."""
    text, link = cue.text, cue.announcement()
    if quoted := QUOTED.match(text, link.end() if link else cue.end + 1):
        yield Secret(*quoted.span(1), SecretKind.PASSWORD)
    elif link and (token := _NEXT_TOKEN.match(text, link.end())):
        start, word = token.start(1), token[1].rstrip(".,;!)")
        is_participle = word.islower() and word.endswith("ed") and not link["colon"]
        if not word.isalpha() or is_participle or fold(word) in NO_VALUE:
            return
        # In "--password=word database", what follows the space is another argument.
        rest = link[0] != "=" and _REST_OF_CLAUSE.match(text, start + len(word))
        if rest and (not link["aside"] or not rest[0]):
            yield Secret(start, rest.end(), SecretKind.PASSWORD)
        elif not link["aside"]:
            yield Secret(start, start + len(word), SecretKind.PASSWORD)
