"""What is known of a thread that waits for the owner, from rules and then from a model."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from triage.deadlines import find_deadline, find_event
from triage.history import Relationship, claims_reply
from triage.lexicon import word_set
from triage.mail.message import Automation, Message
from triage.reading import Reading, Relevance
from triage.scoring import situations
from triage.scoring.asks import (
    Ask,
    Asked,
    Audience,
    asking_sentences,
    audience_of,
    greets_owner,
    open_ask,
)
from triage.scoring.senders import Standing, standing_of
from triage.scoring.setting import BULK, Setting, body_of, by_person
from triage.scoring.situations import Level, cues_of
from triage.scoring.warnings import warnings_of
from triage.verdict import Kind, Risk

EMERGENCY_LASTS = timedelta(days=3)
_SHORT_TEXT = 600
_MACHINE_KINDS = {Automation.NEWSLETTER: Kind.NEWSLETTER, Automation.PROMOTION: Kind.NEWSLETTER}
_LEVELS = {level.name.lower(): level for level in Level}
_MODEL_WARNINGS = {
    Risk.IMPERSONATION: "may not be who they claim",
    Risk.PAYMENT_CHANGE: "gives new payment details",
    Risk.PROMPT_INJECTION: "holds instructions aimed at an AI",
}


@dataclass(slots=True)
class Evidence:
    message: Message
    """The one that matters: that of the open ask, or else the newest."""
    standing: Standing
    audience: Audience
    greeted: bool
    warnings: dict[Risk, str]
    """Of the whole thread."""
    risks: set[Risk]
    """Of the unanswered messages alone."""
    kind: Kind = Kind.CONVERSATION
    ask: Ask | None = None
    asked: bool = False
    """The owner is asked, not just someone."""
    urgency: Level = Level.NONE
    urgency_why: str = ""
    deadline: datetime | None = None
    pitch: int = 0
    phishing: bool = False
    chased: bool = False
    conflict: bool = False
    grave_news: bool = False
    boundary: bool = False
    cryptic: bool = False
    relaxed: bool = False
    closing: bool = False
    bounced: bool = False
    relevance: Relevance | None = None
    model_reason: str = ""
    cues: frozenset[str] = field(default_factory=frozenset)

    @property
    def human(self) -> bool:
        return by_person(self.message)

    @property
    def personal(self) -> bool:
        return self.human and (self.greeted or self.audience in (Audience.SOLE, Audience.GROUP))

    @property
    def bulk(self) -> bool:
        return self.message.automation in BULK

    @property
    def cold(self) -> bool:
        return self.pitch >= situations.PITCH

    @property
    def hostile(self) -> bool:
        """Nothing that this sender says about their own importance counts."""
        injected = Risk.PROMPT_INJECTION in self.risks and not self.standing.known
        return injected or self.phishing or Risk.IMPERSONATION in self.risks


def gather(setting: Setting, reading: Reading | None) -> Evidence:
    newest = setting.unanswered[-1]
    ask = open_ask(setting)
    message = ask.message if ask and ask.whom in (Asked.OWNER, Asked.GROUP) else newest
    warnings, risks = thread_warnings(setting)
    for risk in reading.warnings if reading else ():
        warnings.setdefault(risk, _MODEL_WARNINGS[risk])
        risks.add(risk)
    standing = standing_of(message.sender.email, message.automation, setting)
    found = Evidence(
        message=message,
        standing=Standing(Relationship("")) if Risk.IMPERSONATION in risks else standing,
        audience=audience_of(message, setting),
        greeted=greets_owner(message, setting),
        warnings=warnings,
        risks=risks,
        ask=ask,
        cues=frozenset(cues_of(message)),
    )
    found.phishing = not (found.standing.known or found.bulk) and situations.is_phishing(message)
    if found.human:
        _understand_person(found, setting)
    else:
        _understand_machine(found, setting)
    if reading is not None:
        _take_reading(found, reading, newest)
    if found.cold or found.hostile:
        found.asked = found.chased = found.conflict = False
        found.deadline = None
        found.kind = Kind.OTHER if found.human else found.kind
    if found.urgency is Level.EMERGENCY and setting.now >= message.sent_at + EMERGENCY_LASTS:
        found.urgency = Level.HIGH
    return found


def thread_warnings(setting: Setting) -> tuple[dict[Risk, str], set[Risk]]:
    warnings: dict[Risk, str] = {}
    risks: set[Risk] = set()
    answered = len(setting.received) - len(setting.unanswered)
    for position, message in enumerate(setting.received):
        found = warnings_of(message, setting)
        warnings |= found
        if position >= answered:
            risks.update(found)
    return warnings, risks


def _understand_person(found: Evidence, setting: Setting) -> None:
    message, standing, ask, cues = found.message, found.standing, found.ask, found.cues
    theirs = [m for m in setting.unanswered if m.sender.email == message.sender.email]
    if not standing.known and not setting.sent:
        found.pitch = situations.pitch_weight(theirs) - standing.partner
    if ask is not None:
        # A VIP's word to all staff is meant for each of them; a question to a list is not.
        to_each = ask.whom is Asked.CROWD and standing.vip and not message.list_id
        found.asked = to_each or ask.whom in (Asked.OWNER, Asked.GROUP)
    found.boundary = "boundary" in cues and bool(setting.sent or standing.contact)
    found.asked = found.asked and not found.boundary
    _find_date(found, setting)
    found.relaxed = "relaxed" in cues
    settled = not found.asked and (ask is not None or len(setting.unanswered) > 1)
    if found.personal or found.asked or standing.close or standing.colleague:
        today = is_due_today(found.deadline, setting)
        for earlier in theirs if found.asked and not found.relaxed else [message]:
            urgency = situations.urgency_of(
                earlier, standing, asked=found.asked, personal=found.personal, due_today=today
            )
            found.urgency, found.urgency_why = max(urgency, (found.urgency, found.urgency_why))
        if settled and found.audience is Audience.COPIED:
            found.urgency = min(found.urgency, Level.HIGH)
    # Sellers borrow the words of an emergency, but hiding a real one costs far more.
    in_danger = not cues.isdisjoint(("peril", "crisis", "outage"))
    if in_danger and found.urgency >= Level.HIGH and found.pitch < 2 * situations.CLEAR_PITCH:
        if "pitch" not in cues or found.pitch < situations.CLEAR_PITCH:
            found.pitch = 0
    elif found.pitch >= situations.PITCH - 1:
        found.urgency, found.urgency_why = min(found.urgency, Level.MODERATE), ""
    if found.personal:
        found.conflict = not found.boundary and situations.is_conflict(message)
        found.grave_news = "grief" in cues and body_of(message).length < 200
    if found.asked:
        waited = theirs[-1].sent_at - theirs[0].sent_at >= timedelta(hours=20)
        chasing = "chase" in cues and (standing.known or "buyer" in cues)
        again = waited and (len(theirs) > 2 or bool(asking_sentences(theirs[-1])))
        chasing = chasing or (len(theirs) > 1 and "chase" in cues_of(theirs[-1]))
        found.chased = not found.relaxed and (chasing or again)
        found.cryptic = len(setting.messages) == 1 and situations.is_cryptic(message)
    elif body_of(message).length < 25:
        found.closing = not cues.isdisjoint(("thanks", "withdrawn", "no_reply"))
    if standing.family or (found.personal and "kin" in cues and found.urgency >= Level.HIGH):
        found.kind = Kind.FAMILY


def _understand_machine(found: Evidence, setting: Setting) -> None:
    message, standing = found.message, found.standing
    assert message.automation is not None
    found.kind = _MACHINE_KINDS.get(message.automation, Kind.NOTIFICATION)
    found.bounced = message.automation is Automation.BOUNCE
    found.urgency, found.urgency_why = situations.alert_of(message, standing)
    if found.urgency >= Level.HIGH:
        found.kind = Kind.NOTIFICATION
    if found.kind is Kind.NOTIFICATION and message.automation is not Automation.SOCIAL:
        is_notice = message.automation is Automation.NOTIFICATION and "code" not in found.cues
        if is_notice or found.urgency:
            _find_date(found, setting)
    elif standing.family or ("booked" in found.cues):
        _find_date(found, setting)
    if standing.family:
        found.kind = Kind.FAMILY


def _find_date(found: Evidence, setting: Setting) -> None:
    """The newest date stands: a later mail moves an earlier deadline or appointment."""
    zone = setting.profile.zone
    for message in reversed(setting.unanswered[-3:]):
        cues = cues_of(message)
        event = message.invitation
        # A time in a question is only a proposal, and one in a long text is rarely the point.
        states = (found.personal or not found.human) and not found.asked
        states = states and len(message.text) <= _SHORT_TEXT and found.urgency < Level.HIGH
        if event is None and (states or "appointment" in cues):
            event = find_event(message.subject, message.text, message.sent_at, zone)
        if event is not None:
            found.kind = Kind.APPOINTMENT
            found.deadline = None if event.cancelled else event.start
            return
        if "appointment" in cues and "cancelled" in cues:
            found.kind = Kind.APPOINTMENT
            return
        if "withdrawn" in cues and not found.asked:
            return
        found.deadline = find_deadline(_dated_text(message, found), message.sent_at, zone)
        if found.deadline or not found.asked:
            return


def _dated_text(message: Message, found: Evidence) -> str:
    """Reading dates is slow, so of a long or impersonal text only the likely sentences go."""
    subject = "" if claims_reply(message.subject) else message.subject
    concerns_owner = found.asked or found.personal or found.standing.close or not found.human
    if concerns_owner and len(message.text) <= _SHORT_TEXT:
        return f"{message.text}\n\n{subject}"
    limits = word_set("limit")
    likely = [
        sentence.text
        for sentence in body_of(message).sentences
        if not limits.isdisjoint(sentence.words)
        or (found.asked and (sentence.is_question or "ask" in sentence.cues))
    ]
    return "\n\n".join([*likely, subject])


def is_due_today(deadline: datetime | None, setting: Setting) -> bool:
    zone = setting.profile.zone
    return (
        deadline is not None
        and deadline.astimezone(zone).date() == setting.now.astimezone(zone).date()
    )


def _take_reading(found: Evidence, reading: Reading, newest: Message) -> None:
    """The model overrules the word lists, but not where being wrong would hide or endanger."""
    standing = found.standing
    if found.hostile or Risk.PROMPT_INJECTION in found.risks:
        return
    found.model_reason = reading.reason
    found.relevance = reading.relevance
    if found.bulk and not standing.close and found.urgency < Level.HIGH:
        return
    urgency = _LEVELS[reading.urgency]
    if urgency >= found.urgency:
        found.urgency, found.relaxed = urgency, found.relaxed and urgency < Level.HIGH
    elif found.message is newest and not standing.close:
        found.urgency = max(urgency, Level(found.urgency - 1))
    found.deadline = found.deadline or reading.deadline
    if not standing.family and (reading.kind is not Kind.CONVERSATION or found.human):
        found.kind = Kind.APPOINTMENT if newest.invitation else reading.kind
    if not found.human:
        return
    if found.message is newest and not (found.asked and (standing.close or found.chased)):
        found.asked = reading.asks_owner
    found.asked = found.asked or reading.asks_owner
    found.closing = found.closing and not found.asked
    if reading.situation == "cold_pitch" and not standing.known and found.urgency < Level.HIGH:
        found.pitch = max(found.pitch, situations.PITCH)
    elif reading.situation != "cold_pitch" and found.pitch < situations.CLEAR_PITCH:
        found.pitch = 0
    found.conflict = reading.situation == "conflict"
    found.cryptic = reading.situation == "unclear"
    found.boundary = found.boundary or reading.situation == "boundary"
