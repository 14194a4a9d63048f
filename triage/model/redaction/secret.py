import re
from enum import StrEnum
from typing import NamedTuple


class SecretKind(StrEnum):
    CARD = "card number"
    NATIONAL_ID = "national id"
    BANK_ACCOUNT = "bank account"
    HEALTH_ID = "health id"
    PASSWORD = "password"
    KEY = "key"
    CODE = "code"


class Secret(NamedTuple):
    start: int
    end: int
    kind: SecretKind


MASK = re.compile(rf"\[masked (?:{'|'.join(SecretKind)})\]", re.IGNORECASE)


def blanked(text: str) -> str:
    """With a NUL for each character of a mask, so that its words are not read as the text's."""
    return MASK.sub(lambda mask: "\0" * len(mask[0]), text)
