"""Which date matters in a thread: a deadline, or the start of an appointment."""

from datetime import datetime

from triage.deadlines import find_deadline, find_event, revise_event
from triage.history import claims_reply
from triage.lexicon import word_set
from triage.mail.message import Event, Message
from triage.scoring.evidence import Evidence
from triage.scoring.setting import Setting, body_of
from triage.scoring.situations import Level, cues_of
from triage.verdict import Kind

_SHORT_TEXT = 600


def find_date(found: Evidence, setting: Setting) -> None:
    """The newest date stands: a later mail moves an earlier deadline or appointment."""
    if event := _event(found, setting):
        found.kind = Kind.APPOINTMENT
        found.deadline = None if event.cancelled else event.start
        return
    for message in reversed(setting.unanswered[-3:]):
        cues = cues_of(message)
        if "appointment" in cues and "cancelled" in cues:
            found.kind = Kind.APPOINTMENT
            return
        if "withdrawn" in cues and not found.asked:
            return
        text = _dated_text(message, found)
        found.deadline = find_deadline(text, message.sent_at, setting.profile.zone)
        if found.deadline or not found.asked:
            return


def _event(found: Evidence, setting: Setting) -> Event | None:
    zone, event = setting.profile.zone, None
    # A time in a question is only a proposal, and one in a long text is rarely the point.
    states = (found.personal or not found.human) and not found.asked and found.urgency < Level.HIGH
    for message in setting.unanswered[-5:]:
        if message.invitation is not None:
            event = message.invitation.anchored(zone)
        elif event is not None and event.start > message.sent_at:
            event = revise_event(event, message.text, message.sent_at, zone)
        elif (states and len(message.text) <= _SHORT_TEXT) or "appointment" in cues_of(message):
            event = find_event(message.subject, message.text, message.sent_at, zone)
        else:
            event = None
    return event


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
