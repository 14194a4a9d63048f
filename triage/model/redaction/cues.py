"""Secrets that only the words around them give away: which word calls which reader."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from triage.model.redaction import cards, codes, locks, logins, passwords, word_codes
from triage.model.redaction.context import WORDS, Cue
from triage.model.redaction.identifiers import identifier
from triage.model.redaction.secret import Secret, SecretKind

_Reader = Callable[[Cue], Iterator[Secret]]

_ANY_CODE: list[_Reader] = [codes.code_near, word_codes.joined_words, word_codes.line_of_words]
_READERS: dict[str, Sequence[_Reader]] = {
    "password": [passwords.password, logins.second_field],
    "short_password": [logins.second_field],
    "login": [logins.announced_pair, logins.pair_near, logins.account_pair, passwords.login],
    "log_in": [logins.pair_near, logins.account_pair],
    "link": [logins.pair_after_link],
    "access": [logins.pair_beside],
    "account_name": [logins.pair_beside],
    "key": [passwords.key],
    "recovery_phrase": [passwords.recovery_phrase],
    "code": [*_ANY_CODE, word_codes.spaced_words],
    "code_hint": _ANY_CODE,
    "bare_code": [codes.code_beside, word_codes.joined_words],
    "purpose": [codes.code_to_enter],
    "card_code": [cards.labelled_security_code],
    "combination": [locks.combination],
    "lock": [locks.lock_setting, locks.dial_setting, codes.code_to_enter],
    "locked_thing": [locks.dial_setting],
    "card_number": [partial(identifier, SecretKind.CARD)],
    "bank_account": [partial(identifier, SecretKind.BANK_ACCOUNT)],
    "national_id": [partial(identifier, SecretKind.NATIONAL_ID)],
    "health_id": [partial(identifier, SecretKind.HEALTH_ID)],
    "harmless": [],
}
"""By the name of a word list."""
_CUE = WORDS.finder(*_READERS)


def cued_secrets(text: str, folded: str) -> Iterator[Secret]:
    for cue in _CUE.finditer(folded):
        for reader in _readers_of(cue[0]):
            yield from reader(Cue(text, folded, *cue.span()))


@lru_cache(maxsize=1024)
def _readers_of(cue: str) -> list[_Reader]:
    names = [name for name in _READERS if WORDS.finder(name).fullmatch(cue)]
    return [reader for name in names for reader in _READERS[name]]
