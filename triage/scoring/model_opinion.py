"""How far a language model's opinion may change what structure and the encoder found."""

from triage.mail.meaning import LIKELY
from triage.mail.message import Message
from triage.opinion import Opinion
from triage.scoring.reading import SURE, Level, Reading
from triage.verdict import Kind, Risk


def apply_opinion(found: Reading, opinion: Opinion, newest: Message) -> None:
    """The model has the last word, but not where being wrong would hide or endanger."""
    standing, is_newest = found.standing, found.message is newest
    if found.untrusted or Risk.PROMPT_INJECTION in found.risks:
        return
    found.model_reason, found.relevance = opinion.reason, opinion.relevance
    found.model_has_read = is_newest
    if found.bulk and not standing.close and found.urgency < Level.HIGH:
        return
    if opinion.urgency in ("high", "emergency"):
        found.emergency |= opinion.urgency == "emergency"
        found.pressing, found.relaxed = True, False
    elif is_newest and not standing.close:
        found.pressing = False
    found.may_need_action |= not found.human and opinion.urgency != "none"
    found.deadline = found.deadline or opinion.deadline
    if not standing.family and (opinion.kind is not Kind.CONVERSATION or found.human):
        found.kind = Kind.APPOINTMENT if newest.invitation else opinion.kind
    if not found.human:
        return
    if is_newest and not (found.asked and (standing.close or found.chased)):
        found.asked = opinion.asks_owner
    found.asked = found.asked or opinion.asks_owner
    found.closing = found.closing and not found.asked
    if opinion.situation != "cold_pitch":
        found.pitch = found.pitch if found.pitch >= SURE and not found.emergency else 0
    elif not (standing.known or found.emergency):
        found.pitch = LIKELY if found.pressing else 1
    found.conflict = opinion.situation == "conflict"
    found.cryptic = opinion.situation == "unclear"
    found.wants_no_contact |= opinion.situation == "boundary" and not (
        found.asked and standing.close
    )
