"""What is known of a thread that waits for the owner."""

from dataclasses import dataclass
from datetime import datetime

from triage.mail.message import Message, Obstacle
from triage.reading import Relevance
from triage.scoring import situations
from triage.scoring.asks import (
    Ask,
    Audience,
)
from triage.scoring.body_parts import BULK
from triage.scoring.context import by_person
from triage.scoring.senders import Standing
from triage.scoring.situations import Level
from triage.verdict import Kind, Risk


@dataclass(slots=True)
class Evidence:
    message: Message
    """The one that is judged: an open ask, an emergency, or else the newest."""
    related: list[Message]
    """The unanswered messages on the same matter, itself included. Other asks are left out."""
    standing: Standing
    audience: Audience
    greeted: bool
    """It greets the owner by name."""
    warnings: dict[Risk, str]
    """Each risk anywhere in the thread, with the reason to show."""
    risks: set[Risk]
    """The risks in the unanswered messages alone."""
    seems_close: bool
    """A VIP or family as far as the rules can tell, whatever a model suspects."""
    only_model_suspects: bool = False
    """A model found the risks, and the rules found none."""
    kind: Kind = Kind.CONVERSATION
    ask: Ask | None = None
    asked: bool = False
    """The owner is asked, not just someone."""
    urgency: Level = Level.NONE
    urgency_why: str = ""
    urgency_from_earlier_mail: bool = False
    """It comes from another message of the same sender."""
    deadline: datetime | None = None
    pitch: int = 0
    """How much it reads like selling. See `situations.PITCH`."""
    phishing: bool = False
    chased: bool = False
    """The sender has asked again for an answer."""
    conflict: bool = False
    grave_news: bool = False
    wants_no_contact: bool = False
    cryptic: bool = False
    """It asks about something that it does not name."""
    relaxed: bool = False
    """It says that it can wait."""
    closing: bool = False
    """It only thanks, or withdraws an ask."""
    bounced: bool = False
    obstacle: Obstacle | None = None
    """Why one of the unanswered messages could not be read."""
    relevance: Relevance | None = None
    model_reason: str = ""
    cues: frozenset[str] = frozenset()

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
    def is_cold_pitch(self) -> bool:
        return self.pitch >= situations.PITCH

    @property
    def is_emergency(self) -> bool:
        return self.urgency is Level.EMERGENCY and not (
            self.urgency_from_earlier_mail or self.untrusted
        )

    @property
    def costly_to_miss(self) -> bool:
        """It must stay in view even with a warning, in case the warning is wrong."""
        return self.seems_close or self.standing.known or self.urgency is Level.EMERGENCY

    @property
    def untrusted(self) -> bool:
        """Nothing that this sender says about their own importance counts."""
        injected = Risk.PROMPT_INJECTION in self.risks and not self.standing.known
        return injected or self.phishing or Risk.IMPERSONATION in self.risks
