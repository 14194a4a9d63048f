"""A click on one of our messages, whose `response_url` can redraw that message for a while."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

USES = 5
# Slack allows thirty minutes, by its own clock.
LASTS = timedelta(minutes=29)
# Approvals in quick succession finish after the last click, and need more than its five uses.
MOST_KEPT = 3


@dataclass(frozen=True, slots=True)
class ResponseUrl:
    sealed: str = field(repr=False)
    """Whoever has the address can write in the owner's conversation, with no token."""
    issued_at: datetime
    uses_left: int = USES


@dataclass(frozen=True, slots=True)
class Click:
    channel: str
    message_ts: str
    url: ResponseUrl


@dataclass(frozen=True, slots=True)
class ResponseUrls:
    """Those of one message, oldest first."""

    urls: tuple[ResponseUrl, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.urls)

    def good_at(self, now: datetime) -> Self:
        good = (url for url in self.urls if url.uses_left and now < url.issued_at + LASTS)
        return replace(self, urls=tuple(good))

    def adding(self, url: ResponseUrl) -> Self:
        return replace(self, urls=(*self.urls, url)[-MOST_KEPT:])

    def after_a_use(self) -> Self:
        """Of the first, which is the next to expire."""
        first, *rest = self.urls
        used = [replace(first, uses_left=first.uses_left - 1)] if first.uses_left > 1 else []
        return replace(self, urls=(*used, *rest))
