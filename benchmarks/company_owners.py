"""A company's owners: their mailboxes, what they see in Slack, and what went wrong for them."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable

from benchmarks.company_mail import Letter, address
from bot.demo.google import GoogleStandIn, StoredMessage
from bot.demo.slack import NotAcknowledged, SlackStandIn, User
from bot.domain.mailbox import Login
from bot.store.database import Database, parse_url
from bot.store.migrate import migrate
from bot.store.vault import Vault
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account

APPROVE_EVERY = 4
"""Of the urgent cards."""
PATIENCE_SECONDS = 600


class Company:
    def __init__(self, google: GoogleStandIn, slack: SlackStandIn, owners: int) -> None:
        self.boxes = [google.add_mailbox(address(n), name=f"Owner {n}") for n in range(owners)]
        self.users = [slack.add_user(f"U{n:06}", name=f"Owner {n}") for n in range(owners)]
        self.delivered: list[tuple[Letter, StoredMessage]] = []
        self.unlabelled: dict[Letter, tuple[StoredMessage, float]] = {}
        self.unshown: dict[Letter, float] = {}
        self.to_label: list[float] = []
        self.to_card: list[float] = []
        self.approved: list[Letter] = []
        self.unacknowledged = 0

    async def connect(self, url: str, key: str) -> None:
        database = Database(parse_url(url))
        await migrate(database)
        for user, box in zip(self.users, self.boxes, strict=True):
            account_id = await ensure_account(database, user.id)
            await connect_mailbox(
                database, Vault(key), account_id, Login("gmail", box.address, box.refresh_token)
            )
            # Slack opens 50 DMs a minute, and a company does not join in one minute.
            async with database.writing(account_id) as tx:
                (await tx.accounts.own()).channel_id = user.channel
        await database.close()

    def deliver(self, letter: Letter) -> None:
        stored = self.boxes[letter.owner].deliver(letter.raw, labels=letter.labels)
        self.delivered.append((letter, stored))
        self.unlabelled[letter] = stored, time.monotonic()
        if letter.urgent:
            self.unshown[letter] = time.monotonic()

    async def watch(self) -> None:
        """Times each label and card as it appears, and double-clicks some Approves."""
        while True:
            await asyncio.sleep(0.2)
            for letter, (stored, since) in list(self.unlabelled.items()):
                if len(stored.labels) > len(letter.labels):
                    self.to_label.append(time.monotonic() - since)
                    del self.unlabelled[letter]
                    names = self.boxes[letter.owner].label_names(stored.thread_id)
                    if "Triage/Urgent" not in names:
                        self.unshown.pop(letter, None)
            for letter, since in list(self.unshown.items()):
                user = self.users[letter.owner]
                if card := next((m for m in user.messages if letter.subject in m.text), None):
                    self.to_card.append(time.monotonic() - since)
                    del self.unshown[letter]
                    if len(self.to_card) % APPROVE_EVERY == 0:
                        self.approved.append(letter)
                        approve = card.control("Approve", near=letter.subject)
                        await asyncio.gather(user.use(card, approve), user.use(card, approve))

    async def seconds_to_digest(self, user: User) -> float:
        started, posted = time.monotonic(), len(user.messages)
        try:
            await user.command()
        except NotAcknowledged:
            self.unacknowledged += 1
        await until(lambda: len(user.messages) > posted)
        return time.monotonic() - started

    def counted(self) -> Counter[int]:
        """How many new threads each owner's digests have told of."""
        texts = ((n, m.text) for n, user in enumerate(self.users) for m in user.messages)
        totals: Counter[int] = Counter()
        for owner, text in texts:
            totals[owner] += sum(map(int, re.findall(r"(\d+) new =", text)))
        return +totals

    def faults(self) -> dict[str, int]:
        received = Counter(letter.owner for letter, _ in self.delivered)
        approved = Counter(f"Re: {letter.subject}" for letter in self.approved)
        sent = Counter(str(m.parsed["Subject"]) for box in self.boxes for m in box.sent_by_api)
        posts = Counter(str(m.metadata) for user in self.users for m in user.messages)
        alerts = [[m.text for m in u.messages if " new =" not in m.text] for u in self.users]
        return {
            "threads without a label": len(self.unlabelled),
            "threads that no digest counted": (received - self.counted()).total(),
            "threads counted twice": (self.counted() - received).total(),
            "urgent threads without a card": len(self.unshown),
            "urgent threads alerted twice": sum(
                sum(letter.subject in text for text in alerts[letter.owner]) > 1
                for letter, _ in self.delivered
            ),
            "commands not acknowledged in time": self.unacknowledged,
            "posts doubled": posts.total() - len(posts),
            "approvals not sent": (approved - sent).total(),
            "sends doubled or unapproved": (sent - approved).total(),
        }


async def until(condition: Callable[[], object]) -> None:
    """Gives up quietly, since whatever is missing then shows among the faults."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.5)
