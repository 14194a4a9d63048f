"""What several cues mean together. One alarming or flattering word decides nothing."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

from triage.history import claims_reply
from triage.mail.message import Message
from triage.scoring.body_parts import body_of, body_parts_of
from triage.scoring.cues import read

# A `pitch_weight` from PITCH up is a cold pitch. From CLEAR_PITCH up, no model can overrule it.
PITCH, CLEAR_PITCH = 2, 5
_BRIEF_REMARK_WORDS = 6


class Level(IntEnum):
    """How urgent a message is."""

    NONE = 0
    MODERATE = 1
    HIGH = 2
    EMERGENCY = 3


def cues_of(message: Message) -> Counter[str]:
    """The cues of the body and the subject. A reply only repeats its subject, which is left out."""
    cues = body_of(message).cues
    subject = read(message.subject).cues
    if not subject or (claims_reply(message.subject) and not is_false_reply(message)):
        return cues
    return cues + subject


def is_false_reply(message: Message) -> bool:
    """Sellers put "Re:" on mail that answers nothing."""
    follows = message.in_reply_to or message.references or message.quotes_earlier_mail
    return claims_reply(message.subject) and not follows


def pitch_weight(messages: Sequence[Message]) -> int:
    """How much a stranger's mail reads like selling; a sequence of mails is judged whole."""
    weight = int(is_false_reply(messages[0]))
    for message in messages:
        cues = cues_of(message)
        weight += 2 * cues.get("pitch", 0) + cues.get("selling", 0) - 2 * cues.get("buyer", 0)
        body = body_of(message)
        # Buyers and reporters ask for a call too, so the approach never decides alone.
        weight += "approach" in cues
        weight += min(3, len(body.words_among("sales")) * 50 // max(100, body.length))
    return weight + (weight > 0 and "chase" in cues_of(messages[0]))


def is_phishing(message: Message) -> bool:
    cues = cues_of(message)
    lures = cues.get("lure", 0) - cues.get("genuine", 0)
    return lures >= 2 or (message.automation is None and cues.get("sensitive", 0) >= 3)


def is_conflict(message: Message) -> bool:
    body, cues = body_of(message), cues_of(message)
    if "hurt" in body.cues:
        return body.length < 350
    # Displeasure at being left without an answer is aimed at the owner, as is a run of it.
    ignored = "chase" in cues and "friction" in cues
    friction = body.cues["friction"] + ignored
    aimed = ignored or friction > 2 or bool(body.words_among("you"))
    return aimed and friction >= 2 + body.length // 120


def is_closing(message: Message) -> bool:
    """Thanks or a withdrawal, with hardly anything beside it."""
    body = body_of(message)
    if body.length >= 25 or message.attachments or body_parts_of(message).forwarded.sentences:
        return False
    if "withdrawn" in body.cues or "no_reply" in cues_of(message):
        return True
    beside = [len(one.words) - 2 for one in body.sentences if "thanks" not in one.cues]
    return "thanks" in cues_of(message) and max(beside, default=0) <= _BRIEF_REMARK_WORDS


def is_cryptic(message: Message) -> bool:
    """A short ask that points at something which the mail does not hold."""
    if message.quotes_earlier_mail or message.attachments or message.references:
        return False
    body, subject = body_of(message), read(message.subject)
    vague = body.cues.get("vague", 0) + subject.cues.get("vague", 0)
    if body.length <= 14 and subject.length <= 2:
        return vague > 0 or body.length == subject.length == 0
    return body.length <= 35 and vague > 1
