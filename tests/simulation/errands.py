"""All that the owner sends or asks for besides a plain reply, drawn from the story's seed."""

from datetime import timedelta
from functools import partial

from tests.simulation.accidents import accident_in
from tests.simulation.clerk import Clerk
from tests.simulation.drafts import STATUSES
from tests.simulation.meetings import ZONE, times_in
from tests.simulation.organizer import Organizer
from tests.simulation.outings import Change
from tests.simulation.planner import Planner
from tests.simulation.screen import AFTERWARDS, KEEP_OPEN, MARK_DONE, WAIT_FOR_THEM, is_done
from tests.simulation.stage import (
    EARLIER_MAIL,
    INTRODUCTION,
    NEWCOMER,
    QUESTION,
    REMARK,
    TYPED_CC,
    WHEN_SUITS_YOU,
)
from tests.simulation.writer import Writer
from tests.support.world import ALIAS, BOSS, CLIENT, COLLEAGUE, OWNER, address_of

READERS = ("rafa@bindery.example", "yuki@paper.example", address_of(COLLEAGUE))
FILINGS = ("never", "when staged", "when sent")
FATES = {"approve": 5, "undo": 2, "edit": 2, "file": 2, "discard": 1, "stranger": 1, "later": 2}
FATES_OF_AN_EVENT = {fate: FATES[fate] for fate in FATES if fate not in ("file", "later")}
WHILE_IT_WAITS = ("nothing", "nothing", "change time", "cancel", "new mail")


