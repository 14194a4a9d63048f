"""Passwords that come paired with a user's name."""

import re
from collections.abc import Iterator

from triage.model.redaction.context import AND, CLAUSE_END, IS, NO_VALUE, WORDS, Cue
from triage.model.redaction.ordinary import has_reference_form, is_everyday_token
from triage.model.redaction.secret import Secret, SecretKind
from triage.text.folding import fold

_NAME = r"(?P<user>\w[\w.@+\\-]{0,60}+)"
_VALUE = r"(?P<value>[^\s/]\S{0,98}?)(?=[.,;)\"'`]{0,3}(?:\s|\Z)|;[A-Za-z ]{2,30}=)"
_PAIR = re.compile(
    rf"(?<![^\s(\"'`]){_NAME}[\"'`]?(?P<joint> {{0,2}}[/|]{{1,2}} {{0,2}}|:)[\"'`]?{_VALUE}"
)
_PAIR_IN_PROSE = re.compile(rf"{_NAME}(?: {AND} |, | - ){_VALUE}")
_USER = WORDS.any_of("user")
_USER_LABEL = re.compile(rf"{_USER} ?(?:[/&+,]|{AND}) ?(?:{WORDS.any_of('small')} )?\Z")
_USER_FIELD = re.compile(
    rf"{_USER}(?:(?P<colon> ?[:=-][ \t]{{0,9}})| (?:{IS} )?)(?P<user>[^\s,;]{{1,50}})"
    rf"[\s,;/|*•-]{{1,9}}(?:{AND} )?\Z"
)
_FIELD = re.compile(rf"(?:(?P<colon> ?[:=][ \t]{{0,9}}| - )| (?:{IS} )?){_VALUE}")
_WORD = re.compile(r"\w+|\0+")  # or a mask, so that a second pass still sees the pair
_ENDS_CLAUSE = re.compile(CLAUSE_END)
_LONE_FIELD = re.compile(r"[:=] {0,9}\S{4,100}[ \t]{0,9}(?:[\r\n]|\Z)")
_PHONE = re.compile(r"[+(]\d|\d{2,5}[ .-]\d{2,}[ .-]?\d|\d{9}")
_SYMBOL = re.compile(r"[#$%&*^+=~]|[!?].|\d[!?]")
_DIGIT_INSIDE = re.compile(r"[a-z]\d+[A-Za-z]|[A-Za-z]\d+[a-z]")
_ADDRESS_OR_PATH = re.compile(r"[\w.-]+(?:/[\w.-]*)+|.*[?&]\w+=.*|[a-z\d]+(?:[.-][a-z\d]+)+")
_ACCOUNTS = WORDS.phrases("account_name")


def looks_like_password(value: str) -> bool:
    """Letters with digits or symbols, and nothing that mail is otherwise full of."""
    return (
        len(value) >= 6
        and any(map(str.isalpha, value))
        and (any(map(str.isdigit, value)) or "@" in value or bool(_SYMBOL.search(value)))
        and not is_everyday_token(value.rstrip("!?"))
        and not has_reference_form(value.rstrip("!?"))
        and not _ADDRESS_OR_PATH.fullmatch(value)
    )


def pair_near(cue: Cue) -> Iterator[Secret]:
    """As in "log in with ann / Harbour#77"."""
    first, last = cue.around(150)
    for pair in _PAIR.finditer(cue.text, first, last + 100):
        if pair.start() < last and _is_login(pair):
            yield _secret(pair)


def pair_after_link(cue: Cue) -> Iterator[Secret]:
    """Paths are common beside a link, so here the slash needs spaces around it."""
    return (secret for secret in pair_near(cue) if cue.text[secret.start - 1] == " ")


def pair_beside(cue: Cue) -> Iterator[Secret]:
    """The same for a word as common as "account" or "admin", which must lead straight to it."""
    for position in (cue.start, *cue.value_starts()):
        if (pair := _PAIR.match(cue.text, position)) and _is_login(pair):
            yield _secret(pair)


def _is_login(pair: re.Match[str]) -> bool:
    """The less the first half is like a user's name, the more the second must be like a secret."""
    user, value, is_spaced = pair["user"], pair["value"], " " in pair["joint"]
    if not looks_like_password(value):
        return False
    if _SYMBOL.search(value) or "@" in user or user.lower() in _ACCOUNTS:
        return True
    if "." in user and not is_spaced:  # a host and a path
        return False
    has_both_cases = value not in (value.lower(), value.upper())
    if user[0].islower():
        return has_both_cases or (is_spaced and not value.isupper())
    return has_both_cases and bool(_DIGIT_INSIDE.search(value))


def announced_pair(cue: Cue) -> Iterator[Secret]:
    """As in "login: ann / letmein", where the password may be any word."""
    link = cue.announcement()
    if not link or not (pair := _PAIR.match(cue.text, link.end())) or not _holds_value(pair):
        return
    user, value = pair["user"], pair["value"]
    is_labelled = link["colon"] and not link["aside"] and _ENDS_CLAUSE.match(cue.folded, pair.end())
    is_name = not user.isupper() and ("." not in user or "@" in user or pair["joint"] != "/")
    if looks_like_password(value) or (is_labelled and is_name and _WORD.fullmatch(value)):
        yield _secret(pair)


def account_pair(cue: Cue) -> Iterator[Secret]:
    """As in "sign in with admin / admin": after a stock account, any word is its password."""
    for pair in _PAIR.finditer(cue.text, cue.end, cue.end + 150):
        if (
            pair["user"] in _ACCOUNTS
            and pair["value"].isalnum()
            and pair["value"] not in _ACCOUNTS - {pair["user"]}
            and _ENDS_CLAUSE.match(cue.folded, pair.end())
        ):
            yield _secret(pair)


def after_both_labels(cue: Cue) -> Secret | None:
    """The second value in "user/password: ann/letmein" and "user and password are ann and x1"."""
    if cue.before(_USER_LABEL) and (link := cue.announcement()):
        pair = _PAIR.match(cue.text, link.end())
        if pair and _holds_value(pair):
            return _secret(pair)
        pair = _PAIR_IN_PROSE.match(cue.text, link.end())
        if pair and _holds_value(pair) and _ENDS_CLAUSE.match(cue.folded, pair.end()):
            return _secret(pair)
    return None


def second_field(cue: Cue) -> Iterator[Secret]:
    """As in "u: ann p: letmein": the user's field says what a label as short as "p" means."""
    if second := after_both_labels(cue):
        yield second
        return
    field = _FIELD.match(cue.text, cue.end)
    if not field or len(field["value"]) < 3 or fold(field["value"]) in NO_VALUE:
        return
    if user := cue.before(_USER_FIELD):
        # A signature has "e: ann@firm.example p: 312 555 0142".
        is_labelled = field["colon"] and not _PHONE.match(cue.text, field.start("value"))
        is_known = user["colon"] or user["user"] in _ACCOUNTS
        is_last = is_known and len(cue.word) > 1 and _ENDS_CLAUSE.match(cue.folded, field.end())
        if is_labelled or is_last or looks_like_password(field["value"]):
            yield _secret(field)
    elif (cue.word == "pass" and _LONE_FIELD.match(cue.text, cue.end)) or (
        cue.text.startswith(": ", cue.end) and looks_like_password(field["value"])
    ):
        yield _secret(field)


def _holds_value(pair: re.Match[str]) -> bool:
    return NO_VALUE.isdisjoint((fold(pair["user"]), fold(pair["value"])))


def _secret(match: re.Match[str]) -> Secret:
    return Secret(*match.span("value"), SecretKind.PASSWORD)
