"""Members connect mailboxes on a real Dovecot, by a password on our own page."""

import asyncio
import logging
from uuid import uuid4

import pytest
from pydantic import ValidationError

from bot.clock import system_clock
from bot.configured_owner import check_configured_owner
from bot.domain.mailbox import Servers
from bot.errors import UserError
from bot.mailboxes.imap.account import Account
from bot.mailboxes.imap.dialer import Dialer
from bot.mailboxes.imap.sign_in import ImapSignIn
from bot.setup import doctor
from bot.store.tables import ConnectLink, Mailbox
from tests.flows.team.conftest import Page
from tests.support.dovecot import PASSWORD
from tests.support.world import COLLEAGUE, QUESTION, Clock, letter, settings_from

on_dovecot = pytest.mark.dovecot
NO_GOOGLE = {"google_client_id": None, "google_client_secret": None, "google_refresh_token": None}


@pytest.fixture
def team_settings():
    return {
        "inboxcue_allowed_mail_hosts": "LocalHost",
        "inboxcue_allowed_domains": "quarry.example",
    }


@pytest.fixture
def mailbox(dovecot):
    mailbox = dovecot().mailbox(f"{uuid4().hex}@quarry.example")
    mailbox.user = mailbox.address
    return mailbox


@pytest.fixture
def dialled(monkeypatch):
    """The password of each real IMAP connection."""
    passwords, dial = [], Dialer.dial
    monkeypatch.setattr(
        Dialer, "dial", lambda self: passwords.append(self.account.password) or dial(self)
    )
    return passwords


async def link_of(world, user):
    return (await world.home(user)).control("Connect another mailbox").element["url"]


async def post(browser, link, **fields):
    async with browser.session.post(link, data=fields) as answer:
        return Page(answer.status, await answer.text(), str(answer.url), answer.headers)


async def sign_in(browser, link, mailbox, **changes):
    ports = mailbox.server.ports
    fields = {
        "address": mailbox.address,
        "imap": f"imaps://localhost:{ports['imaps']}",
        "smtp": f"smtp://localhost:{ports['submission']}",
        "password": PASSWORD,
    }
    return await post(browser, link, **fields | changes)


async def diagnosis(world):
    return " ".join([finding.text async for finding in doctor.examine(world.services.settings)])


async def connect(world, browser, mailbox):
    mailbox.deliver(bytes(letter(COLLEAGUE, "Garden", QUESTION, world.clock(), to=mailbox.address)))
    page = await sign_in(browser, await link_of(world, world.owner), mailbox)
    assert not await world.rows(Mailbox)
    assert await browser.enter(world.owner, page.code) == {}
    await world.poll()
    return page


@on_dovecot
async def test_a_member_connects_and_answers_and_the_password_shows_nowhere(
    world, browser, mailbox, caplog
):
    caplog.set_level(logging.DEBUG, "bot")
    link = await link_of(world, world.owner)
    assert 'name="password"' not in (await browser.get(link)).text
    form = (await post(browser, link, address=mailbox.address)).text
    assert form.index("smtps://localhost") < form.index('name="password"')

    page = await connect(world, browser, mailbox)
    await world.click(digest := await world.digest(), "Approve")
    await world.poll()

    assert (len(mailbox.deliveries), "✅ Sent" in digest.text) == (1, True)
    [row] = await world.rows(Mailbox)
    assert "ssword" not in row.sealed_token
    assert PASSWORD not in page.text + page.url + caplog.text + world.owner.home.text
    assert "already used" in (await sign_in(browser, link, mailbox)).text


@on_dovecot
async def test_what_is_not_allowed_is_refused_before_any_connection(
    world, browser, mailbox, dialled
):
    link, ports = await link_of(world, world.owner), mailbox.server.ports
    for change, words in [
        ({"imap": f"imaps://127.0.0.1:{ports['imaps']}"}, "127.0.0.1 is not allowed"),
        ({"smtp": f"smtps://127.0.0.1:{ports['submissions']}"}, "127.0.0.1 is not allowed"),
        ({"imap": f"imaps://sana@localhost:{ports['imaps']}"}, "Leave the name out"),
        ({"smtp": f"smtps://sana@localhost:{ports['submissions']}"}, "Leave the name out"),
        ({"imap": f"imaps://me:{PASSWORD}@localhost"}, "must not hold the password"),
        ({"address": "ines@elsewhere.example"}, "Only mailboxes at quarry.example"),
        ({"address": "ines"}, "not a mail address"),
        ({"password": "two\r\nlines"}, "on one line"),
    ]:
        page = await sign_in(browser, link, mailbox, **change)
        assert (page.status, words in page.text, PASSWORD in page.text) == (400, True, False)
    assert dialled == []
    assert (await sign_in(browser, link, mailbox)).code


@on_dovecot
async def test_a_link_has_three_tries_even_all_at_once(world, browser, mailbox, dialled):
    link = await link_of(world, world.owner)
    first = await sign_in(browser, link, mailbox, password="guess-0")
    assert "refused the password" in first.text
    assert "guess-0" not in first.text
    await asyncio.gather(*(sign_in(browser, link, mailbox, password="guess") for _ in range(5)))

    assert "already used" in (await sign_in(browser, link, mailbox)).text
    assert len(dialled) == 3
    assert await link_of(world, world.owner) != link


