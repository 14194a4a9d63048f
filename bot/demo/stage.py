"""Sets the stage for the real app: both stand-ins, a mailbox, and settings that lead only there."""

import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cryptography.fernet import Fernet

from bot.clock import Clock
from bot.config import Settings, load_settings
from bot.demo.google import GoogleStandIn, Mailbox
from bot.demo.mail import Inbox
from bot.demo.slack import SlackStandIn, User
from bot.errors import UserError
from bot.reader import ReaderSlot, reader_setting
from triage.profile import Profile

_MODEL_SETTINGS = (
    "anthropic_api_key",
    "anthropic_workspace_id",
    "inboxcue_local_model",
    "inboxcue_local_reasoning",
    "inboxcue_model_url",
    "inboxcue_triage_model",
    "inboxcue_draft_model",
    "inboxcue_daily_budget_usd",
    "inboxcue_model_calls_per_minute",
)


@dataclass(frozen=True)
class Stage:
    settings: Settings
    profile: Profile
    clock: Clock
    slack: SlackStandIn
    owner: User
    mailbox: Mailbox


def model_settings() -> dict[str, Any]:
    """Beside INBOXCUE_READER, all that the demo takes from the environment, when asked to."""
    real = load_settings()
    if not (real.anthropic_api_key or real.inboxcue_local_model):
        raise UserError("--model needs a model. Set ANTHROPIC_API_KEY or INBOXCUE_LOCAL_MODEL.")
    return {name: getattr(real, name) for name in _MODEL_SETTINGS}


@asynccontextmanager
async def staged(inbox: Inbox, overrides: Mapping[str, Any]) -> AsyncIterator[Stage]:
    # A first download would otherwise outlast the wait for the first digest.
    await ReaderSlot(reader_setting()).load_aside()
    clock, profile = _running_on_from(inbox.now), inbox.profile
    async with GoogleStandIn(clock) as google, SlackStandIn(clock) as slack:
        mailbox = _filled_mailbox(google, inbox)
        owner = slack.add_user("U0OWNER", name=profile.name, tz=profile.timezone)
        with TemporaryDirectory(prefix="inboxcue-demo-") as folder:
            # A field that is not given here would be read from the environment.
            values = {name: field.default for name, field in Settings.model_fields.items()}
            for name, value in (google.environment() | slack.environment()).items():
                values[name.lower()] = value
            values |= {
                "slack_user_id": owner.id,
                "google_refresh_token": mailbox.refresh_token,
                "database_url": f"sqlite:///{Path(folder, 'demo.db')}",
                "inboxcue_secret_key": Fernet.generate_key().decode(),
                "inboxcue_profile": Path(folder, "email-profile.md"),
                "inboxcue_poll_seconds": 1,
                "inboxcue_reader": reader_setting(),
                **overrides,
            }
            yield Stage(Settings(**values), profile, clock, slack, owner, mailbox)


def _running_on_from(moment: datetime) -> Clock:
    started, origin = time.monotonic(), moment.astimezone(UTC)
    return lambda: origin + timedelta(seconds=time.monotonic() - started)


def _filled_mailbox(google: GoogleStandIn, inbox: Inbox) -> Mailbox:
    address, *aliases = inbox.profile.addresses
    mailbox = google.add_mailbox(
        address,
        name=inbox.profile.name,
        aliases=aliases,
        signature_html=inbox.signature_html,
        calendar=True,
    )
    thread_ids: dict[str, str] = {}
    for one in inbox.deliveries:
        known = thread_ids.get(one.thread)
        stored = mailbox.deliver(one.raw, labels=one.labels, thread_id=known, at=one.at)
        thread_ids[one.thread] = stored.thread_id
    for title, start in inbox.meetings.items():
        mailbox.add_event(start, start + timedelta(hours=1), title)
    for colleague, starts in inbox.colleagues.items():
        theirs = mailbox.shared_calendars[colleague] = google.add_mailbox(colleague, calendar=True)
        for start in starts:
            theirs.add_event(start, start + timedelta(hours=1))
    return mailbox
