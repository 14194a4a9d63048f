"""The stand-ins, the moved clock, and the record of what could be seen from outside."""

import re
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from random import Random

from bot.demo.google import GoogleStandIn
from bot.demo.slack import SlackStandIn
from bot.demo.slack.surface import Surface
from tests.simulation.drafts import Drafts
from tests.simulation.host import Host
from tests.simulation.meetings import Meetings
from tests.simulation.outings import Outings
from tests.simulation.records import Emergency, Matter, Notification, Showing
from tests.simulation.sayings import Drawing, Sayings
from tests.simulation.screen import ASIDE, cards_in, threads_in
from tests.support.model_server import ModelServer
from tests.support.world import (
    BOSS,
    CLIENT,
    COLLEAGUE,
    OWNER,
    Clock,
    World,
    body_of,
    letter,
    settings_from,
)
from triage.model.call import Task

# A request that Gmail sits on takes effect within this long, or never.
LATE_EFFECTS_WITHIN = timedelta(seconds=80)

QUESTION = "Ines, may we use layout {} for the catalogue?"
# The rules have no answer to this one.
OPEN_QUESTION = "Ines, could you tell me whether you prefer layout {}?"
REMARK = "We have pinned layout {} to the wall."
EMERGENCY = "Ines, production is down and customers cannot pay: can you fix layout {} right now?"
AT_HOME = "Mum collapsed over layout {} and is in an ambulance. Call me now."
WHEN_SUITS_YOU = "Ines, when suits you to go through layout {}?"
INTRODUCTION = "Ines, meet Noor, who printed layout {}. I'll let you two take it from here."
NEWCOMER = "Noor Haddad <noor@press.example>"
EARLIER_MAIL = "\n\nOn Mon, 2 Mar 2026 at 09:00, Bo <bo@mill.example> wrote:\n> Our margin is 40%."
# Gmail is given mail of over 128 KiB as an upload.
LARGE_FILE_BYTES = 150_000
EMERGENCIES = (EMERGENCY, AT_HOME)
TYPED_CC = "odile@press.example"
TYPED_BCC = "files@archive.example"
MODELS_ANSWERS = ("That is fine.", "Not this time.", "Let us talk it over first.")
LAWYER = "counsel@chambers.example"
OWN_LABEL = "Contracts"
AUTOMATIC = {"Auto_Submitted": "auto-replied"}


