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
