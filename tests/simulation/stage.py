"""The stand-ins, the moved clock, and the record of what could be seen from outside."""

from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.demo.google import GoogleStandIn, StoredMessage
from bot.demo.slack import SlackStandIn
from bot.demo.slack.surface import Surface
from tests.simulation.host import Host
from tests.simulation.screen import Reply, cards_in
from tests.support.model_server import ModelServer
from tests.support.world import (
    BOSS,
    COLLEAGUE,
    OWNER,
    Clock,
    World,
    letter,
    settings_from,
)

# A request that Gmail sits on takes effect within this long, or never.
LATE_EFFECTS_WITHIN = timedelta(seconds=80)


@dataclass
class Approval:
    at: datetime
    letter: int
    reply: Reply
    button: str
    """Clicks on one button, however many, are one approval."""
    outdated: bool
    """Something else had happened in the thread, which the card may not have shown yet."""
    undone: bool = False
    maybe_undone: bool = False
    accepted: bool = False
    told_why_not: bool = False


@dataclass
class Matter:
    """One thread."""

    number: int
    sender: str
    letters: dict[int, StoredMessage] = field(default_factory=dict)
    approvals: list[Approval] = field(default_factory=list)
    touched: int | None = None
    """The letter that was the latest when the owner last did anything about it."""
    archived: bool = False

    @property
    def latest(self):
        return max(self.letters)

    @property
    def thread_id(self):
        return self.letters[self.latest].thread_id


class Stage:
    def __init__(self, world, model, host, clock):
        self.world, self.model, self.host, self.clock = world, model, host, clock
        self.google, self.slack, self.mailbox = world.google, world.slack, world.mailbox
        self.matters: dict[int, Matter] = {}
        self.letters = 0
        self.stalled = False
        self.crossing = {}
        """When each message came that did so while a send may have been past its check."""
        self.unchecked = defaultdict(set)
        """By thread: what it held, beyond those, when Gmail was asked to send into it."""
        self.release_at = None
        self.counts = Counter()

    def receive(self, sender=BOSS, text="", *, matter=None, labels=("INBOX",), **headers):
        if matter is None:
            matter = Matter(len(self.matters) + 1, sender)
            self.matters[matter.number] = matter
        self.letters += 1
        text = text or "Ines, could you tell me whether you prefer layout {}?"
        own = sender == OWNER
        at = self.google.clock().replace(microsecond=0)
        mail = letter(
            sender,
            f"Matter {matter.number}",
            text.format(self.letters),
            at,
            to=matter.sender if own else OWNER,
            after=matter.letters[matter.latest] if matter.letters else None,
            **({"Cc": COLLEAGUE} if matter.number % 5 == 0 else {}) | headers,
        )
        message = self.mailbox.deliver(bytes(mail), labels=labels, at=at)
        matter.letters[self.letters], matter.archived = message, matter.archived and own
        if self.stalled:
            self.crossing[message.id] = self.clock()
        return matter

    def note_send(self, draft_id):
        if draft := self.mailbox.drafts.get(draft_id):
            recent = self.clock() - timedelta(seconds=30)
            self.unchecked[draft.thread_id, draft.parsed["In-Reply-To"]] = {
                message.id
                for message in self.mailbox.threads[draft.thread_id]
                if message.id not in self.crossing or self.crossing[message.id] < recent
            }

    async def work(self):
        due, self.stalled = await self.host.work()
        await self.slack.connected()
        self._watch_slack()
        return due

    async def advance(self, seconds):
        end = self.clock() + timedelta(seconds=seconds)
        while True:
            due = await self.work()
            if self.release_at and self.clock() >= self.release_at:
                await self.release()
            moment = min(filter(None, (due, self.release_at, end)))
            await self._set_clock(max(moment, self.clock()))
            if moment == end and not (due and due <= end):
                return

    async def switch_off(self, seconds):
        """Time passes and no job runs."""
        await self.release()
        await self._set_clock(self.clock() + timedelta(seconds=seconds))

    async def release(self):
        self.release_at = None
        await self.google.faults.release()

    async def _set_clock(self, now):
        self.clock.now = now
        await self.host.set_clock(now)

    def _watch_slack(self):
        for call in self.slack.calls:
            if call.method in ("chat.postMessage", "chat.update") and not call.error:
                for card in cards_in(Surface("message", call.arguments["blocks"])):
                    approvals = self.matters[card.matter].approvals
                    for approval in approvals if card.explains_not_sending else ():
                        approval.told_why_not = True
                    if card.in_flight:
                        self._note_accepted(approvals, card)
        self.slack.calls.clear()

    def _note_accepted(self, approvals, card):
        alike = [one for one in approvals if (one.letter, one.reply) == (card.letter, card.reply)]
        if len(alike) == 1:
            alike[0].accepted = True


@asynccontextmanager
async def open_stage(database_url, *, host=None, model=False, skew=timedelta(), processes=2):
    """`skew` is how far Gmail's clock is ahead of the bot's."""
    clock, host = Clock(), host or Host()
    async with (
        GoogleStandIn(lambda: clock() + skew, enforce_quota=True) as google,
        SlackStandIn(clock) as slack,
        ModelServer() as models,
    ):
        world = World(google, slack, clock, database_url)
        if model:
            world.settings |= {
                "anthropic_api_key": models.api_key,
                "inboxcue_model_url": models.url,
                "inboxcue_daily_budget_usd": 1000,
            }
        settings = settings_from(google.environment(), slack.environment(), **world.settings)
        stage = Stage(world, models, host, clock)
        google.faults.delay = 3600  # Until the stage releases it.
        google.faults.choose = lambda call: (
            stage.note_send(call.target) if call.method == "drafts.send" else None
        )
        await host.open(dict(settings), world.profile, clock(), processes)
        try:
            await host.connect(world.owner.id, world.mailbox.address, world.mailbox.refresh_token)
            await stage.advance(2)
            yield stage
        finally:
            await host.close()