class Stage:
    def __init__(self, world, model, host, clock):
        self.world, self.model, self.host, self.clock = world, model, host, clock
        self.google, self.slack, self.mailbox = world.google, world.slack, world.mailbox
        self.matters: dict[tuple[int, str], Matter] = {}
        self.threads = self.letters = 0
        self.entered: dict[int, datetime] = {}
        """By thread: when mail last entered the inbox there."""
        self.emergencies: list[Emergency] = []
        self.notifications: list[Notification] = []
        self.sayings = Sayings()
        self.drafts, self.meetings = Drafts(), Meetings(self.mailbox, clock)
        self.outings = Outings(self.mailbox, clock)
        self.showings: list[Showing] = []
        self.files: dict[str, bytes] = {}
        self.chosen_times: list[datetime] = []
        """Every time that the owner has thought of for mail to go at."""
        self.grown_at: dict[str, datetime] = {}
        """By a digest's timestamp: when it last took in more of a backlog."""
        self._growing: dict[str, bool] = {}
        self.responder_is_on = False
        self.uptime = timedelta()
        """How long the bot has run with Gmail and Slack in reach."""
        self.stalled = False
        self.crossing = {}
        """When each message came that did so while a send may have been past its check."""
        self.unchecked = defaultdict(set)
        """By reply: what its thread held, beyond those, when Gmail was asked to send it."""
        self.takes = 0
        """How many messages were typed, by any typist. The judge tells them apart by number."""
        self.release_at = None
        self.counts = Counter()
        self.diary = defaultdict(list)
        """By thread or draft: its mail, and how Slack drew it. No run repeats exactly."""

    def receive(self, sender=BOSS, text="", *, matter=None, labels=("INBOX",), **headers):
        if matter is None:
            self.threads += 1
            matter = Matter(self.threads, sender, cc=COLLEAGUE * (self.threads % 3 == 0))
            self.matters[matter.key] = matter
        self.letters += 1
        own = sender == OWNER and "INBOX" not in labels
        headers = ({"Cc": matter.cc} if matter.cc else {}) | headers
        # A web form's visitor stays the one to answer, or else this would be another matter.
        named = (one.parsed["Reply-To"] for one in matter.letters.values())
        reply_to = str(next(filter(None, named), ""))
        headers = {"Reply_To": reply_to * (sender == matter.sender)} | headers
        to = (reply_to or matter.sender) if own else headers.pop("to", OWNER)
        words = (text or QUESTION).format(self.letters)
        message = self.deliver(matter, sender, words, labels, to=to, **headers)
        matter.letters[self.letters], matter.archived = message, matter.archived and own
        matter.own |= {self.letters} if own else set()
        if text in EMERGENCIES:
            self.emergencies.append(Emergency(matter, self.letters, self.uptime, (sender, text)))
        if self.responder_is_on and sender in (BOSS, CLIENT):
            self.deliver(matter, OWNER, "I am away.", ("SENT",), to=sender, **AUTOMATIC)
        return matter

    def deliver(self, matter, sender, text, labels, **headers):
        """Into the matter's thread, without becoming one of its letters."""
        first = self.matters[matter.number, ""]
        parent = next((one.letters[one.latest] for one in (matter, first) if one.letters), None)
        at = self.google.clock().replace(microsecond=0)
        headers = {name: value for name, value in headers.items() if value}
        mail = letter(sender, f"Matter {matter.number}", text, at, after=parent, **headers)
        message = self.mailbox.deliver(bytes(mail), labels=labels, at=at)
        self.write_down(matter.number, f"mail from {sender}: {text}")
        if "INBOX" in labels:
            self.entered[matter.number] = self.clock()
        if self.stalled:
            self.crossing[message.id] = self.clock()
        return message

    def write_aside(self, matter, name, text=""):
        """To the owner and perhaps a third, but not to whoever began the thread."""
        aside = Matter(matter.number, ASIDE[name], name, cc=LAWYER * (matter.number % 2))
        return self.receive(ASIDE[name], text, matter=self.matters.setdefault(aside.key, aside))

    def new_file(self, where, large=False):
        """Its name says where it was given, and its bytes begin with its name."""
        name = f"{where} {len(self.files) + 1}.pdf"
        noise = Random(name).randbytes(LARGE_FILE_BYTES if large else 600)
        self.files[name] = f"{name}\n".encode() + noise
        return name, self.files[name]

    def soon(self, random, instead_of=None):
        """A whole minute, as Slack's field has no seconds."""
        now = self.clock().replace(second=0, microsecond=0)
        times = (now + timedelta(minutes=minutes) for minutes in range(2, 7))
        self.chosen_times.append(random.choice([one for one in times if one != instead_of]))
        return self.chosen_times[-1]

    def matter_of(self, letter):
        return next(one for one in reversed(self.matters.values()) if letter in one.letters)

    def in_thread_with(self, matter):
        keys = [(matter.number, name) for name in ("", *ASIDE)]
        return [self.matters[key] for key in keys if key in self.matters]

    def approvals_of(self, saying):
        """Those of its words, and of any answer that took its files along."""
        drawn = (card for one in saying.drawings for card in cards_in(one.surface))
        matters = [self.matters[card.matter] for card in (saying.card, *drawn)]
        every = dict.fromkeys(one for matter in matters for one in matter.approvals)
        return [one for one in every if one.saying is saying or one.reply.files & saying.files]

    def note_send(self, draft_id):
        if draft := self.mailbox.drafts.get(draft_id):
            recent = self.clock() - timedelta(seconds=30)
            self.unchecked[draft.thread_id, draft.parsed["In-Reply-To"], body_of(draft)] = {
                message.id
                for message in self.mailbox.threads[draft.thread_id]
                if message.id not in self.crossing or self.crossing[message.id] < recent
            }

    async def work(self):
        due, self.stalled = await self.host.work()
        await self.slack.connected()
        self._watch_slack()
        self.meetings.watch()
        return due

    async def advance(self, seconds, *, in_outage=False):
        end = self.clock() + timedelta(seconds=seconds)
        while True:
            due = await self.work()
            if self.release_at and self.clock() >= self.release_at:
                await self.release()
            moment = min(filter(None, (due, self.release_at, end)))
            self.uptime += max(moment - self.clock(), timedelta()) * (not in_outage)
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
        self.meetings.watch()

    async def _set_clock(self, now):
        self.clock.now = now
        await self.host.set_clock(now)

    def _watch_slack(self):
        for call in self.slack.calls:
            is_redraw = call.method == "chat.update" or call.arguments.get("replace_original")
            if (is_redraw or call.method == "chat.postMessage") and not call.error:
                surface = Surface("message", call.arguments["blocks"])
                surface.fallback = call.arguments["text"]
                message, cards = self._message_of(call), cards_in(surface)
                if message.thread_ts:
                    drawing = Drawing(surface, len(self.mailbox.sent_by_api))
                    saying = self.sayings.note_preview(message, drawing)
                else:
                    saying = None
                    self._note_sound(call, surface, message.ts)
                    self.sayings.note_cards(message.ts, cards)
                    for name, text in self.drafts.note(message, surface):
                        self.write_down(name, f"{call.method}: {text!r}")
                for card in cards:
                    where = "preview" if message.thread_ts else call.method
                    self.write_down(card.matter[0], f"{where}: {card.text!r}")
                    if card.why_not:
                        self._note_told(card)
                    if card.in_flight:
                        self._note_accepted(card, saying)
        self.slack.calls.clear()

    def _message_of(self, call):
        owner, arguments = self.world.owner, call.arguments
        if call.method != "chat.postMessage":
            return owner.find(arguments["ts"])
        posted = reversed(owner.replies if arguments.get("thread_ts") else owner.messages)
        return next(one for one in posted if one.metadata == arguments["metadata"])

    def write_down(self, number, what):
        if what not in (earlier for _, earlier in self.diary[number][-3:]):
            self.diary[number].append((f"{self.clock():%d %X} (up {self.uptime})", what))

    def _note_sound(self, call, surface, ts):
        if call.method == "chat.postMessage":
            token = call.arguments["metadata"]["event_payload"]["token"]
            sound = Notification(
                self.clock(), self.uptime, call.arguments["text"], threads_in(surface), token
            )
            self.notifications.append(sound)
        if self._growing.get(ts):
            self.grown_at[ts] = self.clock()
        self._growing[ts] = "still being read" in surface.text

    def _note_told(self, card):
        for matter in self.in_thread_with(self.matters[card.matter]):
            for approval in matter.approvals:
                if matter.key == card.matter or approval.card == card.identity:
                    approval.tell(card.why_not)

    def _note_accepted(self, card, saying):
        """An approved preview no longer quotes the letter, but its words tell it apart."""
        alike = [
            one
            for one in self.matters[card.matter].to_send
            if (saying or one.letter == card.letter) and one.reply.is_like(card.reply)
        ]
        if len(alike) == 1:
            alike[0].accepted = True


def _written_out(request):
    words = re.search(r"<typed>\n(.*)\n</typed>", request.prompt, re.DOTALL)[1]
    return {"text": f"To put it in full: {' '.join(words.split())}"}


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
            models.draft(*MODELS_ANSWERS)
            models.script(Task.REWRITE, _written_out)
            world.settings |= {
                "anthropic_api_key": models.api_key,
                "inboxcue_model_url": models.url,
                "inboxcue_daily_budget_usd": 1000,
            }
        settings = settings_from(google.environment(), slack.environment(), **world.settings)
        stage = Stage(world, models, host, clock)
        world.mailbox.label_id(OWN_LABEL)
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
