"""Splits a body into the sender's own words, their signature, and what they forward."""

from dataclasses import dataclass
from functools import lru_cache

from triage.audience import is_to_a_few
from triage.mail.message import Automation, Message
from triage.mail.quotes import FORWARD_MARKER
from triage.scoring.cues import READ_CHARACTERS, Text, read
from triage.text.names import name_words

BULK = (Automation.NEWSLETTER, Automation.PROMOTION, Automation.SOCIAL)
# How much is read of bulk mail, and of mail to many people.
_BULK_CHARACTERS, _CROWD_CHARACTERS = 500, 1_000
_SIGNATURE_LINES, _TITLE_WORDS = 8, 6
_POSTSCRIPTS = ("ps", "p.s", "pd", "p.d", "nb", "btw")


@dataclass(frozen=True, slots=True)
class BodyParts:
    own_text: str
    own: Text
    signature: str
    forwarded: Text
    whole: Text
    """With the signature too. Fraud is looked for here."""


def body_parts_of(message: Message) -> BodyParts:
    if message.automation in BULK:
        return _body_parts(message.text, "", _BULK_CHARACTERS)
    limit = READ_CHARACTERS if is_to_a_few(message) else _CROWD_CHARACTERS
    return _body_parts(message.text, "" if message.automation else message.sender.name, limit)


def body_of(message: Message) -> Text:
    """The sender's own words."""
    return body_parts_of(message).own


@lru_cache(maxsize=256)
def _body_parts(text: str, author: str, limit: int) -> BodyParts:
    note, _, below = text.partition(FORWARD_MARKER)
    said, signature = _split_signature(note, author)
    own, forwarded = read(said, limit), read(below, max(_BULK_CHARACTERS, limit - len(note)))
    whole = own + read(signature, limit) if signature else own
    whole = whole + forwarded if below else whole
    return BodyParts(said, own, signature, forwarded, whole)


def _split_signature(text: str, author: str) -> tuple[str, str]:
    """What stands under the author's full name and a title or firm is their signature."""
    names = name_words(author)
    lines = text.rstrip().rsplit("\n", _SIGNATURE_LINES) if len(names) > 1 else []
    for at, line in enumerate(lines[1:-2], 1):
        title = lines[at + 1].strip()
        if (
            len(line) <= len(author) + 10
            and 0 < len(title.split()) <= _TITLE_WORDS
            and title[-1] not in ".?!"
            and name_words(line) == names
            and not any(one.lstrip().lower().startswith(_POSTSCRIPTS) for one in lines[at:])
        ):
            return "\n".join(lines[: at + 1]), "\n".join(lines[at + 1 :])
    return text, ""
