"""Which organisation a domain belongs to, and whether it imitates another."""

from contextlib import suppress
from functools import cache, lru_cache

from jellyfish import damerau_levenshtein_distance
from publicsuffixlist import PublicSuffixList

from triage.text.lookalikes import words_as_seen
from triage.text.word_lists import WordLists

_WORDS = WordLists("triage.text")
_PUBLIC_MAIL = _WORDS.phrases("public_mail")
# ASCII that a hurried reader mistakes for other ASCII. Hyphens are dropped.
_ASCII_LOOKALIKES = str.maketrans("01i35", "olles", "-")
# Shorter names are often one letter apart by chance.
_MIN_MISSPELT_LENGTH = 6


@cache
def _public_suffixes() -> PublicSuffixList:
    """The list that the library bundles, with its private section. Read on first use."""
    return PublicSuffixList()


@cache
def _tenant_hosts() -> PublicSuffixList:
    return PublicSuffixList(_WORDS.phrases("tenant_hosts"), accept_unknown=False)


@lru_cache(maxsize=8192)
def organisation(address: str) -> str:
    """The part of a domain that one party controls: `example.co.uk` in `ann@mail.example.co.uk`.

    In a profile's pattern, `*` counts as a label, so it stays only where anyone could fill it.
    """
    host = address.rpartition("@")[2]
    return _tenant_hosts().privatesuffix(host) or _public_suffixes().privatesuffix(host) or host


def is_public(domain: str) -> bool:
    """Free mail: anyone can have an address here, so sharing it means nothing."""
    name = organisation(domain).partition(".")[0]
    return name in _PUBLIC_MAIL and not _tenant_hosts().is_private(domain)


@lru_cache(maxsize=8192)
def _skeleton(domain: str) -> str:
    """Its first label, spelled so that names which look alike are equal."""
    label = domain.partition(".")[0]
    if label.startswith("xn--"):
        with suppress(UnicodeError):
            label = label.encode("ascii").decode("idna")
    if not label.isascii():
        label = "".join(words_as_seen(label))
    return label.replace("rn", "m").replace("vv", "w").translate(_ASCII_LOOKALIKES)


def domain_keys(domain: str) -> tuple[str, str]:
    """Its start and its end. One typo leaves one of them intact, so they can index near misses."""
    skeleton = _skeleton(domain)
    return skeleton[:3], skeleton[-2:]


def misspells(domain: str, real: str) -> bool:
    """Look-alike letters, or one letter added, lost, changed or swapped."""
    if domain.partition(".")[0] == real.partition(".")[0] or is_public(domain):
        return False
    short, long = sorted((_skeleton(domain), _skeleton(real)), key=len)
    if short == long:
        return True
    if len(long) < _MIN_MISSPELT_LENGTH or len(long) - len(short) > 1:
        return False
    return damerau_levenshtein_distance(short, long) == 1


def borrows(host: str, real: str) -> bool:
    """`acme.co`, `acme-billing.com` and `acme.com.evil.net` all borrow from `acme.com`."""
    brand, label = real.partition(".")[0], organisation(host).partition(".")[0]
    return len(brand) >= 5 and (f"-{brand}-" in f"-{label}-" or f"{real}." in host)
