"""What stays readable near a cue: dates, amounts, phones, invoices, flights and plain words."""

import re

from triage.model.redaction.context import AND, BEHIND, FILLER, IS, WORDS

_DATE_OR_PHONE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{2,4}|(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}"
    r"|\d{3}-\d{4}|(?:19|20)\d\d[/-](?:19|20)\d\d|\d+(?:st|nd|rd|th|am|pm)"
)
_UNIT = re.compile(rf" ?(?:[%$€£]|{WORDS.any_of('unit')})")
_EVERYDAY_TOKEN = re.compile(
    r"\w+://.*|www\..*|.*@.*\.[a-z]{2,}|[\d:./-]{1,10}(?<!\d{5})|[\d:.]+(?:st|nd|rd|th|am|pm|fa|x)"
    r"|[^\W\d_]+(?:[/'’.-][^\W\d_]+)+|[$€£][\d.,]+k?|\d+-[^\W\d]+"
    r"|(?:[QH]\d|FY\d\d|[KC]W\d\d?|v\d+)(?:[./-]\w{1,4}){0,3}|[\w-]+\.(?:pdf|docx?|xlsx?|png|jpg)"
    rf"|--[a-z-]+|(?i:{WORDS.any_of('product')})"
)
_REFERENCE_FORM = re.compile(
    r"(?:INV|RE|RG|FA|FAC|FACT|PO|SO|ORD|REF)[/-]?\d{2}[\d/-]{2,20}"
    r"|(?:[A-Z]{2}|[A-Z]\d)\d{2,4}(?:-[A-Z]{3}){0,2}"  # a flight
)
_BILL, _REFERENCE = WORDS.any_of("bill_or_flight"), WORDS.any_of("bill_or_flight", "reference")
_PREFIX = r"(?:[a-z]{1,4}-|[a-z]{2} )?"
_NUMBERED = rf"[ .#-]{{1,3}}(?:{FILLER}[ .:#]{{1,4}}(?:{IS} )?)?"
_BILL_LABEL = re.compile(rf"{_BILL}{_NUMBERED}\Z")
_LABEL = re.compile(rf"{_REFERENCE}{_NUMBERED}\Z")
_LOOSE_LABEL = re.compile(
    rf"{_REFERENCE}(?:[ .:#]|{FILLER}){{1,5}}\Z"
    rf"|{_BILL}(?:[ \t.:#-]|{FILLER}|{IS}){{1,8}}"
    rf"(?:[a-z-]{{0,5}}\d[\w/-]{{2,20}}(?:,|,? {AND}) ){{0,4}}{_PREFIX}\Z"
)
_NOUN = re.compile(rf" (?!{WORDS.any_of('small', 'is', 'and', 'after_code')})[a-z]{{2}}")


def is_everyday_token(token: str) -> bool:
    """A link, address, date, amount, compound word, version, file, option or product."""
    return _EVERYDAY_TOKEN.fullmatch(token) is not None


def has_reference_form(token: str) -> bool:
    return _REFERENCE_FORM.fullmatch(token) is not None


def is_bill_or_flight(folded: str, start: int) -> bool:
    """Whether what starts here follows "invoice no." or the like."""
    return _BILL_LABEL.search(folded, max(start - BEHIND, 0), start) is not None


def is_ordinary(text: str, folded: str, start: int, end: int, *, announced: bool = False) -> bool:
    """`announced` says that a cue claims it, as in "the code for the room: 4821"."""
    value, behind = text[start:end], max(start - BEHIND, 0)
    if _DATE_OR_PHONE.fullmatch(value) or _UNIT.match(folded, end):
        return True
    if _LABEL.search(folded, behind, start):
        return True
    # A code on a line of its own may have the form of a flight by chance.
    is_reference = text[start - 1 : start] != "\n" and has_reference_form(value)
    return not announced and (is_reference or bool(_LOOSE_LABEL.search(folded, behind, start)))


def precedes_noun(folded: str, end: int) -> bool:
    """Then the number that ends here counts or dates something: "450 litres"."""
    return _NOUN.match(folded, end) is not None
