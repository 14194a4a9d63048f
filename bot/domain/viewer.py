from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

ANY_APP = "your mailbox"
"""Where there are several kinds of mailbox, or the kind cannot be looked up."""


@dataclass(frozen=True, slots=True)
class Viewer:
    """What a view must know of its reader."""

    zone: ZoneInfo
    today: datetime
    """The day from which times are told: that on which the message was first posted."""
    app: str
    """What they call their mailbox, such as Gmail."""
