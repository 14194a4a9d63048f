"""The real bot between the stand-ins, on a clock that the test moves.

Jobs run only inside `settle` and `advance`, so a test decides what happens between them.
"""

import asyncio
import logging
import re
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from email.utils import parseaddr

from cryptography.fernet import Fernet
from sqlalchemy import select

from bot.app import open_services, taking_clicks
from bot.config import Settings
from bot.demo.google import GoogleStandIn
from bot.demo.mail import compose
from bot.demo.slack import SlackStandIn
from bot.domain.mailbox import Login
from bot.store.database import EVERYONE
from bot.store.tables import ItemRow
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account
from tests.support.jobs import due_times, work_on
from triage.profile import build_profile

# A Tuesday, 10:00 in Chicago: an hour after the morning digest.
START = datetime(2026, 3, 3, 16, 0, tzinfo=UTC)

OWNER = "Ines Marlow <ines@quarry.example>"
ALIAS = "hello@quarry.example"
BOSS = "Tobias Renn <tobias@quarry.example>"
CLIENT = "Wren Adeyemi <wren@lanternworks.example>"
COLLEAGUE = "Sana Okafor <sana@quarry.example>"
SISTER = "Pia Marlow <pia@marlow-family.example>"
SIGNATURE = "Ines Marlow\nQuarry Studio"
PROFILE = {
    "name": "Ines Marlow",
    "timezone": "America/Chicago",
    "vip_senders": ["tobias@quarry.example", "*@lanternworks.example"],
    "family": ["pia@marlow-family.example"],
}

QUESTION = "Ines, may we use the second of the two layouts for the catalogue?"
QUESTION_OF_FACT = "Ines, how many copies of the catalogue did we print last year?"
YES, NO = "Yes, that's fine with me.", "No, that doesn't work for me."
DRAFT = "The second layout reads better to me."
EMERGENCY = "Ines, the production site is down and customers cannot pay. Can you call me right now?"

_QUOTE = re.compile(r"\n\n.+:\n(?:\n?>.*)+\Z")


class Clock:
    def __init__(self, now=START):
        self.now = now

    def __call__(self):
        return self.now


def settings_from(*environments, **more):
    """Every field is given, so that nothing is read from the real environment."""
    values = {name: field.default for name, field in Settings.model_fields.items()}
    for environment in environments:
        values |= {name.lower(): value for name, value in environment.items()}
    return Settings(**values | more)


def letter(sender, subject, text, at, *, to=OWNER, after=None, dmarc="pass", files=(), **headers):
    references = []
    if after:
        parent = after.parsed
        subject = f"Re: {parent['Subject'].removeprefix('Re: ')}"
        references = f"{parent.get('References', '')} {parent['Message-ID']}".split()
    ids = [one.strip("<>") for one in references]
    mail = compose(sender, to, subject, text, at, references=ids, dmarc=dmarc)
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    for name, data in dict(files).items():
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    return mail


def whole_text(message, form="plain"):
    return message.parsed.get_body((form,)).get_content().replace("\r\n", "\n").strip()


def body_of(message):
    """Without the quote below it."""
    return _QUOTE.sub("", whole_text(message))


def files_of(message):
    parts = (one for one in message.parsed.walk() if one.get_filename())
    return {part.get_filename(): part.get_payload(decode=True) for part in parts}


def framed(words, name="Tobias"):
    """As a reply goes out before anything is known of the owner's habits."""
    return f"Hi {name},\n\n{words}\n\nBest,\n{SIGNATURE}"


def card_about(surface, words):
    """The text of the one card that quotes these words."""
    [card] = [text for text in surface.text.split("─" * 40) if words in text]
    return card


def recipients_of(message, field="To"):
    header = message.parsed[field]
    return [address.addr_spec for address in header.addresses] if header else []


def address_of(person):
    return parseaddr(person)[1]


class Correspondence:
    """What the world does to a mailbox. Needs `mailbox` and `clock`."""

    def receive(self, sender=BOSS, subject="Layouts", text=QUESTION, *, ago=None, **options):
        at = self.clock() - (ago or timedelta())
        labels = options.pop("labels", ("INBOX", "UNREAD"))
        mail = letter(sender, subject, text, at, **options)
        return self.mailbox.deliver(bytes(mail), labels=labels, at=at)

    def write_in_gmail(self, to, subject="", text="That is fine by me.", **options):
        return self.receive(OWNER, subject, text, to=to, labels=("SENT",), dmarc=None, **options)

    def receive_notification(self, number=0, **options):
        text = "Someone liked your photo. See who it was in the app."
        return self.receive(
            "Pictor <notifications@pictor.example>",
            f"You have a new like ({number})",
            text,
            labels=("INBOX", "CATEGORY_SOCIAL"),
            **options,
        )

    @property
    def sent(self):
        return self.mailbox.sent_by_api

    def labels(self, message):
        return self.mailbox.label_names(message.thread_id)


