import asyncio
import os
import signal
import sys
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from bot.app import running
from bot.clock import system_clock
from bot.config import load_settings, with_private_rules
from bot.demo.exported import exported_inbox
from bot.demo.invented import invented_inbox
from bot.demo.mail import Inbox
from bot.demo.once import approve_first_answer
from bot.demo.page.server import serving
from bot.demo.stage import model_settings, staged
from bot.offline.owner import given_profile, parse_now


def main(
    mbox: Path | None,
    profile_file: Path | None,
    now: str | None,
    port: int,
    *,
    once: bool,
    model: bool,
) -> None:
    overrides = model_settings() if model else {}
    if once:
        overrides["inboxcue_undo_seconds"] = 1
    inbox = _inbox(mbox, profile_file, now)
    if model:
        inbox = replace(inbox, profile=with_private_rules(inbox.profile, load_settings()))
    if inbox.left_out:
        print(
            f"Messages left out as unreadable, undated or past the size limit: {inbox.left_out:,}",
            file=sys.stderr,
        )
    _keep_loopback_off_proxies()
    with suppress(asyncio.CancelledError):
        asyncio.run(_play(inbox, overrides, None if once else port))


def _inbox(mbox: Path | None, profile_file: Path | None, now: str | None) -> Inbox:
    profile = given_profile(profile_file)
    moment = None if now is None else parse_now(now, profile)
    if mbox is not None:
        return exported_inbox(mbox, profile, moment, system_clock())
    inbox = invented_inbox(moment or system_clock(), profile.timezone)
    if profile_file is None:
        return inbox
    # The invented mail is addressed to its invented owner, whoever the profile describes.
    owner = {"name": inbox.profile.name, "addresses": inbox.profile.addresses}
    return replace(inbox, profile=profile.model_copy(update=owner))


async def _play(inbox: Inbox, overrides: dict[str, Any], port: int | None) -> None:
    _cancel_on_signals()
    async with staged(inbox, overrides) as stage, AsyncExitStack() as page:
        url = "" if port is None else await page.enter_async_context(serving(stage, port))
        async with running(stage.settings, clock=stage.clock, profile=stage.profile):
            await stage.slack.connected()
            if url:
                print(f"The demo is at {url}\nPress Ctrl+C to stop it.", flush=True)
                await asyncio.Event().wait()
            else:
                await approve_first_answer(stage)


def _keep_loopback_off_proxies() -> None:
    """Calls to the stand-ins carry mail, which must not leave this machine through a proxy."""
    exempt = os.environ.pop("no_proxy", "") or os.environ.get("NO_PROXY", "")
    os.environ["NO_PROXY"] = "*" if exempt == "*" else f"127.0.0.1,{exempt}".rstrip(",")


def _cancel_on_signals() -> None:
    """The temporary database holds mail, so it has to go however the demo is stopped."""
    task = asyncio.current_task()
    if task and sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
