"""Gather the evidence on a thread: from rules first, then from a model."""

from collections.abc import Iterator
from datetime import timedelta

from triage.history import Relationship
from triage.mail.message import Automation, Message, Obstacle
from triage.reading import Reading
from triage.scoring import situations
from triage.scoring.asks import (
    Ask,
    Asked,
    Audience,
    asking_sentences,
    audience_of,
    greets_owner,
)
from triage.scoring.body_parts import BULK, body_of
from triage.scoring.context import Context, by_person
from triage.scoring.evidence import Evidence
from triage.scoring.model_reading import apply_reading
from triage.scoring.open_asks import adds_no_topic, open_asks
from triage.scoring.rubric import WEEK
from triage.scoring.senders import Standing, standing_of
from triage.scoring.situations import Level, cues_of
from triage.scoring.timing import find_date, is_due_today
from triage.scoring.urgency import alert_of, urgency_of
from triage.scoring.warnings import warnings_of
from triage.verdict import Kind, Risk

EMERGENCY_LASTS = timedelta(days=3)
_DANGERS = ("peril", "crisis", "outage")
_CALLED_OFF = ("resolved", "withdrawn", "handled", "joking")
_WANTS_NOTHING = ("no_reply", "promise", "boundary")
_MACHINE_KINDS = {Automation.NEWSLETTER: Kind.NEWSLETTER, Automation.PROMOTION: Kind.NEWSLETTER}
_MODEL_WARNINGS = {
    Risk.IMPERSONATION: "may not be who they claim",
    Risk.PAYMENT_CHANGE: "gives new payment details",
    Risk.PROMPT_INJECTION: "holds instructions aimed at an AI",
}


def gather_evidence(context: Context, reading: Reading | None) -> list[Evidence]:
    """One for each message that waits for the owner, with the one that matters most first."""
    asks = open_asks(context)
    if direct := [ask for ask in asks if ask.concerns_owner]:
        found = [
            _evidence(ask.message, ask, direct, context, reading, is_read=ask is direct[-1])
            for ask in reversed(direct)
        ]
        found.sort(key=lambda one: _precedence(one, context))
    else:
        # Nothing is asked of the owner, so the newest message is judged, with any ask of others.
        passing = min(reversed(asks), key=lambda ask: ask.whom.value, default=None)
        found = [_evidence(context.unanswered[-1], passing, [], context, reading, is_read=True)]
    # An emergency comes first, even where a question or a remark was sent after it.
    for message in _not_called_off(context):
        alarm = next((one for one in found if one.message is message), None)
        is_read = reading is not None and message is context.unanswered[-1]
        if alarm is None and (is_read or cues_of(message)):
            alarm = _evidence(message, None, direct, context, reading, is_read=is_read)
        if alarm and alarm.is_emergency:
            return [alarm, *(one for one in found if one is not alarm)]
    return found


def _related_to(ask: Ask, asks: list[Ask], context: Context) -> list[Message]:
    """The ask's messages, the remarks that follow them, and earlier remarks on its topic."""
    askers = {id(message): one for one in asks for message in (*one.repeats, one.message)}
    related: list[Message] = []
    current = None
    for message in context.unanswered:
        current = askers.get(id(message), current)
        if current is ask or (id(message) not in askers and adds_no_topic(ask, message, context)):
            related.append(message)
    return related


def _precedence(found: Evidence, context: Context) -> tuple[object, ...]:
    due = found.deadline if found.deadline and found.deadline + WEEK > context.now else None
    return (
        found.urgency is not Level.EMERGENCY,
        not found.asked,
        found.ask and found.ask.whom.value,
        not found.standing.vip,
        due is None,
        due,
        -found.urgency,
    )


def _not_called_off(context: Context) -> Iterator[Message]:
    """Newest first, back to the last message that says that the trouble is over."""
    for message in reversed(context.unanswered):
        yield message
        if not cues_of(message).keys().isdisjoint(_CALLED_OFF):
            return


