"""Listing what changed since a cursor. Gmail gives the next cursor only with the last page."""

from dataclasses import dataclass, field

from bot.domain.mailbox_errors import CursorExpired, NotFound, RateLimited, Unavailable
from bot.mailboxes.gmail.api import Gmail
from bot.mailboxes.gmail.resources import HistoryChange


@dataclass
class _Listing:
    cursor: str
    changes: list[HistoryChange] = field(default_factory=list)
    page_token: str | None = None


class History:
    """One mailbox's. A listing that fails goes on from that page, or a long one might never end."""

    def __init__(self) -> None:
        self._unfinished: _Listing | None = None

    async def since(self, gmail: Gmail, cursor: str) -> tuple[list[HistoryChange], str]:
        listing, self._unfinished = self._unfinished, None
        if listing is None or listing.cursor != cursor:
            listing = _Listing(cursor)
        while True:
            try:
                page = await gmail.history(cursor, listing.page_token)
            except NotFound as error:
                raise CursorExpired(str(error)) from None
            except (Unavailable, RateLimited):
                self._unfinished = listing
                raise
            listing.changes += page.changes
            listing.page_token = page.next_page_token
            if not listing.page_token:
                return listing.changes, page.history_id