@on_dovecot
async def test_a_forwarded_link_connects_nothing_and_its_password_is_erased(
    world, browser, mailbox
):
    page = await sign_in(browser, await link_of(world, world.stranger), mailbox)
    assert "Do not pass this code on" in page.text

    await world.advance(minutes=11)
    assert not await world.rows(Mailbox)
    assert not await world.rows(ConnectLink, ConnectLink.sealed_token.is_not(None))


@on_dovecot
async def test_connecting_again_keeps_everything_and_is_only_for_its_owner(world, browser, mailbox):
    await connect(world, browser, mailbox)
    [row] = await world.rows(Mailbox)
    async with world.services.database.writing(row.account_id) as tx:
        stored = world.services.vault.open(row.sealed_token)
        outdated = world.services.vault.seal(stored.replace(PASSWORD, "outdated"))
        (await tx.mailboxes.get(row.id)).sealed_token = outdated
    await world.poll()
    assert "refused the password" in world.latest.text

    other = await sign_in(browser, await link_of(world, world.stranger), mailbox)
    assert "another Slack user" in other.text
    again = await sign_in(browser, await link_of(world, world.owner), mailbox)
    await world.poll()
    assert (again.status, again.code) == (200, "")
    assert "I can read" in world.latest.text
    assert [one.id for one in await world.rows(Mailbox)] == [row.id]
    assert "Garden" in (await world.home()).text


@on_dovecot
async def test_a_host_that_is_taken_off_the_list_is_left_alone(world, browser, mailbox, dialled):
    await connect(world, browser, mailbox)
    digest = await world.digest()
    world.settings["inboxcue_allowed_mail_hosts"] = ""
    await world.restart()
    dialled.clear()
    await world.poll()
    assert "no longer allows localhost" in world.latest.text

    await world.click(digest, "Approve")
    await world.poll()
    assert "Not sent" in digest.text
    assert "no longer allows localhost" in await diagnosis(world)
    assert (dialled, mailbox.deliveries) == ([], [])

    world.settings["inboxcue_allowed_mail_hosts"] = "localhost"
    await world.restart(minutes=2)
    await world.poll()
    assert any("I can read" in message.text for message in world.owner.messages)


@on_dovecot
async def test_the_operators_own_mailbox_needs_no_listing(world, dovecot):
    mailbox = dovecot().mailbox("ines@quarry.example")
    world.settings |= {name.lower(): value for name, value in mailbox.environment().items()}
    world.settings["inboxcue_public_url"] = "http://127.0.0.1"
    await world.boot()
    await world.connect(world.owner, mailbox, "imap")
    await world.poll()
    [row] = await world.rows(Mailbox)
    assert (row.outage, row.read_at is not None) == (None, True)


@pytest.mark.parametrize("team_settings", [{}])
async def test_with_no_host_allowed_nothing_is_offered(world, browser):
    link = await browser.link(world.owner)
    assert world.owner.home.buttons == ["Connect Gmail"]
    assert (await browser.get(link.replace("/google/", "/mail/"))).status == 404


@pytest.mark.parametrize(
    "team_settings", [NO_GOOGLE | {"inboxcue_allowed_mail_hosts": "localhost"}]
)
async def test_a_team_on_imap_alone_needs_and_shows_nothing_of_google(world, browser):
    await check_configured_owner(world.services)
    assert "GOOGLE" not in await diagnosis(world)
    home = await world.home()
    assert (home.buttons, "Gmail" in home.text) == (["Connect a mailbox"], False)

    world.settings["inboxcue_allowed_mail_hosts"] = ""
    await world.restart()
    with pytest.raises(UserError, match="GOOGLE_CLIENT_ID"):
        await check_configured_owner(world.services)


def test_a_known_services_address_signs_in_there_alone_and_in_its_usual_form():
    hosts = "imap.mail.me.com, smtp.mail.me.com, localhost"
    passwords = ImapSignIn(settings_from(inboxcue_allowed_mail_hosts=hosts), Clock())
    login = passwords.prepare("pia@icloud.com", "secret", passwords.suggest("pia@icloud.com"))
    assert Account.of(login.credential).imap.user == "pia"
    with pytest.raises(UserError, match=r"is at imap\.mail\.me\.com"):
        passwords.prepare("pia@me.com", "secret", Servers("imaps://localhost", "smtps://localhost"))


@pytest.mark.parametrize("hosts", ["*.example.com", "imaps://example.com", "example.com:993"])
def test_the_list_takes_host_names_alone(hosts):
    with pytest.raises(ValidationError, match="host names alone"):
        settings_from(inboxcue_allowed_mail_hosts=hosts)


@pytest.mark.parametrize(
    ("address", "imap"), [("a@firm.example", "imaps://mail.firm.example"), ("a@other.example", "")]
)
def test_no_strangers_server_is_suggested_for_a_password(address, imap):
    hosts = "mail.firm.example imap.gmail.com smtp.gmail.com"
    passwords = ImapSignIn(settings_from(inboxcue_allowed_mail_hosts=hosts), system_clock)

    assert passwords.suggest(address).imap == imap
