"""Files, times and choices in Chromium, with a small Bolt app behind the page."""

from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from bot.demo.invented import invented_inbox
from bot.demo.stage import staged
from bot.domain.files import MOST_BYTES
from tests.bot.demo.bolt import listening, option, serve_mail_form
from tests.bot.demo.browser import FITS, attach, button, opened
from tests.support.world import eventually

pytestmark = pytest.mark.browser

NAME = "<img src=x onerror=alert(1)> &amp; " + "o" * 60 + ".html"


@pytest.fixture
async def stage():
    inbox = invented_inbox(datetime(2026, 5, 20, 10, tzinfo=UTC), "Asia/Kolkata")
    async with staged(inbox, {}) as stage:
        yield stage
    assert stage.slack.violations == []


@pytest.fixture
def slack(stage):
    return stage.slack


@pytest.fixture
def states(app):
    return serve_mail_form(app)


@pytest.fixture
async def page(stage, app, client, states):
    @app.event("message")
    async def ignore():
        pass

    await client.chat_postMessage(channel=stage.owner.id, text="A card")
    async with listening(stage.slack, app), opened(stage) as page:
        await page.set_viewport_size({"width": 390, "height": 844})
        yield page


async def test_every_input_of_a_form_reaches_the_bot(stage, page, states):
    await stage.owner.command()
    modal, asking = page.locator("#modal"), page.locator("#confirm")
    await modal.get_by_label("To", exact=True).click()
    await expect(modal.get_by_role("option", name="Usual")).to_be_visible()
    await page.keyboard.press("Escape")
    await page.keyboard.press("ArrowDown")
    await modal.get_by_role("option", name="Usual").click()
    await modal.get_by_label("From").select_option("home")
    await modal.get_by_label("a.png").first.uncheck()
    for answer, held in (("No", "Keep"), ("Yes", "Wait")):
        await modal.get_by_label("Wait").click()
        await button(asking, answer).click()
        await expect(modal.get_by_label(held)).to_be_checked()
    await expect(modal.get_by_label("When")).to_have_value("2027-01-15T13:30")
    await modal.get_by_label("When").fill("2027-03-05T09:30")
    await attach(page, modal, ("wrong.txt", b"w"), (NAME, b"<p>"))
    await attach(page, modal, ("third.txt", b"t"))
    await expect(modal).to_contain_text("Upload at most 2 files.")
    await button(modal, "Remove wrong.txt").click()
    assert await page.evaluate(FITS)
    for answer in ("No", "Yes"):
        await button(modal, "Discard").click()
        await button(asking, answer).click()
    await eventually(lambda: states)
    await button(modal, "Send").click()
    await expect(modal).to_be_hidden()

    at_click, state = states
    assert at_click == state
    assert state["To"]["selected_options"] == [option("Usual")]
    assert state["From"]["selected_option"] == option("Home")
    assert state["Then"]["selected_option"] == option("Wait")
    assert [each["value"] for each in state["Include"]["selected_options"]] == ["2"]
    assert state["When"]["selected_date_time"] == datetime(2027, 3, 5, 4, tzinfo=UTC).timestamp()
    assert [(each["name"], each["size"]) for each in state["Files"]["files"]] == [(NAME, 3)]


async def test_files_go_with_a_message_and_one_is_deleted(stage, page):
    await button(page, "Reply in thread").click()
    await attach(page, page.locator(".box"), (NAME, b"<p>"), ("b.txt", b"b"))
    await button(page, "Send reply").click()
    mine = page.locator(".replies .owner")
    await button(mine, "Delete b.txt").click()
    await expect(mine.locator(".file")).to_contain_text([NAME, "This file was deleted."])
    await expect(page.locator("#messages").locator("img, .token")).to_have_count(0)
    assert await page.evaluate(FITS)

    await page.get_by_label("Message or command").fill("Large")
    await attach(page, page.locator("#command"), ("big.bin", bytes(MOST_BYTES + 1)))
    await button(page.locator("#command"), "Send").click()
    await expect(page.locator("#messages > .owner")).to_contain_text("25.0 MB")
    large = stage.owner.typed[-1]
    assert (large.text, len(large.files[0].data)) == ("Large", MOST_BYTES + 1)


async def test_a_file_that_the_bot_shared_is_downloaded(stage, client, page):
    place = {"channel": stage.owner.channel, "thread_ts": stage.owner.messages[0].ts}
    await client.files_upload_v2(**place, filename="å.html", file=b"<script>alert(1)</script>")
    async with page.expect_download() as downloading:
        await page.locator(".replies .bot").get_by_role("link", name="å.html").click()
    saved = await downloading.value
    assert (await saved.path()).read_bytes() == b"<script>alert(1)</script>"
    await expect(page.get_by_label("Delete å.html")).to_have_count(0)
