"""Gmail's push notifications, pulled from Pub/Sub so that no public address is needed."""

import json
import re
import time
from base64 import urlsafe_b64decode
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from google.auth import crypt, jwt

from bot.config import Settings
from bot.domain.mailbox import Notification
from bot.domain.mailbox_errors import AccessRevoked
from bot.errors import UserError
from bot.mailboxes.gmail import scopes
from bot.mailboxes.gmail.access import Access
from bot.mailboxes.gmail.discovery import resource
from bot.mailboxes.gmail.errors import TimedOut
from bot.mailboxes.gmail.resources import Json
from bot.mailboxes.gmail.transport import Transport

ROOT = "https://pubsub.googleapis.com/"
MAX_PULLED = 500

T = TypeVar("T")


class Subscription:
    def __init__(self, settings: Settings) -> None:
        self._name = settings.require("inboxcue_pubsub_subscription")
        if not re.fullmatch("projects/[^/]+/subscriptions/[^/]+", self._name):
            raise UserError(
                "INBOXCUE_PUBSUB_SUBSCRIPTION is not a full name. Write it like"
                " projects/PROJECT/subscriptions/NAME."
            )
        self._root = settings.inboxcue_google_api_url or ROOT
        self._token_url = settings.inboxcue_google_token_url
        self._account, self._signer = _read_key(
            Path(settings.require("google_application_credentials"))
        )
        self._transport = Transport()
        self._access = Access(self._transport, self._token_url, self._grant)

    async def pull(self, *, wait: bool = True) -> list[Notification]:
        """Pub/Sub holds the request open for a while when it has nothing."""
        body = {"maxMessages": MAX_PULLED} | ({} if wait else {"returnImmediately": True})
        try:
            return await self._call(
                "pull",
                body,
                lambda data: [_notification(entry) for entry in data.get("receivedMessages", ())],
            )
        except TimedOut:
            if wait:
                return []
            raise

    async def acknowledge(self, ack_ids: Iterable[str]) -> None:
        if ids := list(ack_ids):
            await self._call("acknowledge", {"ackIds": ids}, dict)

    def close(self) -> None:
        self._transport.close()

    async def _call(self, method: str, body: Json, read: Callable[[Json], T]) -> T:
        subscriptions = resource("pubsub", "v1", self._root, "projects", "subscriptions")
        call = getattr(subscriptions, method)(subscription=self._name, body=body)
        try:
            return await self._access.call(call, read)
        except AccessRevoked:
            raise AccessRevoked(
                "Google refuses the service account. Enable the Pub/Sub API, and check that the"
                " key in GOOGLE_APPLICATION_CREDENTIALS still exists."
            ) from None

    def _grant(self) -> dict[str, str]:
        now = int(time.time())
        claims = {
            "iss": self._account,
            "scope": scopes.PUBSUB,
            "aud": "https://oauth2.googleapis.com/token",
            "iat": now,
            "exp": now + 3600,
        }
        return {
            "grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer",
            "assertion": jwt.encode(self._signer, claims).decode(),  # type: ignore[no-untyped-call]
        }


def _read_key(path: Path) -> tuple[str, crypt.Signer]:
    try:
        key = json.loads(path.expanduser().read_bytes())
        return key["client_email"], crypt.RSASigner.from_service_account_info(key)  # type: ignore[no-untyped-call]
    except OSError as error:
        cause = str(error.strerror)
    except (ValueError, LookupError, TypeError):
        cause = "it is not a service account's key"
    raise UserError(
        f"Cannot use {path}: {cause}. Point GOOGLE_APPLICATION_CREDENTIALS at the JSON key of a"
        " service account with the Pub/Sub Subscriber role."
    )


def _notification(entry: Json) -> Notification:
    try:
        address = json.loads(urlsafe_b64decode(entry["message"]["data"] + "=="))["emailAddress"]
    except (ValueError, LookupError, TypeError):
        address = ""
    return Notification(str(address).lower(), entry["ackId"])
