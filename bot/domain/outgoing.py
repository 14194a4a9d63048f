"""Whatever leaves a mailbox in the owner's name."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.domain.mail import NOT_MAIL, Listed
from triage.envelope import Envelope


@dataclass(frozen=True, slots=True)
class Outgoing:
    """Exactly what the owner was shown. `bot/compose.py` makes its bytes."""

    envelope: Envelope
    text: str
    thread_id: str | None = None
    """None if it starts a thread."""
    not_before: datetime | None = None

    @property
    def addresses(self) -> list[str]:
        envelope = self.envelope
        return [one.email for one in (envelope.sender, *envelope.reply_to, *envelope.people)]


@dataclass(frozen=True, slots=True)
class Seen:
    """What the owner knew of a thread when they approved."""

    horizon: datetime
    """Only mail from before this may have gone unfetched."""
    ids: frozenset[str] = frozenset()
    expired: frozenset[str] = frozenset()
    """Messages that were read long ago, and whose text is no longer stored."""

    def written_since(self, thread: Sequence[Listed]) -> list[Listed]:
        last_seen = max(
            (n for n, one in enumerate(thread) if one.id in self.ids), default=len(thread)
        )
        return [
            one
            for position, one in enumerate(thread)
            if one.id not in self.ids and not one.places & NOT_MAIL
            if position > last_seen
            or (one.received_at > self.horizon and one.id not in self.expired)
        ]
