"""How pressing a message is: a person's emergency, or a machine's alert."""

from collections import Counter

from triage.mail.message import Authentication, Automation, Message
from triage.scoring.body_parts import BULK, body_parts_of
from triage.scoring.cues import Sentence, read
from triage.scoring.lexicon import word_set
from triage.scoring.senders import Standing
from triage.scoring.situations import Level, cues_of
from triage.text.names import name_words

# The gravest first: its weight, and the reason to show.
_DANGERS = {
    "peril": (3, "someone or something is in danger"),
    "crisis": (3, "reports an outage"),
    "outage": (2, "something has stopped"),
    "stakes": (2, "serious consequences loom"),
    "harm": (2, "someone or something may be in danger"),
    "trouble": (1, "something has gone wrong"),
}
# These cues are common in ordinary mail. They count only with a call for help, or several at once.
_EVERYDAY, _MANY_HARMS = ("harm", "trouble"), 3
_OVER = frozenset(("past", "resolved", "joking"))
_LIVE = frozenset(("present", "reach"))
_EMERGENCY = 5
_SHORT_TEXT, _LONG_TEXT = 500, 1_200


def urgency_of(
    message: Message, standing: Standing, *, asked: bool, personal: bool, due_today: bool
) -> tuple[Level, str]:
    """How pressing a person's message is, and why."""
    cues = _live_cues(message, asked)
    if "relaxed" in cues and cues.keys().isdisjoint(("peril", "crisis", "urgent")):
        return Level(asked), ""
    urgent, summoned = "urgent" in cues, "reach" in cues
    now = "present" in cues or due_today
    length = len(message.text)
    dangers = [cue for cue in _DANGERS if cue in cues]
    many_harms = personal and length < _SHORT_TEXT and cues["harm"] + standing.family >= _MANY_HARMS
    if not (summoned or urgent or many_harms):
        dangers = [danger for danger in dangers if danger not in _EVERYDAY]
    if dangers:
        gravity, why = _DANGERS[dangers[0]]
        calming = ("resolved" in cues or "joking" in cues) and not (urgent or summoned)
        unharmed = "unharmed" in cues and not (urgent or summoned)
        weighed = (
            (gravity, True),
            (+1, sum([cues[danger] for danger in dangers]) > 1),
            (+1, urgent),
            (+1, summoned),
            (+1, now),
            (+1, asked),
            (+1, standing.known),
            (+1, standing.close and gravity == 3),
            (+1, dangers[0] in ("peril", "harm") and (summoned or "kin" in cues)),
            # A stranger has little reason to write of fire or injury unless it concerns the owner.
            (+1, dangers[0] == "peril" and personal and not standing.known),
            # Long texts hold every word sooner or later, and nobody writes one in an emergency.
            (-2, length > _LONG_TEXT),
            (-2, length > 2 * _LONG_TEXT and not standing.known),
            (-2, not (personal or asked or standing.close or urgent)),
            (-2, calming),
            (-1, unharmed and not calming),
            (-2, unharmed and "lately" in cues and not (asked or now)),
        )
        weight = sum([points for points, holds in weighed if holds])
        told_first_hand = asked or dangers[0] in cues_of(message)
        if weight >= _EMERGENCY and told_first_hand:
            return Level.EMERGENCY, why
        if weight + (gravity == 3) >= _EMERGENCY - 1 and gravity > 1:
            return Level.HIGH, why
    if urgent and asked:
        pressed = summoned or now or bool(dangers) or (personal and standing.contact)
        if standing.close or (standing.known and pressed and length < _SHORT_TEXT):
            return Level.EMERGENCY, "says it is urgent"
        return Level.HIGH, "says it is urgent"
    if asked and summoned and now and length < _LONG_TEXT:
        return Level.HIGH, "wants you now"
    if asked and "pressing" in cues:
        return Level.HIGH, "says it is pressing"
    return Level(asked or urgent), ""


def _live_cues(message: Message, asked: bool) -> Counter[str]:
    """The message's cues, without dangers told in the past tense, and with forwarded ones."""
    parts, cues = body_parts_of(message), cues_of(message)
    sentences = parts.own.sentences
    if parts.forwarded.sentences:
        sentences = sentences + parts.forwarded.sentences
        # A forwarded "urgent" or "call me" was meant for someone else, so it is left out.
        kept = (*_DANGERS, "resolved", *(["present"] * asked))
        cues = cues + Counter({cue: parts.forwarded.cues[cue] for cue in kept})
    over = [cue for sentence in sentences if sentence.cues for cue in _cues_in_the_past(sentence)]
    return cues - Counter(over) if over else cues


def _cues_in_the_past(sentence: Sentence) -> list[str]:
    cues = sentence.cues
    if not _LIVE.isdisjoint(cues):
        return []
    gone = [] if _OVER.isdisjoint(cues) else [*_DANGERS]
    if (gone or "thanks" in cues) and "ask" not in cues and not sentence.is_question:
        gone.append("urgent")
    return [cue for cue in cues if cue in gone]


def alert_of(message: Message, standing: Standing) -> tuple[Level, str]:
    """How pressing a machine's notice is. Anyone can send alarming words, so it must be signed."""
    body, subject = body_parts_of(message).whole.cues, read(message.subject).cues
    cues = body + subject
    if not _may_alert(message, body, subject):
        return Level.NONE, ""
    signed = message.authentication is Authentication.PASS or standing.known
    trusted = signed and (message.automation not in BULK or _is_all_alert(body, subject))
    if "alarm" in cues or not subject.keys().isdisjoint(("status", "crisis", "peril")):
        level = Level.EMERGENCY if message.automation not in BULK else Level.HIGH
        return (level if trusted else Level.MODERATE), "an alarm went off"
    if "routine" in cues and "alert" not in cues and "breach" not in cues:
        return Level("failure" in cues), ""
    failed = "failure" in cues and "account" in cues
    if failed or not cues.keys().isdisjoint(("alert", "breach", "genuine")):
        return (Level.HIGH if trusted else Level.MODERATE), "an alert that needs action"
    return Level(not cues.keys().isdisjoint(("pressing", "urgent", "failure", *_DANGERS))), ""


def _may_alert(message: Message, body: Counter[str], subject: Counter[str]) -> bool:
    cues = body + subject
    selling = cues["pitch"] or cues["selling"] > 2 or message.automation is Automation.PROMOTION
    insists = "alert" in subject and ("alert" in body or "failure" in body)
    if "resolved" in subject or (selling and not insists):
        return False
    if message.automation in BULK:
        # Some services put bulk headers on everything, but their notices are brief and no news.
        mailbox = name_words(message.sender.email.partition("@")[0])
        news = ("editorial" in cues and not insists) or not word_set("publisher").isdisjoint(
            mailbox
        )
        troubled = not cues.keys().isdisjoint(("alert", "breach", "failure", "alarm", "genuine"))
        brief = len(message.text) < _LONG_TEXT
        return (troubled and brief and not news) or _is_all_alert(body, subject)
    if message.automation is Automation.CODE or "code" in cues:
        named = "alert" in subject or "failure" in subject
        return "breach" in cues or (named and message.automation is not Automation.CODE)
    return message.automation is Automation.NOTIFICATION


def _is_all_alert(body: Counter[str], subject: Counter[str]) -> bool:
    alarming = ("alert", "breach", "alarm")
    told = not subject.keys().isdisjoint(alarming) and not body.keys().isdisjoint(alarming)
    return (told and "account" in body) or ("genuine" in body and "breach" in body + subject)
