"""All that is known of one message that waits for the owner.

Three readers fill it: structure, the encoder and a language model. `rules.py` turns it into a
verdict.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from triage.mail.meaning import Label, Meaning
from triage.mail.message import Message, Obstacle
from triage.opinion import Relevance
from triage.scoring.asks import Ask, Audience
from triage.scoring.senders import Standing
from triage.text.sentences import without_links
from triage.verdict import Kind, Risk

SURE = 0.8
"""How likely a label must be where a mistake would hide a person's mail."""


class Level(IntEnum):
    """How urgent a message is."""

    NONE = 0
    MODERATE = 1
    HIGH = 2
    EMERGENCY = 3


@dataclass(slots=True)
class Reading:
    message: Message
    """The one that is judged: an open ask, an emergency, or else the newest."""
    related: list[Message]
    """The unanswered messages on the same matter, itself included. Other asks are left out."""
    meaning: Meaning
    standing: Standing
    audience: Audience
    greeted: bool
    """It greets the owner by name."""
    human: bool
    """A person wrote it, by its headers and by its words."""
    bulk: bool
    warnings: dict[Risk, str]
    """Each risk anywhere in the thread, with the reason to show."""
    risks: set[Risk]
    """The risks in the unanswered messages alone."""
    seems_close: bool
    """A VIP or family as far as the rules can tell, whatever a model suspects."""
    answers_owner: bool
    can_reply: bool
    obstacle: Obstacle | None
    """Why one of the unanswered messages could not be read."""
    all_read: bool
    """The reader got to the end of what each person wrote since the owner's turn."""
    only_model_suspects: bool = False
    """A model found the risks, and the rules found none."""
    phishing: bool = False
    pitch: float = 0
    """The chance that a stranger is selling."""
    kind: Kind = Kind.CONVERSATION

    ask: Ask | None = None
    asked: bool = False
    """The owner is asked, not just someone."""
    more_asked: bool = False
    """Another unanswered message asks the owner something."""
    chased: bool = False
    """The sender has asked again for an answer."""
    cryptic: bool = False
    """It asks about something that it does not name."""
    needs_no_reply: bool = False
    """It says so itself."""
    closing: bool = False
    """It only thanks, or withdraws an ask."""

    emergency: bool = False
    may_be_back: bool = False
    """An emergency was called off, and then more came."""
    flagged: bool = False
    """A VIP or family put "urgent" or "emergency" in the subject."""
    insists: bool = False
    """Someone whose word counts asks, and says that it is urgent."""
    pressing: bool = False
    """A person needs the owner within a day, or a service that we trust reports a fault."""
    may_need_action: bool = False
    """A notice with a step to take, or with a fault that is not vouched for."""
    relaxed: bool = False
    """It says that it can wait."""

    deadline: datetime | None = None
    due_today: bool = False
    due_soon: bool = False
    still_dated: bool = False
    """Its appointment is ahead, or its deadline is less than a week behind."""

    conflict: bool = False
    grave_news: bool = False
    wants_no_contact: bool = False
    bounced: bool = False
    owner_wrote: bool = False
    """In this thread."""

    relevance: Relevance | None = None
    model_reason: str = ""
    model_has_read: bool = False

    @property
    def urgency(self) -> Level:
        if self.is_cold_pitch:
            return Level.NONE
        if self.emergency or self.flagged or self.insists:
            return Level.EMERGENCY
        return Level.HIGH if self.pressing else Level(self.asked or self.may_need_action)

    @property
    def is_emergency(self) -> bool:
        return self.urgency is Level.EMERGENCY and not self.untrusted

    @property
    def personal(self) -> bool:
        return self.human and (self.greeted or self.audience in (Audience.SOLE, Audience.GROUP))

    @property
    def is_cold_pitch(self) -> bool:
        return self.pitch > 0

    @property
    def is_understood(self) -> bool:
        """Only then can we say that it asks nothing. A file or a link may ask too."""
        message = self.message
        is_clear = self.all_read and not self.meaning.allows(Label.ASKS)
        if not (is_clear or self.model_has_read) or message.attachments or self.obstacle:
            return False
        return len(without_links(message.text).split(maxsplit=1)) > 1

    @property
    def costly_to_miss(self) -> bool:
        """It must stay in view even with a warning, in case the warning is wrong."""
        return self.seems_close or self.standing.known or self.urgency is Level.EMERGENCY

    @property
    def untrusted(self) -> bool:
        """Nothing that this sender says about their own importance counts."""
        injected = Risk.PROMPT_INJECTION in self.risks and not self.standing.known
        return injected or self.phishing or Risk.IMPERSONATION in self.risks
