"""The one place where the parts are wired together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing

from sqlalchemy import select

from bot import listeners
from bot.clock import Clock, system_clock
from bot.config import Settings, configured_profile
from bot.domain.jobs import Job
from bot.errors import UserError
from bot.google.client import Google
from bot.listeners.interaction import ANSWER_WITHIN, InProgress
from bot.providers import configured_model
from bot.runners import Runner
from bot.runners.local import local_runner
from bot.scheduler import ticking
from bot.slack.client import Refused, Slack, SlackError
from bot.slack.socket import bolt_app, listening
from bot.store.database import EVERYONE
from bot.store.health import open_store
from bot.store.tables import Account, Mailbox
from bot.workflows.configured_owner import connect_configured_owner
from bot.workflows.services import Services
from triage.profile import Profile

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_services(
    settings: Settings, *, clock: Clock = system_clock, profile: Profile | None = None
) -> AsyncIterator[Services]:
    """Everything that a job needs, with the database migrated."""
    profile = profile or configured_profile(settings)
    settings.require("slack_bot_token")
    async with AsyncExitStack() as stack:
        google = stack.enter_context(closing(Google(settings)))
        slack = Slack(settings)
        stack.push_async_callback(slack.close)
        if model := configured_model(settings):
            stack.push_async_callback(model.aclose)
        database, vault = await stack.enter_async_context(open_store(settings, clock))
        yield Services(settings, database, vault, google, slack, model, profile)


@asynccontextmanager
async def taking_clicks(services: Services) -> AsyncIterator[InProgress]:
    app = bolt_app(services.slack)
    in_progress = listeners.register(app, services)
    try:
        async with listening(app, services.settings.require("slack_app_token")):
            yield in_progress
    finally:
        await in_progress.finish(within=ANSWER_WITHIN)


@asynccontextmanager
async def running(
    settings: Settings, *, clock: Clock = system_clock, profile: Profile | None = None
) -> AsyncIterator[Services]:
    """The whole bot. On leaving, it stops taking clicks and lets sends in progress finish."""
    settings.require("slack_bot_token")
    app_token = settings.require("slack_app_token")
    async with AsyncExitStack() as stack:
        services = await stack.enter_async_context(
            open_services(settings, clock=clock, profile=profile)
        )
        await _check_slack(services, app_token)
        await _check_there_is_an_owner(services)
        runner = await stack.enter_async_context(_runner(services))
        services.database.on_due = runner.submit
        await stack.enter_async_context(ticking(services.database, runner))
        await stack.enter_async_context(taking_clicks(services))
        await _replan(services)
        if settings.google_refresh_token:
            owner = (settings.require("slack_user_id"), settings.require("google_refresh_token"))
            await stack.enter_async_context(
                _in_background(connect_configured_owner(services, *owner))
            )
        log.info("running")
        yield services


@asynccontextmanager
async def _runner(services: Services) -> AsyncIterator[Runner]:
    assert services.database.file
    async with local_runner(services, services.database.file) as runner:
        yield runner


async def _check_slack(services: Services, app_token: str) -> None:
    """A token that Slack rejects stops the start. A Slack that is down does not."""
    for name, token in (("SLACK_BOT_TOKEN", None), ("SLACK_APP_TOKEN", app_token)):
        try:
            await services.slack.check_token(token)
        except Refused as error:
            raise UserError(f"Slack refused {name} ({error}). Run `inboxcue doctor`.") from None
        except SlackError as error:
            log.warning("Slack is not answering yet", extra={"cause": str(error)})


async def _check_there_is_an_owner(services: Services) -> None:
    if services.settings.google_refresh_token:
        services.settings.require("slack_user_id")
    elif not services.serves_a_team:
        async with services.database.reading(EVERYONE) as tx:
            if not await tx.count(Mailbox):
                raise UserError(
                    "No mailbox is connected. Run `inboxcue init`, or set SLACK_USER_ID and"
                    " GOOGLE_REFRESH_TOKEN."
                )


async def _replan(services: Services) -> None:
    """The profile file may have changed, and with it the times of digests."""
    async with services.database.reading(EVERYONE) as tx:
        accounts = await tx.all(select(Account))
    for account in filter(services.has_profile_file, accounts):
        async with services.database.writing(account.id) as tx:
            tx.wake(Job.PRESENT)


@asynccontextmanager
async def _in_background(work: Coroutine[None, None, None]) -> AsyncIterator[None]:
    async def logged() -> None:
        try:
            await work
        except Exception as error:
            cause = str(error) if isinstance(error, UserError) else ""
            log.exception("a background task failed", extra={"cause": cause})

    task = asyncio.create_task(logged())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
