"""Checks of the OAuth client, of access to a mailbox, and of push."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta

from bot.clock import system_clock
from bot.config import Settings
from bot.domain.mailbox_errors import AccessRevoked, MailboxError, NotFound, Refused
from bot.errors import UserError
from bot.mailboxes.gmail.client import Clients, Google
from bot.mailboxes.gmail.pubsub import Subscription
from bot.mailboxes.gmail.scopes import allow_gmail
from bot.setup.problems import Inconclusive
from triage.availability import Slot


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except AccessRevoked as error:
        raise UserError(str(error)) from None
    except MailboxError as error:
        raise Inconclusive(f"{error}. Check the network, and try again.") from None


async def check_client(settings: Settings) -> str:
    with closing(Google(settings)) as google, explained():
        await google.check_client()
    return "accepted by Google"


async def check_gmail(connection: Clients) -> str:
    """Returns the mailbox's address."""
    with explained():
        granted = await connection.granted_scopes()
        # A read-only token would pass every other check, and fail at the first label.
        if granted is not None and not allow_gmail(granted):
            raise UserError(
                "The token lacks the gmail.modify scope. Run `inboxcue init`, and tick the box for"
                " Gmail."
            )
        return (await connection.gmail.profile()).address


async def check_calendar(connection: Clients) -> str:
    with explained():
        if not await connection.has_calendar():
            return "not allowed (optional), so Add to calendar is a link"
        now = system_clock()
        await connection.calendar.busy(Slot(now, now + timedelta(hours=1)))
    return "allowed"


async def check_push(settings: Settings) -> str:
    if not re.fullmatch("projects/[^/]+/topics/[^/]+", settings.require("inboxcue_pubsub_topic")):
        raise UserError(
            "INBOXCUE_PUBSUB_TOPIC is not a full name. Write it like projects/PROJECT/topics/NAME."
        )
    with closing(Subscription(settings)) as subscription, explained():
        try:
            # Whatever this receives is not acknowledged, so Pub/Sub delivers it again.
            await subscription.pull(wait=False)
        except (NotFound, Refused) as error:
            raise UserError(
                f"{error}. Check that INBOXCUE_PUBSUB_SUBSCRIPTION is a pull subscription, and"
                " that the service account has the Pub/Sub Subscriber role on it."
            ) from None
    return "the subscription can be read"
