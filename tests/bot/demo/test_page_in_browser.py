"""The page in Chromium, with the real app behind it."""

import re

import pytest
from playwright.async_api import expect

from tests.bot.demo.browser import MARKUP, button, opened, stage_with_app

pytestmark = pytest.mark.browser


@pytest.fixture
def undo_seconds():
    """On the real clock, so a test that acts within the window names a longer one."""
    return 1


@pytest.fixture
async def stage(undo_seconds):
    async with stage_with_app(undo_seconds) as stage:
        yield stage


@pytest.fixture
async def page(stage):
    async with opened(stage) as page:
        await expect(button(page, "Approve")).to_be_visible()
        await expect(page.locator("#messages")).not_to_contain_text("still being read")
        yield page


@pytest.mark.parametrize("undo_seconds", [10])
async def test_a_reply_is_approved_from_the_keyboard(stage, page):
    await page.keyboard.press("j")
    for _ in range(10):
        if await page.evaluate("document.activeElement.textContent") == "Approve":
            break
        await page.keyboard.press("j")
    await page.keyboard.press("Enter")
    await expect(button(page, "Undo")).to_be_focused()
    await expect(page.locator("#threads")).to_contain_text("Triage/Replied")
    await page.locator("[data-list=sent]").click()
    await expect(page.locator("#sent")).to_contain_text("In-Reply-To")
    assert len(stage.mailbox.sent_by_api) == 1


async def test_an_edited_reply_is_sent_as_typed(stage, page):
    await button(page, "Edit").click()
    await page.locator("#modal textarea").fill("")
    await page.locator("#modal footer .primary").click()
    await expect(page.locator("#modal")).to_contain_text("required")
    await page.locator("#modal textarea").fill("jk <b>typed</b> by hand")
    await page.locator("#modal footer .primary").click()
    await expect(page.locator("#modal")).to_be_hidden()
    await expect(page.locator("#sent")).to_contain_text("jk <b>typed</b> by hand")


async def test_words_typed_under_the_digest_are_previewed_and_sent(stage, page):
    await button(page, "Reply in thread").click()
    await page.get_by_label("Reply in thread").fill("1 ringing you in 5 & bringing Ishaan 👍")
    await page.keyboard.press("Enter")
    preview = page.locator(".replies .bot")
    await expect(preview).to_contain_text("To callum@skerryferries.example")
    assert stage.mailbox.sent_by_api == []

    await button(preview, "Approve").click()
    await expect(page.locator("#sent")).to_contain_text("ringing you in 5 & bringing Ishaan 👍")


async def test_words_typed_in_the_box_find_mail_that_is_then_answered(stage, page):
    await page.get_by_label("Message or command").fill("data processing terms")
    await page.keyboard.press("Enter")
    results = page.locator(".replies .bot")
    await expect(results).to_contain_text("Data processing terms")
    await expect(button(results, "Open")).to_be_in_viewport()
    await button(results, "Open").click()
    card = page.locator("#messages > article.bot", has_text="Data processing terms")
    await button(card, "Edit").click()
    await page.locator("#modal textarea").fill("One more thing.")
    await page.locator("#modal footer .primary").click()

    await expect(page.locator("#sent")).to_contain_text("One more thing.")


async def test_edit_takes_a_snippet_and_completes_a_name(stage, page):
    await button(page, "Edit").click()
    await page.locator("#modal select").select_option(label="call")
    await expect(page.locator("#modal textarea")).to_have_value(re.compile("Easier by phone"))
    await page.get_by_label("Bcc", exact=True).fill("ishaan")
    await page.get_by_role("option", name="ishaan@tidewheel.example").click()
    await page.locator("#modal footer .primary").click()
    await expect(page.locator("#sent")).to_contain_text("Bcc: ishaan@tidewheel.example")


async def test_markup_in_a_new_mail_stays_text(page):
    await button(page, "Deliver a mail").click()
    await page.get_by_label("Subject").fill(f"Production is down {MARKUP}")
    await page.locator("#compose [name=sender]").fill('"<b>Cal</b>" <callum@skerryferries.example>')
    await button(page.locator("#compose"), "Deliver").click()
    for pane in ("#messages", "#threads"):
        await expect(page.locator(pane)).to_contain_text(MARKUP)
        await expect(page.locator(pane).locator("img, mark, b b")).to_have_count(0)


@pytest.mark.parametrize("undo_seconds", [15])
async def test_a_reply_during_the_undo_window_stops_the_send(stage, page):
    await page.locator("#threads summary", has_text="Checkout is down").click()
    await button(page, "Approve").click()
    await button(page, "Deliver a reply").click()
    await button(page.locator("#compose"), "Deliver").click()
    await expect(page.locator("#messages")).to_contain_text("Not sent")
    assert stage.mailbox.sent_by_api == []


async def test_a_redraw_keeps_the_readers_place(page):
    await page.locator("#messages").evaluate("(pane) => pane.scrollTo(0, pane.scrollHeight)")
    await button(page, "Add to calendar").click()
    await expect(page.locator("#events")).not_to_be_empty()
    await expect(page.locator("#messages")).to_contain_text("on your calendar")
    await expect(button(page, "Review")).to_be_in_viewport()


async def test_a_menu_asks_for_confirmation_and_sends_the_chosen_option(stage, page):
    def plain(text):
        return {"type": "plain_text", "text": text}

    async def acknowledge(route):
        await route.fulfill(json={})

    confirm = {key: plain(key.title()) for key in ("title", "text", "confirm", "deny")}
    options = [{"text": plain(name), "value": name} for name in ("First", "Second")]
    menu = {"type": "overflow", "options": options, "confirm": confirm}
    block = {"type": "section", "text": plain("Choose"), "accessory": menu}
    stage.owner.workspace.answer(stage.owner, stage.owner.channel, {"blocks": [block]})
    await page.route("**/click", acknowledge)
    async with page.expect_request("**/click") as sent:
        for option, answer in (("First", "Deny"), ("Second", "Confirm")):
            await page.locator(".overflow summary").last.click()
            await button(page, option).click()
            await button(page, answer).click()
    assert (await sent.value).post_data_json["option"]["value"] == "Second"


async def test_every_view_fits_a_phone(page):
    async def fits():
        return await page.evaluate(
            "[...document.querySelectorAll('html, #messages, #home, .list')]"
            ".every((pane) => pane.scrollWidth <= Math.min(390, pane.clientWidth))"
        )

    await page.set_viewport_size({"width": 390, "height": 844})
    await button(page, "⋯").click()
    await expect(page.locator("#modal")).to_be_in_viewport(ratio=1)
    await page.keyboard.press("Escape")
    await expect(page.locator("#modal")).to_be_hidden()
    await page.get_by_label("Message or command").fill("/triage help")
    await page.keyboard.press("Enter")
    await expect(page.locator("#messages")).to_contain_text("only visible to you")
    assert await fits()
    for tab, content in (("Home", "#home .block"), ("Mailbox", "#threads .row")):
        await button(page, tab).click()
        await expect(page.locator(content).first).to_be_visible()
        assert await fits()
