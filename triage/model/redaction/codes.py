"""One-time codes and PINs."""

import re
from collections.abc import Iterator

from triage.model.redaction.context import AHEAD, NAMES_IT_AFTER, WORDS, Cue
from triage.model.redaction.ordinary import is_ordinary, precedes_noun
from triage.model.redaction.secret import Secret, SecretKind

_CODE = re.compile(
    r"(?<![A-Za-z0-9$€£#+/@=_-])(?<!\d[.,: ])(?<![$€£] )"
    r"(?:\d(?: \d){3,7}|\d{3}[ -]\d{3}|\d{4}[ -]\d{4}|\d\d \d\d \d\d|(?:[A-Z]{1,3}-)?\d{4,10}"
    r"|(?=[A-Za-z-]{0,12}\d)(?:[A-Z0-9]{5,12}|[a-z0-9]{6,10}"
    r"|[A-Za-z0-9]{3,6}(?:-[A-Za-z0-9]{3,6}){1,5}))"
    r"(?![A-Za-z0-9/@%_]|[.,:-]\d| ?[$€£])"
)
_LETTER_CODE = re.compile(r"[A-Z]{3,5}-[A-Z]{3,5}\b(?!-)|[A-Z]{6,8}\b(?! [A-Z])")
_NEXT_IN_LIST = re.compile(r"[\s,;*•-]{1,8}(?:\d{1,2}[.)] )?")
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ENTERED = re.compile(rf"{WORDS.any_of('enter')}:? ([#*]?)")
_LEADS_TO_VERB = re.compile(rf"(?:[\n.!?,:]|{WORDS.any_of('before_verb')}) ?\Z")


def codes_in(text: str, folded: str, start: int = 0, end: int | None = None) -> Iterator[Secret]:
    """Whatever has the form of a one-time code, and starts in this stretch."""
    end = len(text) if end is None else end
    if not _DIGIT.search(text, start, end + 40):
        return
    for code in _CODE.finditer(text, start, end + 40):
        if (
            code.start() < end
            and not _YEAR.fullmatch(code[0])
            and not is_ordinary(text, folded, *code.span())
        ):
            yield Secret(*code.span(), SecretKind.CODE)


def code_beside(cue: Cue) -> Iterator[Secret]:
    text, folded, start, _ = cue
    for position in cue.value_starts():
        code = _CODE.match(text, position)
        if (
            code
            and not is_ordinary(text, folded, *code.span(), announced=True)
            and not _is_year_or_count(cue, code)
        ):
            yield Secret(*code.span(), SecretKind.CODE)
    for code in _CODE.finditer(text, cue.around()[0], start) if cue.before(NAMES_IT_AFTER) else ():
        last_group = folded.rfind(" ", *code.span()) + 1 or code.start()
        if (
            NAMES_IT_AFTER.match(folded, last_group, start)
            and not _YEAR.fullmatch(code[0])
            and not is_ordinary(text, folded, *code.span(), announced=True)
        ):
            yield Secret(*code.span(), SecretKind.CODE)


def _is_year_or_count(cue: Cue, code: re.Match[str]) -> bool:
    """As in "the code 2025 roadmap" and "please pin 1500 flyers"."""
    written, link = cue.text[cue.start : cue.end], cue.announcement()
    if len(code[0]) > 4 or written.isupper() or (link and not link["aside"]):
        return False
    is_year, counts = bool(_YEAR.fullmatch(code[0])), precedes_noun(cue.folded, code.end())
    if cue.word == "pin" and code.start() == cue.end + 1 and cue.before(_LEADS_TO_VERB):
        return is_year or counts
    return is_year and counts


def code_near(cue: Cue) -> Iterator[Secret]:
    text, folded, start, end = cue
    found = list(code_beside(cue))
    for position in cue.value_starts():
        if letters := _LETTER_CODE.match(text, position):
            found.append(Secret(*letters.span(), SecretKind.CODE))
    first, last = cue.around(AHEAD)
    if not found and "\0" not in text[first:last]:
        found = list(codes_in(text, folded, end, last))[:2]
        found += list(codes_in(text, folded, first, start))[-1:]
    for code in found:
        yield code
        position = code.end
        for _ in range(20):  # backup codes come as a list
            gap = _NEXT_IN_LIST.match(text, position)
            further = gap and _CODE.match(text, gap.end())
            if not further or abs(len(further[0]) - (code.end - code.start)) > 1:
                break
            yield Secret(*further.span(), SecretKind.CODE)
            position = further.end()


def code_to_enter(cue: Cue) -> Iterator[Secret]:
    """As in "enter 482913 to sign in"."""
    for verb in _ENTERED.finditer(cue.folded, *cue.around()):
        at = verb.end()
        # Cut out, so that a keypad's leading # is not taken for the mark of a reference.
        code = _CODE.match(cue.text[at : at + 50])
        if not code or _YEAR.fullmatch(code[0]):
            continue
        end = at + code.end()
        if not is_ordinary(cue.text, cue.folded, at, end):
            yield Secret(verb.start(1), end + cue.text.startswith("#", end), SecretKind.CODE)