def _evidence(
    message: Message,
    ask: Ask | None,
    asks: list[Ask],
    context: Context,
    reading: Reading | None,
    *,
    is_read: bool,
) -> Evidence:
    """`asks` are all of the owner's. A model's warnings hold even for a message it did not read."""
    warnings, risks = thread_warnings(context)
    # An impostor who joins a thread must not be able to bury a real VIP's ask in it.
    vouched = not risks or Risk.IMPERSONATION not in warnings_of(message, context)
    only_model_suspects = not risks and reading is not None and bool(reading.warnings)
    for risk in reading.warnings if reading else ():
        warnings.setdefault(risk, _MODEL_WARNINGS[risk])
        risks.add(risk)
    standing = standing_of(message.sender.email, message.automation, context)
    found = Evidence(
        message=message,
        related=_related_to(ask, asks, context) if ask and asks else [message],
        standing=Standing(Relationship("")) if Risk.IMPERSONATION in risks else standing,
        audience=audience_of(message, context),
        greeted=greets_owner(message, context),
        warnings=warnings,
        risks=risks,
        only_model_suspects=only_model_suspects,
        ask=ask,
        seems_close=vouched and standing.close,
        cues=frozenset(cues_of(message)),
        obstacle=next(filter(None, map(_obstacle_in, context.unanswered)), None),
    )
    found.phishing = not (found.standing.known or found.bulk) and situations.is_phishing(message)
    if found.human:
        _add_for_person(found, context, [one.message for one in asks if one is not ask])
    else:
        _add_for_machine(found, context)
    if reading is not None and is_read:
        apply_reading(found, reading, context.unanswered[-1])
    if found.is_cold_pitch or found.untrusted:
        found.asked = found.chased = found.conflict = False
        found.deadline = None
        found.kind = Kind.OTHER if found.human else found.kind
    if found.urgency is Level.EMERGENCY and context.now >= message.sent_at + EMERGENCY_LASTS:
        found.urgency = Level.HIGH
    return found


def _obstacle_in(message: Message) -> Obstacle | None:
    """A machine's mail may well be all pictures, with a hidden line for the inbox's preview."""
    is_picture = message.obstacle is Obstacle.HIDDEN and not by_person(message)
    return None if is_picture or message.automation in BULK else message.obstacle


def thread_warnings(context: Context) -> tuple[dict[Risk, str], set[Risk]]:
    warnings: dict[Risk, str] = {}
    risks: set[Risk] = set()
    answered = len(context.received) - len(context.unanswered)
    for position, message in enumerate(context.received):
        found = warnings_of(message, context)
        warnings |= found
        if position >= answered:
            risks.update(found)
    return warnings, risks


def _add_for_person(found: Evidence, context: Context, other_asks: list[Message]) -> None:
    message, standing, ask, cues = found.message, found.standing, found.ask, found.cues
    theirs = [m for m in context.unanswered if m.sender.email == message.sender.email]
    if not standing.known and not context.sent:
        found.pitch = situations.pitch_weight(theirs) - standing.partner
    if ask is not None:
        # A VIP's word to all staff is meant for each of them; a question to a list is not.
        to_each = ask.whom is Asked.CROWD and standing.vip and not message.list_id
        found.asked = to_each or ask.concerns_owner
    found.wants_no_contact = "boundary" in cues and bool(context.sent or standing.contact)
    found.asked = found.asked and not found.wants_no_contact
    find_date(found, context)
    if standing.vip and found.audience is Audience.SOLE and found.kind is Kind.CONVERSATION:
        # A VIP who names a deadline wants something by then, however it is put.
        found.asked |= found.deadline is not None and cues.isdisjoint(_WANTS_NOTHING)
    found.relaxed = "relaxed" in cues and "urgent" not in cues
    settled = not found.asked and (ask is not None or len(context.unanswered) > 1)
    if found.personal or found.asked or standing.known or found.audience is Audience.COPIED:
        today = is_due_today(found.deadline, context)
        # "Can you look?" is as pressing as what its sender told before it.
        told = [m for m in theirs if m not in other_asks] if found.asked else []
        for earlier in [message] if found.relaxed else dict.fromkeys([message, *told]):
            urgency, why = urgency_of(
                earlier, standing, asked=found.asked, personal=found.personal, due_today=today
            )
            if urgency > found.urgency or earlier is message:
                found.urgency, found.urgency_why = urgency, why
                found.urgency_from_earlier_mail = earlier is not message
        if settled and found.audience is Audience.COPIED:
            found.urgency = min(found.urgency, Level.HIGH)
    # Sellers borrow the words of an emergency, but hiding a real one costs far more.
    in_danger = found.urgency >= Level.HIGH and not cues.isdisjoint(_DANGERS)
    in_danger = in_danger or (found.urgency is Level.EMERGENCY and "harm" in cues)
    if in_danger and not ("pitch" in cues and found.pitch >= situations.CLEAR_PITCH):
        found.pitch = 0
    if found.is_cold_pitch:
        found.urgency, found.urgency_why = min(found.urgency, Level.MODERATE), ""
    if found.personal:
        found.conflict = not found.wants_no_contact and situations.is_conflict(message)
        found.grave_news = "grief" in cues and body_of(message).length < 200
    if found.asked:
        found.chased = not found.relaxed and _is_chasing(theirs, standing)
        found.cryptic = len(context.messages) == 1 and situations.is_cryptic(message)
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


def _add_for_machine(found: Evidence, context: Context) -> None:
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
            find_date(found, context)
    elif standing.family or "booked" in found.cues:
        find_date(found, context)
    if standing.family:
        found.kind = Kind.FAMILY
