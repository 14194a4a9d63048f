import asyncio

import pytest

from bot.demo.google.mailbox import GMAIL_SCOPES
from bot.store.tables import ConnectLink, Mailbox


def has_access(mailbox):
    return not mailbox.grants[mailbox.refresh_token].revoked


async def held_tokens(world):
    return await world.rows(ConnectLink, ConnectLink.sealed_token.is_not(None))


async def test_a_newcomer_connects_and_gets_a_digest(world, browser):
    world.receive()
    page = await browser.consent(await browser.link(world.owner), world.mailbox)
    assert page.headers["Cache-Control"] == "no-store"
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert not await world.rows(Mailbox)

    assert await browser.enter(world.owner, f" {page.code[:4]} {page.code[4:]}") == {}
    await world.advance(minutes=11)
    assert "Layouts" in world.owner.messages[0].text
    assert has_access(world.mailbox)
    assert not await held_tokens(world)


async def test_no_code_is_needed_when_slack_vouches_for_the_address(world, browser, sanas):
    world.slack.scopes.add("users:read.email")
    user = world.slack.add_user("U0VOUCHED", email="Sana@quarry.example")
    page = await browser.consent(await browser.link(user), sanas)
    assert (page.status, page.code) == (200, "")
    assert [mailbox.address for mailbox in await world.rows(Mailbox)] == [sanas.address]


async def test_a_forwarded_link_connects_nothing_and_its_token_is_revoked(world, browser):
    sender = world.slack.add_user("U0SENDER", name="<b>Ines</b> & co")
    world.receive()
    page = await browser.consent(await browser.link(sender), world.mailbox)
    assert "&lt;b&gt;Ines&lt;/b&gt; &amp; co" in page.text
    assert "U0SENDER" in page.text
    assert "Do not pass this code on" in page.text

    await world.advance(minutes=10, seconds=1)
    assert not await world.rows(Mailbox)
    assert not sender.messages
    assert world.mailbox.address not in sender.home.text
    assert not has_access(world.mailbox)
    assert not await held_tokens(world)


async def test_a_code_serves_only_its_links_owner_and_survives_no_guessing(world, browser, sanas):
    page = await browser.consent(await browser.link(world.owner), world.mailbox)
    await browser.consent(await browser.link(world.stranger), sanas)
    assert await browser.enter(world.stranger, page.code)

    assert await browser.enter(world.owner, "1")
    for attempt in ("2", "3", page.code):
        assert await world.submit({"Code": attempt})
    assert not await world.rows(Mailbox)
    assert not has_access(world.mailbox)


async def test_a_forwarded_link_does_not_cut_off_the_mailboxs_real_owner(world, browser):
    abandoned = await browser.consent(await browser.link(world.stranger), world.mailbox)
    await browser.connect(world.owner, world.mailbox)
    refused = await browser.consent(await browser.link(world.stranger), world.mailbox)
    assert abandoned.code
    assert (refused.status, refused.code) == (400, "")
    assert "another Slack user" in refused.text

    await world.advance(minutes=11)
    assert not any(grant.revoked for grant in world.mailbox.grants.values())
    assert not await held_tokens(world)


async def test_a_link_works_once(world, browser):
    link = await browser.link(world.owner)
    pages = await asyncio.gather(browser.get(link), browser.get(link))
    assert sorted(page.status for page in pages) == [200, 400]
    for again in (link, *(page.url for page in pages)):
        assert "already used" in (await browser.get(again)).text
    assert await browser.link(world.owner) != link


async def test_a_link_expires(world, browser):
    link = await browser.link(world.owner)
    await world.advance(minutes=30)
    assert "expired" in (await browser.consent(link, world.mailbox)).text
    assert (await browser.consent(await browser.link(world.owner), world.mailbox)).code


@pytest.mark.parametrize("query", ["", "?state=%00%ff<script>&code=1"])
async def test_a_mangled_link_gets_a_plain_refusal(browser, query):
    for path in ("connect", "callback"):
        page = await browser.get(f"{browser.root}/google/{path}{query}")
        assert page.status == 400
        assert "<script" not in page.text


@pytest.mark.parametrize(
    "team_settings", [{"inboxcue_allowed_domains": "@Quarry.example, b.example"}]
)
async def test_only_allowed_domains_connect(world, browser):
    for address in ("ines@notquarry.example", "ines@quarry.example.net.example"):
        outside = world.google.add_mailbox(address)
        page = await browser.consent(await browser.link(world.owner), outside)
        assert (page.status, page.code) == (400, "")
        assert not has_access(outside)
    await browser.connect(world.owner, world.mailbox)
    assert len(await world.rows(Mailbox)) == 1


@pytest.mark.parametrize("calendar", [True, False])
async def test_declining_at_google_is_explained(world, browser, calendar):
    world.google.oauth.declined_scopes = set(GMAIL_SCOPES)
    world.mailbox.allows_calendar = calendar
    page = await browser.consent(await browser.link(world.owner), world.mailbox)
    assert page.status == 400
    assert "Home tab" in page.text


async def test_reconnecting_ones_own_mailbox_needs_no_code(world, browser):
    await browser.connect(world.owner, world.mailbox)
    world.mailbox.revoke()
    await world.poll()
    assert not (await browser.consent(await browser.link(world.owner), world.mailbox)).code
    await world.poll()
    assert "again" in world.latest.text
