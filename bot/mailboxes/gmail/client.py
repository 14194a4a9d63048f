"""The way in: one `Google` a process, and its `Clients` for each piece of work on a mailbox."""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urljoin

from bot.clock import system_clock
from bot.config import Settings
from bot.domain.mailbox_errors import AccessRevoked, NotFound, Refused
from bot.errors import UserError
from bot.mailboxes.gmail import scopes
from bot.mailboxes.gmail.access import Access
from bot.mailboxes.gmail.api import Gmail
from bot.mailboxes.gmail.calendar import GoogleCalendar
from bot.mailboxes.gmail.errors import WrongClient
from bot.mailboxes.gmail.history import History
from bot.mailboxes.gmail.transport import Transport
from triage.availability import Slot


class Clients:
    def __init__(self, access: Access, root: str | None, history: History) -> None:
        self._access, self.history = access, history
        self.gmail = Gmail(access, root)
        self.calendar = GoogleCalendar(access, root)

    async def granted_scopes(self) -> frozenset[str] | None:
        """None when the token server does not say."""
        return await self._access.scopes()

    async def has_calendar(self) -> bool:
        if (granted := await self.granted_scopes()) is not None:
            return scopes.allow_calendar(granted)
        now = system_clock()
        try:
            await self.calendar.busy(Slot(now, now + timedelta(minutes=1)))
        except (AccessRevoked, NotFound, Refused):
            return False
        return True


class Google:
    def __init__(self, settings: Settings) -> None:
        self._root = settings.inboxcue_google_api_url
        self._token_url = settings.inboxcue_google_token_url
        self._settings = settings
        self._transport = Transport()
        self._access: dict[str, Access] = {}
        self._histories: defaultdict[str, History] = defaultdict(History)

    def connect(self, refresh_token: str) -> Clients:
        if refresh_token not in self._access:
            grant = {
                "grant_type": "refresh_token",
                "refresh_token": refresh_token,
                **self._client(),
            }
            self._access[refresh_token] = Access(self._transport, self._token_url, lambda: grant)
        return Clients(self._access[refresh_token], self._root, self._histories[refresh_token])

    def _client(self) -> dict[str, str]:
        """Asked for only now, since nobody needs one who has no such mailbox."""
        try:
            return {
                key: self._settings.require(f"google_{key}")
                for key in ("client_id", "client_secret")
            }
        except UserError as error:
            raise AccessRevoked(str(error)) from None

    async def check_client(self) -> None:
        """Google judges the client before the token, so a token that is none tests the client."""
        try:
            await self.connect("none").granted_scopes()
        except WrongClient:
            raise
        except (AccessRevoked, Refused):
            return

    async def revoke(self, refresh_token: str) -> None:
        self._access.pop(refresh_token, None)
        self._histories.pop(refresh_token, None)
        url = urljoin(self._token_url, "revoke")
        # Google refuses a token that is dead already, which is all that was wanted.
        with suppress(AccessRevoked, Refused):
            await self._transport.run(
                lambda: self._transport.post_form(url, {"token": refresh_token})
            )

    def close(self) -> None:
        self._transport.close()
