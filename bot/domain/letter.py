"""One message as the owner reads it under Read thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from triage.mail.message import Address


@dataclass(frozen=True, slots=True)
class Letter:
    sender: Address
    recipients: Sequence[Address]
    at: datetime
    text: str
    attachments: Sequence[str]
