"""Everything that can be sent, in Chromium, with the real app behind the page."""

import pytest
from playwright.async_api import expect

from tests.bot.demo.browser import FITS, attach, button, opened, stage_with_app
from tests.support.world import eventually, files_of

pytestmark = pytest.mark.browser

NKECHI = "nkechi@tidewheel.example"


@pytest.fixture
async def stage():
    async with stage_with_app(undo_seconds=1) as stage:
        yield stage


@pytest.fixture
async def page(stage):
    async with opened(stage) as page:
        await page.set_viewport_size({"width": 390, "height": 844})
        await expect(button(page, "Approve")).to_be_visible()
        await expect(page.locator("#messages")).not_to_contain_text("still being read")
        yield page


def posts(page):
    """Without the answers to commands, which may come before or after what they announce."""
    return page.locator("#messages > .bot", has_not_text="only visible to you")


def last(page):
    return posts(page).last


async def command(page, text):
    await page.get_by_label("Message or command").fill(f"/triage {text}")
    await page.keyboard.press("Enter")


async def open_card(page, words):
    await command(page, f"why {words}")
    await expect(last(page)).to_contain_text("Still open")
    await button(last(page), "Open").click()
    await expect(button(last(page), "⋯")).to_be_visible()
    return posts(page).nth(await posts(page).count() - 1)


async def test_a_file_is_read_shown_and_forwarded(stage, page):
    card, modal = await open_card(page, "hosting renewal"), page.locator("#modal")
    await button(card, "Files").click()
    await button(modal, "Read").click()
    await expect(modal).to_contain_text("billed quarterly")
    await button(modal, "Show here").click()
    await eventually(lambda: stage.owner.shared)
    await button(modal, "Close").click()

    await button(card, "Forward").click()
    await modal.get_by_label("To", exact=True).fill("yus")
    await modal.get_by_role("option", name="yusuf@").click()
    await attach(page, modal, ("notes.txt", b"Mine."))
    assert await page.evaluate(FITS)
    await button(modal, "Preview").click()
    await expect(last(page)).to_contain_text("notes.txt (1 kB)")
    await button(last(page), "Approve").click()

    [sent] = await eventually(lambda: stage.mailbox.sent_by_api)
    assert files_of(sent).keys() == {"notes.txt", "hosting-2-years.pdf"}


async def test_new_mail_is_scheduled_cancelled_on_home_and_sent(stage, page):
    await command(page, "write kit@press.example The timetable is ready.")
    await button(page, "Send later").click()
    await page.locator("#modal").get_by_label("Send at").fill("2026-05-22T08:30")
    await button(page.locator("#modal"), "Approve").click()
    await expect(last(page)).to_contain_text("To be sent Fri 22 May 08:30")

    await button(page, "Home").click()
    await button(page.locator("#home"), "Cancel").click()
    await expect(page.locator("#home")).to_contain_text("New mail · To kit@press.example")
    await button(page.locator("#home"), "Approve").click()
    await expect(page.locator("#sent")).to_contain_text("The timetable is ready.")


@pytest.mark.parametrize(
    ("words", "shown", "sent"),
    [
        ("weekly operations", "clashes with your calendar on Fri 29 May", "Accept"),
        ("pier walk-through", "Tuesday at 10am works", "Tuesday at 10am works"),
        ("season prices", "UTC", "UTC"),
        ("meet liv", "Bcc rosalind@", "Good to be introduced"),
    ],
)
async def test_one_tap_answers(page, words, shown, sent):
    card = await open_card(page, words)
    await expect(card).to_contain_text(shown)
    await button(card, "Approve").click()

    await expect(page.locator("#sent")).to_contain_text(sent)


async def test_an_event_is_moved_to_a_time_that_suits_its_guest(stage, page):
    modal, [busy, _] = (
        page.locator("#modal"),
        stage.mailbox.shared_calendars[NKECHI].events.values(),
    )
    await command(page, "calendar")
    await button(modal, "New event").click()
    await modal.get_by_label("Title").fill("Board pack")
    await modal.get_by_label("Starts").fill(busy["start"]["dateTime"][:16])
    await modal.get_by_label("Guests", exact=True).fill("nke")
    await modal.get_by_role("option", name=NKECHI).click()
    assert await page.evaluate(FITS)
    await button(modal, "Preview").click()
    await expect(last(page)).to_contain_text(f"It clashes for {NKECHI}")

    await last(page).get_by_role("button", name=":").first.click()
    await expect(last(page)).to_contain_text("free for you and your guests")
    await button(last(page), "Approve").click()
    [(guest, _)] = await eventually(lambda: stage.mailbox.guests_heard)
    assert guest == NKECHI


async def test_a_muted_card_gives_a_to_do_and_sent_mail_a_reminder(page):
    card, modal = await open_card(page, "hosting renewal"), page.locator("#modal")
    await button(card, "⋯").click()
    await button(modal, "Mute thread").click()
    await expect(button(modal, "Mute thread")).to_be_hidden()
    await button(modal, "Close").click()
    await expect(button(card, "Undo")).to_be_visible()
    await button(card, "⋯").click()
    await button(modal, "Add to-do").click()
    await modal.get_by_label("To do").fill("Compare the prices today")
    await button(modal, "Add").click()
    await expect(modal).to_be_hidden()
    await command(page, "todo water the ferns today")
    await command(page, "todo")
    await expect(last(page)).to_contain_text("Compare the prices")
    await expect(last(page)).to_contain_text("water the ferns")

    await command(page, "write kit@press.example The proofs are ready.")
    await button(last(page).filter(has_text="New mail"), "Approve").click()
    await button(last(page), "⋯").click()
    await expect(button(modal, "Remind me")).to_be_visible()
