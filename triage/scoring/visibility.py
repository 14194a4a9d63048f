"""Why mail must stay in view, and not be filed as Low or Archive.

Word lists miss things, so finding nothing in a mail is no reason to hide it. Mail that is meant for
the owner stays in view until something shows that it can go.
"""

from triage.mail.message import Automation
from triage.scoring.evidence import Evidence
from triage.scoring.situations import CLEAR_PITCH, PITCH

# How many messages show what a machine's mail is usually like.
_FAMILIAR = 5
_CIRCULAR_TEXT = 1_500
_GRAVE = ("peril", "crisis", "hurt", "grief")
_TROUBLES = (*_GRAVE, "outage", "harm", "stakes", "friction", "alert", "breach")
_CUSTOMER = (*_TROUBLES, "buyer")


def why_shown(found: Evidence) -> str:
    """Why this mail must be Routine at least. Empty when there is evidence that it can go."""
    if found.phishing:
        return "a real alert can look like phishing"
    if found.untrusted:
        return ""
    return _person(found) if found.human else _machine(found)


def _person(found: Evidence) -> str:
    cues, standing = found.cues, found.standing
    brief = len(found.message.text) < _CIRCULAR_TEXT
    if found.closing or "no_reply" in cues or standing.always_ignored:
        return ""
    if found.is_cold_pitch:
        # Customers use a seller's words too, so only an offer or a request for a call settles it.
        approaches = not cues.isdisjoint(("pitch", "approach", "chase"))
        doubtful = not (approaches or found.pitch > PITCH) or not cues.isdisjoint(_CUSTOMER)
        weak = found.pitch < CLEAR_PITCH and found.personal and brief
        return "may not be a pitch" if weak and doubtful else ""
    if found.personal:
        # A stranger's long text that greets nobody is a mass mailing without bulk headers.
        letter = brief or standing.known or found.greeted or not cues.isdisjoint(_TROUBLES)
        return "a person wrote to you" if letter else ""
    return "tells of trouble" if brief and not cues.isdisjoint(_GRAVE) else ""


def _machine(found: Evidence) -> str:
    if found.urgency:
        return "a notice that may need action"
    message, cues = found.message, found.cues
    if message.automation is not Automation.NOTIFICATION or len(message.text) >= _CIRCULAR_TEXT:
        return ""
    if not cues.isdisjoint(("routine", "code", "social", "pitch")):
        return ""
    # Nobody answers a machine, so a familiar one may still have news of the owner's account.
    unusual = found.standing.past.received < _FAMILIAR or "account" in cues
    return "a notice that rules cannot place" if unusual else ""
