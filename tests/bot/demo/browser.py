"""The demo page in Chromium, which may log no error and load nothing from elsewhere."""

import shutil
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from playwright.async_api import async_playwright, expect

from bot.app import running
from bot.demo.invented import invented_inbox
from bot.demo.page.server import serving
from bot.demo.stage import staged

expect.set_options(timeout=30_000)

LOOPBACK_ONLY = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FITS = (
    "[...document.querySelectorAll('html, #messages, #modal .body')]"
    ".every((pane) => pane.scrollWidth <= Math.min(390, pane.clientWidth))"
)
MARKUP = "<img src=x onerror=alert(1)> <!channel> <b>bold</b> &amp; *now*"


@asynccontextmanager
async def opened(stage):
    chromium = shutil.which("chromium")
    assert chromium, "Install Chromium to run this test."
    problems = []
    async with serving(stage, 0) as url, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=LOOPBACK_ONLY)
        page = await browser.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(url) or problems.append(sent.url))
        await page.goto(url)
        yield page
        await browser.close()
    assert problems == []


def button(scope, label):
    return scope.get_by_role("button", name=label, exact=True).first


async def attach(page, scope, *files):
    async with page.expect_file_chooser() as choosing:
        await button(scope, "Attach files").click()
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files]
    await (await choosing.value).set_files(chosen)


@asynccontextmanager
async def stage_with_app(undo_seconds):
    inbox = invented_inbox(datetime(2026, 5, 20, 10, tzinfo=UTC), "UTC")
    async with (
        staged(inbox, {"inboxcue_undo_seconds": undo_seconds}) as stage,
        running(stage.settings, clock=stage.clock, profile=stage.profile),
    ):
        await stage.slack.connected()
        yield stage
    assert stage.slack.violations == [], stage.slack.violations
