"""Numbers of accounts, cards, passports and patients that only their label gives away."""

import re
from collections.abc import Iterator

from triage.model.redaction.context import BEHIND, NAMES_IT_AFTER, WORDS, Cue
from triage.model.redaction.ordinary import has_reference_form, is_ordinary
from triage.model.redaction.secret import Secret, SecretKind

_IDENTIFIER = re.compile(
    r"(?<![A-Za-z0-9$€£+(])(?<!\d[.,: -])(?<![$€£)] )"
    r"(?:[A-Z]{1,4}[ -])?[A-Za-z]{0,6}\d[A-Za-z0-9]{0,33}+"
    r"(?:[ ./-][A-Z]{0,4}\d[A-Z0-9]{0,20}+(?![a-z])){0,9}(?![,:]\d)"
)
_AMOUNT = re.compile(r"\d+\.\d\d|\d{1,3}(?:\.\d{3})+\.\d\d")
_SENTENCE_END = re.compile(r"[a-z]{4}[.!?]\s|\n\s*\n|\0")
_NOUNS = WORDS.phrases("everyday_noun")


def identifier(kind: SecretKind, cue: Cue) -> Iterator[Secret]:
    text, folded, _, end = cue
    beside, *announced = cue.value_starts()
    is_label = cue.word not in _NOUNS
    for number in _IDENTIFIER.finditer(text, end, end + BEHIND + 60):
        if number.start() > end + BEHIND or _SENTENCE_END.search(folded, beside, number.start()):
            break
        digits = sum(map(str.isdigit, number[0]))
        if digits < 4 or len(number[0]) < 6 or _AMOUNT.fullmatch(number[0]):
            continue
        is_beside, is_announced = number.start() <= beside, number.start() in announced
        is_near = digits >= 6 if is_label else digits >= 8 and is_announced
        # Beside its label, a sort code may look like a date and an NHS number like a phone.
        if (is_beside and is_label) or (
            (is_beside or is_near)
            and not is_ordinary(text, folded, *number.span(), announced=is_announced and is_label)
        ):
            yield Secret(*number.span(), kind)
            return
    if (
        (earlier := cue.before(NAMES_IT_AFTER))
        and sum(map(str.isdigit, earlier[1])) >= 7
        and (whole := _IDENTIFIER.fullmatch(text, *earlier.span(1)))
        and not has_reference_form(whole[0])
        and not is_ordinary(text, folded, *whole.span(), announced=True)
    ):
        yield Secret(*whole.span(), kind)
