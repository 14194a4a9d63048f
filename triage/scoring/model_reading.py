"""How far a model's reading may change what the rules found."""

from triage.mail.message import Message
from triage.reading import Reading
from triage.scoring import situations
from triage.scoring.evidence import Evidence
from triage.scoring.situations import Level
from triage.verdict import Kind, Risk

_LEVELS = {level.name.lower(): level for level in Level}


def apply_reading(found: Evidence, reading: Reading, newest: Message) -> None:
    """The model overrules the word lists, but not where being wrong would hide or endanger."""
    standing = found.standing
    if found.untrusted or Risk.PROMPT_INJECTION in found.risks:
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
    found.wants_no_contact |= reading.situation == "boundary" and not (
        found.asked and standing.close
    )
