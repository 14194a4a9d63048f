"""Everything that one owner is shown: plan it, then post and redraw."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from bot.domain.jobs import Ticket, earliest
from bot.domain.screens import Welcome
from bot.slack.errors import SlackError, SlackRefused
from bot.store.tables import Account
from bot.store.transaction import Transaction
from bot.workflows.accounts import profile_changes
from bot.workflows.accounts.connecting import offer_link
from bot.workflows.owner import Owner
from bot.workflows.present.alerts import plan_alerts
from bot.workflows.present.delivery import deliver
from bot.workflows.present.digests import plan_digest
from bot.workflows.present.home import home_of
from bot.workflows.present.pacing import LOOKUPS, VIEWS, Later, paced
from bot.workflows.present.reports import fill_reviews
from bot.workflows.review.hearing import hear_held
from bot.workflows.services import Services

log = logging.getLogger(__name__)

POSTS_AT_ONCE = 10

Planner = Callable[[Transaction, Owner], Awaitable[datetime | None]]


async def present(services: Services, ticket: Ticket) -> datetime | None:
    """A fault in one message must hold no alert back, so it is raised only at the end."""
    fault: Exception | None = None
    try:
        planners = (hear_held, plan_digest, plan_alerts, fill_reviews)
        owner, again, post_ids = await _plan(services, ticket, *planners)
    except Exception as error:
        fault = error
        owner, again, post_ids = await _plan(services, ticket, plan_alerts)
    try:
        for post_id in post_ids:
            try:
                await deliver(services, owner, await _channel(services, owner.account), post_id)
            except (Later, SlackError):
                raise
            except Exception as error:
                fault = error
        await _publish_home(services, owner)
    except Later as later:
        return earliest(again, later.at)
    if fault:
        raise fault
    async with services.database.reading(ticket.account_id) as tx:
        return earliest(again, await tx.posts.next_draw_at())


async def _plan(
    services: Services, ticket: Ticket, *planners: Planner
) -> tuple[Owner, datetime | None, Sequence[int]]:
    """Also returns when to plan again, and the posts that are to be drawn."""
    async with services.database.writing(ticket.account_id) as tx:
        owner = await services.owner(tx)
        await profile_changes.follow(tx, owner)
        again = earliest(*[await plan(tx, owner) for plan in planners])
        await tx.follow_changes()
        return owner, again, await tx.posts.ids_to_draw(POSTS_AT_ONCE)


async def _channel(services: Services, account: Account) -> str:
    if account.channel_id is None:
        async with paced(services, account.id, LOOKUPS):
            account.channel_id = await services.slack.open_dm(account.slack_user_id)
        async with services.database.writing(account.id) as tx:
            (await tx.accounts.own()).channel_id = account.channel_id
    return account.channel_id


async def _publish_home(services: Services, owner: Owner) -> None:
    account, now = owner.account, services.database.clock()
    if not account.home_is_open(now) or account.home_changes == account.home_drawn:
        return
    async with paced(services, account.id, VIEWS, owner_waits=True):
        connect = await offer_link(services, account.id)
        async with services.database.reading(account.id) as tx:
            owner = await services.owner(tx)
            home = await home_of(tx, owner, connect) if owner.mailboxes else None
        try:
            if home:
                await services.slack.publish_home(account.slack_user_id, home, owner.viewer(tx.now))
            else:
                await services.slack.welcome(account.slack_user_id, Welcome(connect))
        except SlackRefused as error:
            log.warning("Slack refused the Home tab", extra={"cause": str(error)})
    async with services.database.writing(account.id) as tx:
        (await tx.accounts.own()).home_drawn = owner.account.home_changes
