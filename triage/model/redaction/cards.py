"""Payment cards: the number, and the security code that travels with it."""

import re
from collections.abc import Iterator

from stdnum import luhn

from triage.model.redaction.context import FILLER, IS, WORDS, Cue
from triage.model.redaction.ordinary import is_bill_or_flight, precedes_noun
from triage.model.redaction.secret import Secret, SecretKind

# `re` skips quickly to a digit only where the pattern opens with a single one.
_DIGIT_GROUPS = re.compile(r"\d\d{3,}(?:(?:[ .-]| - |  |\r?\n)\d+)*")
_DIGITS = re.compile(r"\d+")
_CARD_GROUPINGS = ((4, 4, 4, 4, 3), (4, 4, 4, 4), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (8, 8))
_CARD_ISSUER = re.compile(r"4(?:\d{12}|\d{15}|\d{18})|3\d{13,15}|(?:2[2-7]|5\d|6\d)\d{14,17}")
_SECURITY_CODE = re.compile(r"(?<!\d)\d{3,4}(?![\w%$€£]|[.,:/-]\d| \d{3}| ?[$€£])")
_LABELLED_CODE = re.compile(r"\d{3,4}(?!\d| \d{3}\b)")
_EXPIRY = r"(?<!\d)(?:0?[1-9]|1[0-2]) ?[/|. -]? ?(?:20)?\d\d"
_LEADS_TO_CODE = re.compile(
    rf"(?:\A|{_EXPIRY}|{WORDS.any_of('near_card')})(?:[\s,;:|/#()=.-]|{IS}|{FILLER}){{1,8}}\Z"
)
_NAMES_CODE = re.compile(rf"(?: {WORDS.any_of('small', 'is')}){{1,3}} {WORDS.any_of('near_card')}")
_CODE_REACH = 120


def card_numbers(folded: str) -> Iterator[Secret]:
    for run in _DIGIT_GROUPS.finditer(folded):
        if len(run[0]) < 13 or folded[run.start() - 1 : run.start()] == "+":
            continue
        if run[0].isdigit() and is_bill_or_flight(folded, run.start()):
            continue
        # An expiry date or another number may stand in the same run of digits.
        groups = list(_DIGITS.finditer(folded, *run.span()))
        sizes = tuple(len(group[0]) for group in groups)
        for first, size in enumerate(sizes):
            for grouping in ((size,),) if size > 12 else _CARD_GROUPINGS:
                if sizes[first : first + len(grouping)] == grouping:
                    parts = groups[first : first + len(grouping)]
                    number = "".join(part[0] for part in parts)
                    if _CARD_ISSUER.fullmatch(number) and luhn.is_valid(number):
                        yield Secret(parts[0].start(), parts[-1].end(), SecretKind.CARD)


def security_codes(folded: str, secrets: list[Secret]) -> Iterator[Secret]:
    """Digits that follow a card's number, its expiry date or a word for the code."""
    for card in {secret for secret in secrets if secret.kind is SecretKind.CARD}:
        longest = 4 if folded[card.start] == "3" else 3  # American Express has four digits
        for code in _SECURITY_CODE.finditer(folded, card.end, card.end + _CODE_REACH):
            is_led_to = _LEADS_TO_CODE.search(folded[card.end : code.start()])
            is_code = is_led_to or _NAMES_CODE.match(folded, code.end())
            if is_code and len(code[0]) <= longest and not precedes_noun(folded, code.end()):
                yield Secret(*code.span(), SecretKind.CODE)
                break


def labelled_security_code(cue: Cue) -> Iterator[Secret]:
    for position in cue.value_starts():
        if code := _LABELLED_CODE.match(cue.folded, position):
            yield Secret(*code.span(), SecretKind.CODE)