class World(Correspondence):
    def __init__(self, google, slack, clock, database_url):
        self.google, self.slack, self.clock = google, slack, clock
        self.mailbox = google.add_mailbox(
            address_of(OWNER),
            name="Ines Marlow",
            aliases=[ALIAS],
            signature_html="<div>Ines Marlow<br>Quarry Studio</div>",
            calendar=True,
        )
        self.owner = slack.add_user("U0INES", name="Ines Marlow", tz="America/Chicago")
        self.stranger = slack.add_user("U0SANA", name="Sana Okafor")
        self.profile = dict(PROFILE)
        self.settings = {
            "database_url": database_url,
            "inboxcue_secret_key": Fernet.generate_key().decode(),
            "slack_user_id": self.owner.id,
        }
        self.errors = []
        """Unexpected exceptions that the bot logged. Any that are left fail the test."""
        self._process = AsyncExitStack()

    async def boot(self):
        settings = settings_from(
            self.google.environment(), self.slack.environment(), **self.settings
        )
        opening = open_services(settings, clock=self.clock, profile=build_profile(self.profile))
        self.services = await self._process.enter_async_context(opening)
        self.services.reader.load()
        self._clicks = await self._process.enter_async_context(taking_clicks(self.services))
        await self.slack.connected()

    async def connect(self, user, mailbox, provider="gmail"):
        database = self.services.database
        account_id = await ensure_account(database, user.id)
        vault = self.services.vault
        await connect_mailbox(
            database, vault, account_id, Login(provider, mailbox.address, mailbox.refresh_token)
        )
        return account_id

    async def start(self):
        """Connects the owner. Returns their first digest."""
        await self.boot()
        self.account_id = await self.connect(self.owner, self.mailbox)
        await self.advance(seconds=2)
        return self.owner.messages[0] if self.owner.messages else None

    async def stop(self):
        await self._process.aclose()

    async def restart(self, **downtime):
        await self.stop()
        self.clock.now += timedelta(**downtime)
        await self.boot()

    async def clicks_taken(self):
        await self._clicks.finish(within=30)

    async def settle(self):
        """Does all that is due now. Returns when more is."""
        await self.clicks_taken()
        for _ in range(1000):
            times = await due_times(self.services.database)
            if not (tickets := [ticket for ticket, at in times.items() if at <= self.clock()]):
                return min(times.values(), default=None)
            for ticket in tickets:
                await work_on(self.services, ticket)
        raise AssertionError(f"These never stop being due: {tickets}")

    async def advance(self, **span):
        end = self.clock.now + timedelta(**span)
        while True:
            due = await self.settle()
            if due is None or due > end:
                self.clock.now = end
                return
            self.clock.now = max(due, self.clock.now)

    async def poll(self):
        await self.advance(seconds=self.services.settings.inboxcue_poll_seconds + 2)

    async def click(self, surface, label, *, near="", user=None):
        await (user or self.owner).click(surface, label, near=near)
        await self.settle()

    async def submit(self, values=None, *, user=None):
        errors = await (user or self.owner).submit(values)
        await self.settle()
        return errors

    async def command(self, text="", *, user=None, channel=None):
        """Returns the text of the answer that only the caller sees."""
        user = user or self.owner
        await user.command(text, channel)
        await self.advance(seconds=2)
        return user.ephemeral[-1].text if user.ephemeral else ""

    async def digest(self):
        await self.command()
        return self.latest

    async def home(self, user=None):
        await (user or self.owner).open_home()
        await self.settle()
        return (user or self.owner).home

    async def answer(self, surface, text, *, near="", **fields):
        """Edits a card's reply and lets it go. Returns the email."""
        await self.click(surface, "Edit", near=near)
        assert not await self.submit({"Reply": text, **fields})
        await self.advance(seconds=11)
        return self.sent[-1]

    async def approve(self, surface, *, near=""):
        await self.click(surface, "Approve", near=near)
        await self.advance(seconds=11)
        return self.sent[-1]

    async def details(self, surface, label, *, near=""):
        """Presses a button in a card's details."""
        await self.click(surface, "⋯", near=near)
        await self.click(self.owner.modal, label)

    async def say(self, words, under, **options):
        """Types in a message's thread. Returns what was typed, and the bot's last word there."""
        typed = await self.owner.say(words, under=under, **options)
        await self.advance(seconds=2)
        return typed, self.owner.replies[-1] if self.owner.replies else None

    @property
    def latest(self):
        return self.owner.messages[-1]

    async def rows(self, table, *conditions):
        async with self.services.database.reading(EVERYONE) as tx:
            return await tx.sql.all(select(table).where(*conditions).order_by(table.id))

    async def item(self, message):
        [item] = await self.rows(ItemRow, ItemRow.thread_id == message.thread_id)
        return item


class _Errors(logging.Handler):
    def __init__(self, errors):
        super().__init__(logging.ERROR)
        self.errors = errors

    def emit(self, record):
        self.errors.append(self.format(record))


@asynccontextmanager
async def open_world(database_url, clock=None):
    clock = clock or Clock()
    async with GoogleStandIn(clock) as google, SlackStandIn(clock) as slack:
        world = World(google, slack, clock, database_url)
        handler = _Errors(world.errors)
        logging.getLogger("bot").addHandler(handler)
        try:
            yield world
        finally:
            await world.stop()
            logging.getLogger("bot").removeHandler(handler)
        assert not world.errors, "\n".join(world.errors)
        assert not slack.violations, slack.violations


async def eventually(condition, within=30):
    """For tests on the real clock. The limit only keeps a failure from hanging."""
    async with asyncio.timeout(within):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return result
