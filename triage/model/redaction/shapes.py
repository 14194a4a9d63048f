"""Secrets that their own form gives away: checksums, vendors' prefixes, randomness."""

import re
from collections.abc import Callable, Iterable, Iterator

from stdnum import iban
from stdnum.br import cpf
from stdnum.ch import ssn as swiss_ssn
from stdnum.es import dni, nie
from stdnum.fr import nir
from stdnum.it import codicefiscale

from triage.model.redaction.ordinary import is_bill_or_flight
from triage.model.redaction.secret import Secret, SecretKind

_TWO_DIGITS = re.compile(r"\d\d")
_IBAN = re.compile(r"(?<![a-z0-9])(?=([a-z]{2} ?\d\d(?:(?:[ .-]|\r?\n)?[a-z0-9]){11,30}))")
_ALPHANUMERIC = re.compile(r"[a-z0-9]+")

# Forms that nothing else has are taken without a checksum: a mistyped id is still an id.
_NATIONAL_IDS: dict[str, Callable[[str], bool]] = {
    r"\d{3}-\d\d-\d{4}": bool,  # United States
    r"[a-ceghj-pr-tw-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d]": bool,  # United Kingdom
    r"\d\d ?[0-3]\d[01]\d{3} ?[a-z] ?\d{3}": bool,  # German pension insurance
    r"\d\d\.?\d{3}\.?\d{3}[ -]?[a-z]": lambda number: dni.is_valid(number.replace(".", "")),
    r"[xyz][ -]?\d{7}[ -]?[a-z]": nie.is_valid,
    r"[12] ?\d\d ?\d\d ?\d[\dab] ?\d{3} ?\d{3} ?\d\d": nir.is_valid,
    r"[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]": codicefiscale.is_valid,
    r"\d{3}\.\d{3}\.\d{3}-\d\d": cpf.is_valid,
    r"756\.\d{4}\.\d{4}\.\d\d": swiss_ssn.is_valid,
}
_NATIONAL_ID = re.compile(
    rf"(?<![a-z0-9])(?<!\d-)(?:{'|'.join(f'({form})' for form in _NATIONAL_IDS)})(?![a-z0-9]|-\d)"
)
# Each of those forms holds this, which is far quicker to look for.
_SIX_DIGITS = re.compile(r"\d(?:[ .a-z-]?\d){5}")
_ID_CHECKS = tuple(_NATIONAL_IDS.values())

_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{1,50}-----|\Z)",
    re.DOTALL,
)
_LONG_TOKEN = re.compile(r"(?<![\w+/.-])[\w+/.-]{16,}", re.ASCII)
_VENDOR_KEY = re.compile(
    r"(?<![A-Za-z0-9])(?:(?:sk-(?:ant|proj)-|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|xapp-|gh[pousr]_"
    r"|github_pat_|glpat-|GOCSPX-|AIza|ya29\.|1//0|SG\.|eyJ|shpat_|dop_v1_)[\w.+/-]{10,}"
    r"|(?:sk-|hf_|npm_|pypi-)[A-Za-z0-9]{16}[\w-]*|A[KS]IA[A-Z0-9]{16})"
)
_MANGLED_WORD = re.compile(
    r"(?<![^\s(])(?=[A-Za-z\d]{3,20}+[!#$&*^])[A-Za-z\d!#$&*^]{8,24}+(?=[.,;)]?(?:\s|\Z))"
)
_DIGIT_FOR_LETTER = re.compile(r"[a-z][013457][a-z]")
_CHARACTER_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")


def long_tokens(text: str) -> list[re.Match[str]]:
    """Whatever is long enough to be a key."""
    return list(_LONG_TOKEN.finditer(text))


def shaped_secrets(text: str, folded: str, tokens: Iterable[re.Match[str]]) -> Iterator[Secret]:
    if _TWO_DIGITS.search(folded):
        yield from _ibans(folded)
        for match in _NATIONAL_ID.finditer(folded) if _SIX_DIGITS.search(folded) else ():
            is_valid = _ID_CHECKS[(match.lastindex or 0) - 1]
            if is_valid(match[0]) and not is_bill_or_flight(folded, match.start()):
                yield Secret(*match.span(), SecretKind.NATIONAL_ID)
    for match in _PRIVATE_KEY.finditer(text):
        yield Secret(*match.span(), SecretKind.KEY)
    for token in tokens:
        if key := _VENDOR_KEY.search(token[0].rstrip(".")):
            end = token.start() + len(key.string)
            yield Secret(token.start() + key.start(), end, SecretKind.KEY)


def random_secrets(text: str, tokens: Iterable[re.Match[str]]) -> Iterator[Secret]:
    """Long random keys, and passwords like "Sw0rdf!sh" that nobody would write as a word."""
    for word in _MANGLED_WORD.finditer(text) if _DIGIT_FOR_LETTER.search(text) else ():
        if _is_mixed_case(word[0]) and _DIGIT_FOR_LETTER.search(word[0]):
            yield Secret(*word.span(), SecretKind.PASSWORD)
    for token in tokens:
        value = token[0].rstrip(".")
        if len(value) >= 32 and "." not in value and is_random(value) and _is_mixed_case(value):
            yield Secret(token.start(), token.start() + len(value), SecretKind.KEY)


def _ibans(folded: str) -> Iterator[Secret]:
    for match in _IBAN.finditer(folded):
        # The words that follow look like more groups, so try each place where it could end.
        number = ""
        for group in _ALPHANUMERIC.finditer(folded, *match.span(1)):
            number += group[0]
            if len(number) >= 15 and iban.is_valid(number, check_country=False):
                yield Secret(match.start(), group.end(), SecretKind.BANK_ACCOUNT)
                break


def is_random(value: str) -> bool:
    """Words, slugs and file names switch between letters, capitals and digits far less often."""
    runs = _CHARACTER_RUN.findall(value)
    switches = len(runs) - len(re.findall(r"[A-Za-z0-9]+", value))
    return switches >= 3 and sum(map(len, runs)) / len(runs) < 3.6


def _is_mixed_case(value: str) -> bool:
    """Commit hashes, UUIDs and tracking numbers have one case, and are no secret."""
    return value not in (value.lower(), value.upper())
