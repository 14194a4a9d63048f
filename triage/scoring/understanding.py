"""Gather the evidence on a thread: from rules first, then from a model."""

from datetime import timedelta

from triage.history import Relationship
from triage.mail.message import Automation, Message
from triage.reading import Reading
from triage.scoring import situations
from triage.scoring.asks import (
    Asked,
    Audience,
    asking_sentences,
    audience_of,
    greets_owner,
    open_ask,
)
from triage.scoring.evidence import Evidence
from triage.scoring.second_opinion import take_reading
from triage.scoring.senders import Standing, standing_of
from triage.scoring.setting import Setting
from triage.scoring.situations import Level, cues_of
from triage.scoring.timing import find_date, is_due_today
from triage.scoring.urgency import alert_of, urgency_of
from triage.scoring.voices import body_of
from triage.scoring.warnings import warnings_of
from triage.verdict import Kind, Risk

EMERGENCY_LASTS = timedelta(days=3)
_DANGERS = ("peril", "crisis", "outage")
_WANTS_NOTHING = ("no_reply", "promise", "boundary")
_MACHINE_KINDS = {Automation.NEWSLETTER: Kind.NEWSLETTER, Automation.PROMOTION: Kind.NEWSLETTER}
_MODEL_WARNINGS = {
    Risk.IMPERSONATION: "may not be who they claim",
    Risk.PAYMENT_CHANGE: "gives new payment details",
    Risk.PROMPT_INJECTION: "holds instructions aimed at an AI",
}


def gather(setting: Setting, reading: Reading | None) -> Evidence:
    newest = setting.unanswered[-1]
    ask = open_ask(setting)
    message = ask.message if ask and ask.whom in (Asked.OWNER, Asked.GROUP) else newest
    warnings, risks = thread_warnings(setting)
    # An impostor who joins a thread must not be able to bury a real VIP's ask in it.
    vouched = not risks or Risk.IMPERSONATION not in warnings_of(message, setting)
    suspected = not risks and reading is not None and bool(reading.warnings)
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
        suspected=suspected,
        ask=ask,
        seems_close=vouched and standing.close,
        cues=frozenset(cues_of(message)),
    )
    found.phishing = not (found.standing.known or found.bulk) and situations.is_phishing(message)
    if found.human:
        _understand_person(found, setting)
    else:
        _understand_machine(found, setting)
    if reading is not None:
        take_reading(found, reading, newest)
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
    find_date(found, setting)
    if standing.vip and found.audience is Audience.SOLE and found.kind is Kind.CONVERSATION:
        # A VIP who names a deadline wants something by then, however it is put.
        found.asked |= found.deadline is not None and cues.isdisjoint(_WANTS_NOTHING)
    found.relaxed = "relaxed" in cues and "urgent" not in cues
    settled = not found.asked and (ask is not None or len(setting.unanswered) > 1)
    if found.personal or found.asked or standing.known or found.audience is Audience.COPIED:
        today = is_due_today(found.deadline, setting)
        for earlier in theirs if found.asked and not found.relaxed else [message]:
            urgency = urgency_of(
                earlier, standing, asked=found.asked, personal=found.personal, due_today=today
            )
            found.urgency, found.urgency_why = max(urgency, (found.urgency, found.urgency_why))
        if settled and found.audience is Audience.COPIED:
            found.urgency = min(found.urgency, Level.HIGH)
    # Sellers borrow the words of an emergency, but hiding a real one costs far more.
    in_danger = found.urgency >= Level.HIGH and not cues.isdisjoint(_DANGERS)
    in_danger = in_danger or (found.urgency is Level.EMERGENCY and "harm" in cues)
    if in_danger and not ("pitch" in cues and found.pitch >= situations.CLEAR_PITCH):
        found.pitch = 0
    if found.cold:
        found.urgency, found.urgency_why = min(found.urgency, Level.MODERATE), ""
    if found.personal:
        found.conflict = not found.boundary and situations.is_conflict(message)
        found.grave_news = "grief" in cues and body_of(message).length < 200
    if found.asked:
        found.chased = not found.relaxed and _is_chasing(theirs, standing)
        found.cryptic = len(setting.messages) == 1 and situations.is_cryptic(message)
    else:
        found.closing = situations.is_closing(message)
    if standing.family or (found.personal and "kin" in cues and found.urgency >= Level.HIGH):
        found.kind = Kind.FAMILY


def _is_chasing(theirs: list[Message], standing: Standing) -> bool:
    cues = cues_of(theirs[-1])
    if "chase" in cues and (len(theirs) > 1 or standing.known or "buyer" in cues):
        return True
    waited = theirs[-1].sent_at - theirs[0].sent_at >= timedelta(hours=20)
    body = body_of(theirs[-1])
    adds_nothing = body.length < 15 and "thanks" not in cues and not body.words_among("limit")
    return waited and (len(theirs) > 2 or adds_nothing or bool(asking_sentences(theirs[-1])))


def _understand_machine(found: Evidence, setting: Setting) -> None:
    message, standing = found.message, found.standing
    assert message.automation is not None
    found.kind = _MACHINE_KINDS.get(message.automation, Kind.NOTIFICATION)
    found.bounced = message.automation is Automation.BOUNCE
    found.urgency, found.urgency_why = alert_of(message, standing)
    if found.urgency >= Level.HIGH:
        found.kind = Kind.NOTIFICATION
    if found.kind is Kind.NOTIFICATION and message.automation is not Automation.SOCIAL:
        is_notice = message.automation is Automation.NOTIFICATION and "code" not in found.cues
        if is_notice or found.urgency:
            find_date(found, setting)
    elif standing.family or "booked" in found.cues:
        find_date(found, setting)
    if standing.family:
        found.kind = Kind.FAMILY
