"""Secrets that their own form gives away: checksums, vendors' prefixes, links that sign you in."""

import re
from collections.abc import Callable, Iterator

from stdnum import iban, luhn
from stdnum.br import cpf
from stdnum.ch import ssn as swiss_ssn
from stdnum.es import dni, nie
from stdnum.fr import nir
from stdnum.it import codicefiscale

from triage.model.redaction.secret import Secret, SecretKind

_DIGIT = re.compile(r"\d")
_DIGIT_GROUPS = re.compile(r"\d{4,}(?:(?:[ .-]| - |  |\r?\n)\d+)*")
_DIGITS = re.compile(r"\d+")
_CARD_GROUPINGS = ((4, 4, 4, 4, 3), (4, 4, 4, 4), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (8, 8))
_CARD_ISSUER = re.compile(r"4(?:\d{12}|\d{15}|\d{18})|3\d{13,15}|(?:2[2-7]|5\d|6\d)\d{14,17}")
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
_CHARACTER_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
_URL = re.compile(r"://[^\s<>\"]+|www\.[^\s<>\"]+")
_URL_PASSWORD = re.compile(r"://[^/:@]*:([^/]+)@")
_URL_PART = re.compile(r"(?<=[/?&#;])(?:([\w.-]{1,40})=)?([^/?&#;]+)")
_SECRET_PARAMETER = re.compile(
    r"token|secret|pass|pwd|key$|signature|credential|session|^(?:sig|code|otp|pin|auth|jwt|sid)$"
)
_SIGN_IN_PATH = re.compile(r"/[\w-]{0,20}(?:reset|verif|confirm|magic|activat|invit|token|otp)")


def shaped_secrets(text: str, folded: str) -> Iterator[Secret]:
    if _DIGIT.search(folded):
        yield from _cards(folded)
        yield from _ibans(folded)
        for match in _NATIONAL_ID.finditer(folded):
            if _ID_CHECKS[(match.lastindex or 0) - 1](match[0]):
                yield Secret(*match.span(), SecretKind.NATIONAL_ID)
    for match in _PRIVATE_KEY.finditer(text):
        yield Secret(*match.span(), SecretKind.KEY)
    for token in _LONG_TOKEN.finditer(text):
        start, value = token.start(), token[0].rstrip(".")
        if key := _VENDOR_KEY.search(value):
            yield Secret(start + key.start(), start + len(value), SecretKind.KEY)
        elif len(value) >= 32 and "." not in value and _is_random(value) and _is_mixed_case(value):
            yield Secret(start, start + len(value), SecretKind.KEY)
    for url in _URL.finditer(text):
        yield from _url_secrets(url[0].rstrip(".,;!?)]'"), url.start())


def _cards(folded: str) -> Iterator[Secret]:
    for run in _DIGIT_GROUPS.finditer(folded):
        if len(run[0]) < 13 or folded[run.start() - 1 : run.start()] == "+":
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


def _ibans(folded: str) -> Iterator[Secret]:
    for match in _IBAN.finditer(folded):
        # The words that follow look like more groups, so try each place where it could end.
        number = ""
        for group in _ALPHANUMERIC.finditer(folded, *match.span(1)):
            number += group[0]
            if len(number) >= 15 and iban.is_valid(number, check_country=False):
                yield Secret(match.start(), group.end(), SecretKind.BANK_ACCOUNT)
                break


def _url_secrets(url: str, offset: int) -> Iterator[Secret]:
    if login := _URL_PASSWORD.match(url):
        yield Secret(offset + login.start(1), offset + login.end(1), SecretKind.PASSWORD)
    sign_in = _SIGN_IN_PATH.search(url.lower(), 3)
    for part in _URL_PART.finditer(url, 4):
        name, value = (part[1] or "").lower(), part[2]
        after_sign_in = sign_in and part.start() > sign_in.end()
        if "\0" not in value and (
            _SECRET_PARAMETER.search(name)
            or (len(value) >= 16 and _is_random(value))
            or (after_sign_in and len(value) >= 6 and not value.replace("-", "a").isalpha())
            or (after_sign_in and len(value) >= 6 and _is_random(value))
        ):
            yield Secret(offset + part.start(2), offset + part.end(2), SecretKind.KEY)


def _is_random(value: str) -> bool:
    """Words, slugs and file names switch between letters, capitals and digits far less often."""
    runs = _CHARACTER_RUN.findall(value)
    switches = len(runs) - len(re.findall(r"[A-Za-z0-9]+", value))
    return switches >= 3 and sum(map(len, runs)) / len(runs) < 3.6


def _is_mixed_case(value: str) -> bool:
    """Commit hashes, UUIDs and tracking numbers have one case, and are no secret."""
    return value not in (value.lower(), value.upper())
