"""What Slack knows of an owner."""

import logging
from contextlib import suppress

from bot.slack.errors import SlackError, SlackRefused
from bot.workflows.services import Services
from triage.profile import ProfileError, build_profile

log = logging.getLogger(__name__)


async def take_slack_profile(services: Services, account_id: int) -> None:
    """Takes the owner's name and zone from Slack, for wherever their profile is silent."""
    async with services.database.reading(account_id) as tx:
        account = await tx.accounts.own()
    if account.slack_settings is not None:
        return
    settings = {}
    try:
        member = await services.slack.member(account.slack_user_id)
        with suppress(ProfileError):
            stated = build_profile({"name": member.name, "timezone": member.timezone})
            settings = stated.model_dump(exclude_unset=True)
    except SlackRefused:
        log.warning("Slack did not describe the owner", extra={"account_id": account.id})
    except SlackError:
        return
    async with services.database.writing(account.id) as tx:
        (await tx.accounts.own()).slack_settings = settings
        await tx.redraw_home()
