"""The one place where the parts are wired together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from bot import listeners
from bot.clock import Clock, system_clock
from bot.config import Settings, configured_profile
from bot.configured_owner import check_configured_owner, connect_configured_owner
from bot.domain.jobs import Job
from bot.errors import UserError
from bot.listeners.interaction import ANSWER_WITHIN, InProgress
from bot.mailboxes.gmail.pubsub import Subscription
from bot.mailboxes.imap.sign_in import ImapSignIn
from bot.mailboxes.registry import open_providers
from bot.providers import configured_model
from bot.reader import ReaderSlot
from bot.runners import Runner
from bot.runners.local import LocalRunner
from bot.scheduler import Scheduler
from bot.slack.client import Slack
from bot.slack.errors import SlackError, SlackRefused
from bot.slack.socket import bolt_app, listening
from bot.store.database import EVERYONE, Database, database_url, sqlite_file
from bot.store.health import open_store
from bot.web.server import serving_http
from bot.workflows.services import Services
from bot.workflows.sync.doorbells import answer_doorbells
from bot.workflows.sync.push import follow_notifications
from bot.workflows.upkeep.watchdog import Watchdog
from triage.profile import Profile

log = logging.getLogger(__name__)

_SECONDS_FOR_THE_READER = 30


@asynccontextmanager
async def open_services(
    settings: Settings, *, clock: Clock = system_clock, profile: Profile | None = None
) -> AsyncIterator[Services]:
    """Everything that a job needs, with the database migrated."""
    profile = profile or configured_profile(settings)
    settings.require("slack_bot_token")
    async with AsyncExitStack() as stack:
        providers, sign_in = stack.enter_context(open_providers(settings, clock))
        passwords = ImapSignIn(settings, clock)
        slack = Slack(settings)
        stack.push_async_callback(slack.close)
        if model := configured_model(settings):
            stack.push_async_callback(model.aclose)
        database, vault = await stack.enter_async_context(open_store(settings, clock))
        reader = ReaderSlot(settings.inboxcue_reader)
        services = Services(
            settings, database, vault, providers, sign_in, passwords, slack, reader, model, profile
        )
        await _replan(services)
        yield services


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
    if settings.inboxcue_public_url and not settings.port:
        raise UserError("INBOXCUE_PUBLIC_URL is set but PORT is not, so nothing listens. Set PORT.")
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        subscription = _subscription(settings, stack)
        services = await enter(open_services(settings, clock=clock, profile=profile))
        await _check_slack(services, app_token)
        await check_configured_owner(services)
        if settings.port:
            await enter(serving_http(services, settings.port))
        await enter(running_jobs(services))
        await enter(taking_clicks(services))
        await enter(_in_background(Watchdog(services).watch()))
        if subscription:
            await enter(_in_background(follow_notifications(services.database, subscription)))
        await enter(_in_background(answer_doorbells(services)))
        await enter(_in_background(connect_configured_owner(services)))
        log.info("running")
        yield services


@asynccontextmanager
async def working(settings: Settings) -> AsyncIterator[Services]:
    """Jobs alone: no clicks, no port."""
    if sqlite_file(database_url(settings)):
        raise UserError(
            "Workers need PostgreSQL; on SQLite, `inboxcue run` does all the work. Set DATABASE_URL"
            " to the PostgreSQL database that `inboxcue run` uses."
        )
    async with open_services(settings) as services:
        await _check_slack(services, None)
        async with running_jobs(services):
            log.info("working")
            yield services


@asynccontextmanager
async def running_jobs(services: Services) -> AsyncIterator[None]:
    async with _in_background(services.reader.keep_trying()):
        # A slow download must not keep mail waiting. What comes meanwhile is read afterwards.
        with suppress(TimeoutError):
            await asyncio.wait_for(services.reader.tried.wait(), _SECONDS_FOR_THE_READER)
        async with Scheduler(services, _runner(services.database)).running():
            yield


def _runner(database: Database) -> Runner:
    if database.file:
        return LocalRunner(database, database.file)
    from bot.runners.postgres import PostgresRunner  # Needs the `postgres` extra.

    return PostgresRunner(database)


def _subscription(settings: Settings, stack: AsyncExitStack) -> Subscription | None:
    """A topic alone would slow the polling down with nothing to make up for it."""
    if not (settings.inboxcue_pubsub_topic or settings.inboxcue_pubsub_subscription):
        return None
    settings.require("inboxcue_pubsub_topic")
    return stack.enter_context(closing(Subscription(settings)))


async def _check_slack(services: Services, app_token: str | None) -> None:
    """A token that Slack rejects stops the start. A Slack that is down does not."""
    for token in (None, app_token) if app_token else (None,):
        name = "SLACK_APP_TOKEN" if token else "SLACK_BOT_TOKEN"
        try:
            await services.slack.check_token(token)
        except SlackRefused as error:
            raise UserError(f"Slack refused {name} ({error}). Run `inboxcue doctor`.") from None
        except SlackError as error:
            log.warning("Slack is not answering yet", extra={"cause": str(error)})


async def _replan(services: Services) -> None:
    """The settings may have changed: digest times, the zone, privacy rules, the reader or push."""
    async with services.database.writing(EVERYONE) as tx:
        await tx.quiet.end_all()
        accounts = await tx.accounts.all()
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
