"""What several cues mean together. One alarming or flattering word decides nothing."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

from triage.history import claims_reply
from triage.mail.message import Authentication, Automation, Message
from triage.scoring.cues import Text, read
from triage.scoring.senders import Standing
from triage.scoring.setting import body_of

CLEAR_PITCH = 5
PITCH = 2
# The gravest first: its weight, and the reason to show.
_DANGERS = {
    "peril": (3, "someone or something is in danger"),
    "crisis": (3, "reports an outage"),
    "outage": (2, "something has stopped"),
    "stakes": (2, "serious consequences loom"),
    "harm": (2, "someone or something may be in danger"),
    "trouble": (1, "something has gone wrong"),
}
_EMERGENCY = 5
_SHORT_TEXT, _LONG_TEXT = 500, 1_200


class Level(IntEnum):
    NONE = 0
    MODERATE = 1
    HIGH = 2
    EMERGENCY = 3


def cues_of(message: Message) -> Counter[str]:
    """A reply's subject is old news, so only a new subject counts."""
    cues = body_of(message).cues
    subject = read(message.subject).cues
    if not subject or (claims_reply(message.subject) and not is_false_reply(message)):
        return cues
    return cues + subject


def is_false_reply(message: Message) -> bool:
    follows = message.in_reply_to or message.references or message.quotes_earlier_mail
    return claims_reply(message.subject) and not follows


def urgency_of(
    message: Message, standing: Standing, *, asked: bool, personal: bool, due_today: bool
) -> tuple[Level, str]:
    """How pressing a person's message is, and why."""
    cues = cues_of(message)
    if "relaxed" in cues and cues.keys().isdisjoint(("peril", "crisis", "urgent")):
        return Level(asked), ""
    urgent, summoned = "urgent" in cues, "reach" in cues
    now = "present" in cues or due_today
    dangers = _present_dangers(cues, body_of(message))
    if not (summoned or urgent):
        # These words are everyday ones until someone is called for.
        dangers = [danger for danger in dangers if danger not in ("harm", "trouble")]
    if dangers:
        gravity, why = _DANGERS[dangers[0]]
        weight = gravity + (sum(cues[danger] for danger in dangers) > 1)
        weight += urgent + summoned + now + asked + standing.known
        weight += standing.close and gravity == 3
        weight += dangers[0] in ("peril", "harm") and (summoned or "kin" in cues)
        # A stranger has little reason to write of fire or injury unless it concerns the owner.
        weight += dangers[0] == "peril" and personal and not standing.known
        # Long texts hold every word sooner or later, and nobody writes one in an emergency.
        weight -= 2 * (len(message.text) > _LONG_TEXT) + 2 * ("resolved" in cues and not urgent)
        weight -= 2 * (not (personal or asked or standing.close or urgent))
        if weight >= _EMERGENCY:
            return Level.EMERGENCY, why
        if weight + (gravity == 3) >= _EMERGENCY - 1 and gravity > 1:
            return Level.HIGH, why
    called = asked and summoned and now
    if urgent and asked:
        pressed = summoned or now or bool(dangers) or (personal and standing.contact)
        if standing.close or (standing.known and pressed and len(message.text) < _SHORT_TEXT):
            return Level.EMERGENCY, "says it is urgent"
        return Level.HIGH, "says it is urgent"
    if called and len(message.text) < _LONG_TEXT:
        return Level.HIGH, "wants you now"
    if asked and "pressing" in cues:
        return Level.HIGH, "says it is pressing"
    return Level(asked or urgent), ""


def _present_dangers(cues: Counter[str], body: Text) -> list[str]:
    """The gravest first, less those that their own sentence puts in the past."""
    dangers = [cue for cue in _DANGERS if cue in cues]
    if dangers and ("past" in cues or "resolved" in cues):
        over = Counter(
            cue
            for sentence in body.sentences
            if "present" not in sentence.cues
            and ("past" in sentence.cues or "resolved" in sentence.cues)
            for cue in sentence.cues
        )
        return [cue for cue in dangers if cues[cue] > over[cue]]
    return dangers


def alert_of(message: Message, standing: Standing) -> tuple[Level, str]:
    """How pressing a machine's notice is. Anyone can send alarming words, so it must be signed."""
    body, subject = body_of(message).cues, read(message.subject).cues
    if message.automation is Automation.NOTIFICATION:
        cues = body + subject
    elif message.automation in (Automation.NEWSLETTER, Automation.PROMOTION):
        # Some services put bulk headers on everything; theirs is an alert from top to bottom.
        if "alert" not in subject or "alert" not in body or "account" not in body:
            return Level.NONE, ""
        cues = body + subject
    else:
        return Level.NONE, ""
    if "code" in cues and "alert" not in subject and "failure" not in subject:
        return Level.NONE, ""
    if "resolved" in subject or cues["pitch"] or cues["selling"] > 2:
        return Level.NONE, ""
    signed = message.authentication is Authentication.PASS or standing.known
    if "alarm" in cues or not subject.keys().isdisjoint(("status", "crisis", "peril")):
        return (Level.EMERGENCY if signed else Level.MODERATE), "an alarm went off"
    if "routine" in cues and "alert" not in cues:
        return Level.NONE, ""
    if "alert" in cues or ("failure" in cues and "account" in cues) or "genuine" in cues:
        return (Level.HIGH if signed else Level.MODERATE), "an alert that needs action"
    return Level("pressing" in cues or "urgent" in cues or "failure" in cues), ""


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
    body = body_of(message)
    hurt, friction = body.cues.get("hurt", 0), body.cues.get("friction", 0)
    if hurt:
        return body.length < 350
    return friction >= 2 + body.length // 120 and bool(body.words_among("you"))


def is_cryptic(message: Message) -> bool:
    """A short ask that points at something which the mail does not hold."""
    if message.quotes_earlier_mail or message.attachments or message.references:
        return False
    body, subject = body_of(message), read(message.subject)
    vague = body.cues.get("vague", 0) + subject.cues.get("vague", 0)
    if body.length <= 14 and subject.length <= 2:
        return vague > 0 or body.length == subject.length == 0
    return body.length <= 35 and vague > 1