class Errands:
    def __init__(self, answering, weather):
        self.answering, self.weather = answering, weather
        self.owner, self.stage, self.random = answering.owner, answering.stage, answering.random
        self.writer, self.planner = Writer(self.owner), Planner(self.owner)
        self.organizer, self.clerk = Organizer(self.writer), Clerk(self.owner)
        self._to_come = []

    async def run_one(self):
        """They come in shuffled rounds, so that even a short run meets many."""
        self._to_come = self._to_come or self.random.sample(list(ERRANDS), len(ERRANDS))
        await ERRANDS[self._to_come.pop()](self)

    def _times(self):
        return self.random.choice([1, 1, 1, 2, 3])

    def _accident(self, *jobs):
        return accident_in(jobs, self.stage.host, self.random, calm=5)

    async def _let_go(self):
        async with self._accident("send", "send", "present"):
            await self.stage.advance(11)

    async def _new_card(self, text=QUESTION, **options):
        matter = self.stage.receive(self.random.choice([BOSS, CLIENT]), text, **options)
        return await self.owner.find(matter)

    def _people(self):
        to, other = self.random.sample(READERS, 2)
        return {"To": to} | self.random.choice([{}, {}, {"Cc": other}, {"Bcc": other}])

    async def forward(self, afterwards, filing, *, meanwhile=None, **choices):
        stage = self.stage
        files = [stage.new_file("of a letter", self.random.random() < 0.1) for _ in range(2)]
        matter = stage.receive(CLIENT, QUESTION + EARLIER_MAIL, files=files)
        if choices.get("every_letter"):
            stage.receive(CLIENT, matter=matter)
        if card := await self.owner.find(matter, with_answers=False):
            await self.forward_from(card, afterwards, filing, meanwhile, **choices)

    async def forward_from(self, card, afterwards=None, filing=None, meanwhile=None, **choices):
        stage, random = self.stage, self.random
        stage.mailbox.forwards_leave_thread = filing or random.choice(FILINGS)
        afterwards = afterwards or random.choice(list(AFTERWARDS))
        async with self._accident("files", "present"):
            draft = await self.writer.forward(
                card, self._people(), afterwards, times=self._times(), **choices
            )
        if random.random() < 0.1:
            stage.receive(stage.matters[card.matter].sender, matter=stage.matters[card.matter])
        await self._see_through(draft, meanwhile and "later", meanwhile)

    async def write_by_command(self, fate=None, meanwhile=None):
        draft = await self.writer.write_by_command(self.random.choice(READERS))
        await self._see_through(draft, fate, meanwhile)

    async def drop_under_a_post_in_doubt(self):
        """Slack shows the draft, and twice fails to tell the bot so."""
        self.stage.slack.faults.inject("lost", "chat.postMessage")
        self.stage.slack.faults.inject("5xx", "conversations.history")
        await self.write_by_command("file")

    async def write_in_form(self, large=False):
        values = self._people() | self.random.choice([{}, {"From": ALIAS}])
        values["Add files"] = [self.stage.new_file("from a form", large)]
        async with self._accident("files", "present"):
            draft = await self.writer.write_in_form(values, self._times())
        if large:
            self.weather.spoil("drafts.create", "an upload")
        await self._see_through(draft, "approve" if large else None)

    async def _see_through(self, draft, fate=None, meanwhile=None):
        writer, random, stage = self.writer, self.random, self.stage
        if not (draft and (preview := await writer.ready(draft))):
            return
        is_event = isinstance(preview.offers[0][0], Change)
        fates = FATES_OF_AN_EVENT if is_event else FATES
        fate = fate or random.choices(list(fates), fates.values())[0]
        stage.counts[f"with a draft: {fate}"] += 1
        is_mail = "Edit" in preview.controls
        match fate:
            case "later":
                await writer.approve_for(at := self.stage.soon(random), preview, self._times())
                await stage.advance(4)
                await self._wait_for(at, draft.shown, draft.approvals, meanwhile, draft)
                return
            case "discard":
                await writer.discard(preview)
                await writer.approve(preview)
                return
            case "stranger":
                await self.owner.press(preview, "Approve", user=stage.world.stranger)
                await stage.advance(11)
            case "undo":
                await writer.approve(preview)
                await stage.advance(random.choice([1, 9, 11]))
                await writer.undo(draft)
            case "edit" if is_event:
                await self.organizer.move(preview, self._times())
            case "edit" if is_mail:
                await writer.edit(preview, self._people(), self._times())
            case "file" if is_mail:
                if random.random() < 0.5:
                    await writer.approve(preview)
                    await stage.advance(random.choice([1, 9]))
                async with self._accident("files"):
                    await writer.drop_under(draft, stage.new_file("under a draft"))
        if random.random() < 0.4:  # They may be quicker than Slack.
            await writer.approve(preview)
        if preview := await writer.ready(draft):
            await writer.approve(preview, times=self._times())
        await self._let_go()

    async def reply_later(self, meanwhile):
        if card := await self._new_card():
            await self.reply_later_on(card, meanwhile)

    async def reply_later_on(self, card, meanwhile=None):
        at, matter = self.stage.soon(self.random), self.stage.matters[card.matter]
        if self.random.random() < 0.3:
            await self.owner.edit(card, {"Send later": at}, times=self._times())
        else:
            await self.owner.approve_for(at, card, self._times())
        await self.stage.advance(4)
        waiting = (one for one in self.owner.cards("Undo", card.matter) if one.in_flight)
        await self._wait_for(at, next(waiting, None), matter.approvals, meanwhile, None, matter)

    async def _wait_for(self, at, shown, approvals, meanwhile, draft, matter=None):
        """With nothing named for `meanwhile`, the story goes on while it waits."""
        stage, random = self.stage, self.random
        if not shown:
            return
        if draft and (key := stage.drafts.wish_for(draft).matter):
            matter = stage.matters[key]
        match meanwhile or random.choice(WHILE_IT_WAITS):
            case "change time":
                at = stage.soon(random, instead_of=at)
                await self.planner.change_time(shown, approvals, at, self._times())
            case "cancel":
                await stage.advance(random.choice([1, 20]))
                await self.planner.cancel(shown, approvals)
            case "new mail" if matter:
                stage.receive(matter.sender, random.choice(["", REMARK]), matter=matter)
            case "downtime":
                await stage.switch_off((at - stage.clock()).total_seconds() + 65 * 60)
        if meanwhile:
            await stage.switch_off(max(0, (at - stage.clock()).total_seconds() - 5))
            await self._let_go()

    async def file_under_a_card(self, fault=False):
        if card := await self._new_card():
            if fault:
                self.weather.spoil("download")
            async with self._accident("files", "present"):
                saying = await self.answering.type(card, [self.stage.new_file("under a card")])
            await self.stage.advance(8)
            if saying:
                await self.answering.approve(saying.shown, self._times())
                await self._let_go()

    async def file_in_edit(self):
        if card := await self._new_card():
            async with self._accident("files", "present"):
                await self.answering.edit(card, files=[self.stage.new_file("from Edit")])
            await self._let_go()

    async def quote_to_someone_new(self):
        if card := await self._new_card(QUESTION + EARLIER_MAIL):
            await self.owner.edit(card, {"Cc": TYPED_CC}, quotes_to_all=True)
            await self._let_go()

    async def introduction(self):
        if card := await self._new_card(INTRODUCTION, to=f"{OWNER}, {NEWCOMER}"):
            await self.answering.approve(card, self._times())
            await self._let_go()

    async def find_a_time(self, proposed, fills=False, fault=False):
        """With `fills`, something else takes the time before or just after the approval."""
        stage, random = self.stage, self.random
        if fault:
            self.weather.spoil("freebusy.query")
        if not (card := await self._new_card(self._proposal() if proposed else WHEN_SUITS_YOU)):
            return
        for last_try in (False, True):
            if not (offers := [one for one in card.offers if times_in(one.words)]):
                return
            offer, is_before = random.choice(offers), random.random() < 0.5
            taken = random.choice(times_in(offer.words)) if fills and not last_try else None
            if taken and is_before:
                stage.meetings.fill(taken)
            await self.owner.approve(card, offer, self._times())
            if taken and not is_before:
                stage.meetings.fill(taken)
            await self._let_go()
            await stage.advance(4)
            if not (card := next(iter(self.owner.cards("Approve", card.matter)), None)):
                return

    def _proposal(self):
        today = self.stage.clock().astimezone(ZONE)
        days = (today + timedelta(days=n) for n in sorted(self.random.sample(range(3, 40), 2)))
        first, second = (f"{day:%A} {day.day} {day:%B}" for day in days)
        return (
            f"Ines, could we meet on {first} at 2pm or {second} at 10am? It is about layout {{}}."
        )

    async def respond(self, is_filed, is_series=False, one_date=False, fault=False):
        meeting = self.stage.meetings.invite(is_filed=is_filed, is_series=is_series)
        if not (card := await self.writer.find_invitation(meeting)):
            return
        if fault:
            self.weather.spoil("events.patch")
        if not one_date or self.random.random() < 0.5:
            await self._press_a_response(card)
            await self._let_go()
        if one_date and (shown := card.shown) and "⋯" in shown.controls:
            # The calendar tells nobody of a response that the date has already.
            given = {one.shown.status for one in card.approvals}
            words = self.random.choice([one for one in STATUSES if STATUSES[one] not in given])
            date = self.random.randint(1, 3)
            draft = await self.writer.respond_to_one_date(
                shown, meeting, words, date, self._times()
            )
            if draft and self.random.random() < 0.15:
                self._change(meeting)
            await self._see_through(draft)

    async def _press_a_response(self, card):
        if preview := await self.writer.ready(card):
            numbers = self.random.sample(range(3), self.random.choice([1, 1, 1, 2]))
            await self.writer.approve(preview, numbers, self._times())
            if self.random.random() < 0.15:
                await self.stage.advance(self.random.choice([1, 9, 11]))
                await self.writer.undo(card)

    async def respond_while_it_changes(self, cancelled, is_filed=False, after=(0, 5, 10)):
        """The change comes so many seconds `after` the approval."""
        random = self.random
        meeting = self.stage.meetings.invite(
            is_filed=is_filed or random.random() < 0.4, is_series=random.random() < 0.3
        )
        if not (card := await self.writer.find_invitation(meeting)):
            return
        await self._press_a_response(card)
        async with self._accident("send", "sync"):
            await self.stage.advance(random.choice(after))
            cancelled = self._change(meeting, cancelled)
            await self.stage.advance(11)
        if not cancelled and (card := await self.writer.find_invitation(meeting)):
            await self._press_a_response(card)
            await self._let_go()

    def _change(self, meeting, cancelled=None):
        cancelled = self.random.random() < 0.4 if cancelled is None else cancelled
        in_thread = self.random.random() < 0.5
        self.stage.counts[f"invitations {'cancelled' if cancelled else 'moved'}"] += 1
        self.stage.meetings.announce(meeting, cancelled=cancelled, in_thread=in_thread)
        return cancelled

    def _guests(self):
        return self.random.sample(READERS, self.random.choice([0, 1, 2, 2]))

    def _an_outing(self):
        outings = self.stage.outings
        return outings.idle.pop() if outings.idle else outings.add(self._guests())

    async def make_an_event(self):
        number = self.stage.outings.new_number()
        await self._save(number, partial(self.organizer.make, number, self._guests()), "insert")

    async def change_an_event(self):
        number = self._an_outing()
        await self._save(number, partial(self.organizer.change, number, self._guests()), "patch")

    async def cancel_an_event(self):
        await self._save(None, partial(self.organizer.cancel, self._an_outing()), "delete")

    async def _save(self, number, fill_in, method):
        """The outing with that number may be changed again, once Slack says that this is saved."""
        async with self._accident("present"):
            draft = await fill_in(self._times())
        if not draft:
            return
        if not self.stage.counts[f"faults on events.{method}"]:
            self.weather.spoil(f"events.{method}")
        await self._see_through(draft)
        if number and is_done(draft.shown.text):
            self.stage.outings.idle.append(number)

    async def change_what_has_a_new_guest(self):
        """Its preview does not name that guest, who therefore must not hear of it."""
        number, organizer = self._an_outing(), self.organizer
        deeds = (partial(organizer.change, guests=self._guests()), organizer.cancel)
        if draft := await self.random.choice(deeds)(number):
            self.stage.outings.invite(number, [TYPED_CC])
            await self._see_through(draft, "approve")

    async def show_a_file(self):
        """One of two. If it does not come, they ask again after the minute that they are told."""
        stage = self.stage
        files = [stage.new_file("of a letter", self.random.random() < 0.1) for _ in range(2)]
        name, _ = self.random.choice(files)
        if card := await self._new_card(files=files):
            self.weather.spoil(self.random.choice(["upload", "files.completeUploadExternal"]))
            for _ in range(3):
                if await self.clerk.show_here(card, name, self._times()):
                    return
                await stage.advance(61)

    async def file_a_thread(self):
        if card := await self._new_card():
            async with self._accident("sync", "present"):
                await self.clerk.file_under(card, self._times())
                await self.stage.advance(11)

    async def set_a_reminder(self):
        if not (card := await self._new_card()):
            return
        await self.answering.approve(card)
        await self.stage.advance(15)
        if at := await self.clerk.remind(self.stage.matters[card.matter], self._times()):
            await self.stage.advance(4)
            await self.stage.switch_off((at - self.stage.clock()).total_seconds() - 5)
            async with self._accident("present", "upkeep"):
                await self.stage.advance(45)


