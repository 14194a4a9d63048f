"""The owner's calendars, read when they ask to see them."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta, tzinfo

from bot.domain.engagement import Engagement
from bot.domain.mailbox_errors import MailboxError
from bot.domain.screens import Agenda
from bot.store.tables import Mailbox
from bot.workflows.assess.appointments import as_shown
from bot.workflows.mailbox_session import calendar_of
from bot.workflows.owner import Owner
from bot.workflows.services import Services
from triage.mail.message import Event

WEEK = timedelta(weeks=1)


def with_calendars(owner: Owner) -> list[Mailbox]:
    return [mailbox for mailbox in owner.mailboxes if mailbox.has_calendar]


async def _shown(
    services: Services, mailbox: Mailbox, found: Sequence[Engagement]
) -> list[Engagement]:
    async with services.database.reading(mailbox.account_id) as tx:
        return await as_shown(tx, found)


async def agenda_of(services: Services, owner: Owner, week: int) -> Agenda:
    """Seven days, counted from today."""
    zone = owner.profile.zone
    today = datetime.combine(services.database.clock().astimezone(zone).date(), time(), zone)
    start, listed, troubles = today + week * WEEK, [], []
    for mailbox in with_calendars(owner):
        try:
            found = await calendar_of(services, mailbox).engagements(start, start + WEEK)
            listed += [(mailbox.id, one) for one in await _shown(services, mailbox, found)]
        except MailboxError as error:
            troubles.append((mailbox.address, str(error)))
    listed.sort(key=lambda one: _begins(one[1].event, zone))
    return Agenda(week, start, listed, troubles)


def _begins(event: Event, zone: tzinfo) -> datetime:
    return event.start.replace(tzinfo=zone) if event.all_day else event.start


async def engagement_of(services: Services, mailbox: Mailbox, event_id: str) -> Engagement | None:
    """Raises MailboxError."""
    found = await calendar_of(services, mailbox).engagement(event_id)
    return (await _shown(services, mailbox, [found]))[0] if found else None