# Each by the count that it raises, if the faults and the owner's second thoughts let it.
ERRANDS = {
    f"sent: a forward, and “{KEEP_OPEN}”": partial(
        Errands.forward, afterwards=KEEP_OPEN, filing="never", files=1, quotes=False
    ),
    f"sent: a forward, and “{WAIT_FOR_THEM}”": partial(
        Errands.forward, afterwards=WAIT_FOR_THEM, filing="when staged", quotes=True
    ),
    f"sent: a forward, and “{MARK_DONE}”": partial(
        Errands.forward, afterwards=MARK_DONE, filing="when sent", every_letter=True
    ),
    "sent: a file under a draft": Errands.drop_under_a_post_in_doubt,
    "sent: new mail, by command": Errands.write_by_command,
    "sent: a file large enough for an upload": partial(Errands.write_in_form, large=True),
    "sent: a file from a form": Errands.write_in_form,
    "sent: a file under a card": partial(Errands.file_under_a_card, fault=True),
    "sent: a file from Edit": Errands.file_in_edit,
    "sent: a quote that was ticked": Errands.quote_to_someone_new,
    "sent: an introduction": Errands.introduction,
    "returned: a time that was taken meanwhile": partial(
        Errands.find_a_time, proposed=False, fills=True
    ),
    "sent: three free times": partial(Errands.find_a_time, proposed=False),
    "faults on freebusy.query": partial(Errands.find_a_time, proposed=True, fault=True),
    "sent: an accepted time": partial(Errands.find_a_time, proposed=True, fills=True),
    "sent: a response to one date, by calendar": partial(
        Errands.respond, is_filed=True, is_series=True, one_date=True, fault=True
    ),
    "sent: a response to one date, by mail": partial(
        Errands.respond, is_filed=False, is_series=True, one_date=True
    ),
    "sent: a response to a series, by calendar": partial(
        Errands.respond, is_filed=True, is_series=True
    ),
    "sent: a response to a series, by mail": partial(
        Errands.respond, is_filed=False, is_series=True
    ),
    "returned: a response to a changed invitation": partial(
        Errands.respond_while_it_changes, is_filed=True, cancelled=False, after=(0, 5)
    ),
    "invitations cancelled": partial(Errands.respond_while_it_changes, cancelled=True),
    "sent: at a changed time": partial(Errands.reply_later, meanwhile="change time"),
    "sent: a reply, later": partial(Errands.reply_later, meanwhile="nothing"),
    "sent: a draft, later": partial(Errands.write_by_command, fate="later", meanwhile="nothing"),
    "cancelled before its time": partial(Errands.reply_later, meanwhile="cancel"),
    "returned: overtaken before its time": partial(
        Errands.forward, afterwards=None, filing=None, meanwhile="new mail"
    ),
    "returned: overdue": partial(Errands.reply_later, meanwhile="downtime"),
    "saved: a new event": Errands.make_an_event,
    "saved: a change to an event": Errands.change_an_event,
    "saved: a cancellation": Errands.cancel_an_event,
    "returned: a change to a changed event": Errands.change_what_has_a_new_guest,
    "files shown in Slack": Errands.show_a_file,
    "threads filed": Errands.file_a_thread,
    "reminders that came": Errands.set_a_reminder,
}
