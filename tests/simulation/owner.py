"""The simulated owner, who knows only what Slack and Gmail show, and notes what they approved."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from bot.demo.slack.sockets import NotAcknowledged
from tests.simulation.departures import replies_sent
from tests.simulation.meetings import ZONE
from tests.simulation.offers import offers_in, reply_in_form
from tests.simulation.records import Approval
from tests.simulation.screen import PUT_OFF, cards_in, is_digest, is_draft, threads_in
from tests.support.world import OWNER, body_of
from triage.answers.lines import Occasion, lines_for

MESSAGES_IN_SIGHT = 4
PAGES_SEARCHED = 8
TICKS = {"bare": "Greeting and ending", "quotes_to_all": "Quote"}
HOLDING_LINE = lines_for(Occasion.HOLDING, "en")[0].words


async def however_slow(action):
    """Slack's three seconds run on the real clock, and speed is not what is judged here."""
    with suppress(NotAcknowledged):
        return await action


async def is_acknowledged(action):
    try:
        await action
    except NotAcknowledged:
        return False
    return True


def _next_page(digest):
    return next((label for label in digest.buttons if label.startswith("Next (")), None)


class Owner:
    def __init__(self, stage):
        self.stage, self.user = stage, stage.world.owner
        self.edits = 0

    def cards(self, label, matter=None):
        """Those in sight that have this button, frozen as they are now."""
        return [
            card
            for message in self._in_sight()
            if label in message.buttons
            for card in cards_in(replace(message))
            if label in card.controls and matter in (None, card.matter)
        ]

    def _in_sight(self):
        latest = (one for one in reversed(self.user.messages) if not is_draft(one))
        return list(islice(latest, MESSAGES_IN_SIGHT))

    def _latest_digest(self):
        return next(filter(is_digest, reversed(self.user.messages)), None)

    async def search(self, read):
        """The first thing that `read` finds in a message, as they page through a new digest."""
        before = self._latest_digest()
        await self.ask_for_digest()
        for _ in range(PAGES_SEARCHED):
            for message in self._in_sight():
                if found := read(replace(message)):
                    return found[0]
            digest = self._latest_digest()
            if digest is not before and (more := _next_page(digest)):
                await self._turn(digest, more)
            else:
                await self.stage.advance(8)
        return None

    async def find(self, matter, with_answers=True):
        """Its card, once that shows its latest letter."""
        wanted = matter.key, matter.latest
        return await self.search(
            lambda message: [
                one
                for one in cards_in(message)
                if (one.offers or not with_answers) and (one.matter, one.newest) == wanted
            ]
        )

    async def home(self):
        await however_slow(self.user.open_home())
        await self.stage.advance(2)
        return self.user.home

    async def look_for_work(self):
        """Cards to answer. With none in sight, the latest digest is turned to its next page."""
        digest = self._latest_digest()
        if not self._to_answer() and digest and (more := _next_page(digest)):
            await self._turn(digest, more)
        return self._to_answer()

    def _to_answer(self):
        cards = self.cards("Edit")
        return [one for one in cards if one.letter and (one.offers or "Skip" in one.controls)]

    async def press(self, card, label, *, times=1, user=None):
        await self.press_at_once([(card, card.controls[label])] * times, user)

    async def press_at_once(self, buttons, user=None):
        clicks = ((user or self.user).use(card.surface, control) for card, control in buttons)
        await asyncio.gather(*map(however_slow, clicks))
        await self.stage.work()

    async def submit(self, values, times=1):
        """Returns its errors: none if any submission was taken, and None if that is unclear."""
        if missing := await however_slow(self.user.enter(values)):
            raise AssertionError(missing)
        answers = await asyncio.gather(*(however_slow(self.user.submit()) for _ in range(times)))
        await self.stage.work()
        return {} if {} in answers else None if None in answers else answers[0]

    async def approve(self, card, offer=None, times=1):
        await self.approve_at_once([(card, offer or card.offers[0])], times)

    async def approve_at_once(self, choices, times=1, holding=False):
        """Each choice is a card or preview, and one of its offers."""
        outdated = [self._is_outdated(card) for card, _ in choices]
        approvals = [
            self._note_offer(card, offer, is_outdated, holding)
            for (card, offer), is_outdated in zip(choices, outdated, strict=True)
        ]
        if len(approvals) == 2:
            self.stage.counts["two Approves at once"] += 1
            approvals[0].rival, approvals[1].rival = approvals[1], approvals[0]
        await self.press_at_once([(card, offer.control) for card, offer in choices] * times)

    async def approve_for(self, at, card, times=1):
        """A preview has Send later at hand, and a card has it under ⋯."""
        is_at_hand = "Send later" in card.controls
        modal = await self.open(card, "Send later" if is_at_hand else "⋯")
        if modal and not is_at_hand and "Send later" in modal.buttons:
            await however_slow(self.user.click(modal, "Send later"))
            await self.stage.work()
        if not (modal := self.user.modal) or "Send at" not in modal.inputs:
            return
        shown = replace(cards_in(modal)[0], controls=card.controls, text=card.text)
        if not shown.letter:
            return
        more = {"later": [at], "saying": self._saying_in(modal, card)}
        approval = self._note(
            shown, shown.reply, modal.view["id"], self._is_outdated(shown), **more
        )
        for error in (await self.submit({"Send at": at}, times) or {}).values():
            approval.tell(error)

    async def put_off(self, card):
        """Sends "I'll get back to you", once for a matter. Returns whether it was on offer."""
        if any(one.holding for one in self.stage.matters[card.matter].approvals):
            return False
        modal = await self.open(card, "⋯")
        if not (modal and (offers := offers_in(modal, range(len(modal.blocks))))):
            return False
        shown = replace(cards_in(modal)[0], controls=card.controls)
        button = offers[0].control
        if not (shown.letter and button and button.label == "Approve"):
            return False
        await self.approve_at_once([(shown, offers[0])], holding=True)
        return True

    async def edit(self, card, values=None, *, meanwhile=None, times=1, keep_words=False, **ticks):
        """`values` are entered in the fields that it names."""
        if not (modal := await self.open(card, "Edit")) or "Reply" not in modal.inputs:
            return
        [shown], saying = cards_in(modal), self._saying_in(modal, card)
        if meanwhile:
            await meanwhile()
        self.edits += 1
        if not keep_words:
            words = f"Fine by me, für sure.\n\nThat is my answer number {self.edits}."
            self.user.fill({"Reply": words})
        for name, label in TICKS.items():
            if ticks.get(name) and label in modal.inputs:
                self.user.fill({label: modal.inputs[label]["element"]["options"]})
        assert not await however_slow(self.user.enter(values or {}))
        reply, shown = reply_in_form(modal), replace(shown, controls=card.controls)
        held = {block: value for (block, _), value in modal.entered.items()}
        approval = self._note(
            shown,
            reply,
            f"edit {self.edits}",
            self._is_outdated(shown),
            typed=True,
            saying=saying,
            only_saved=bool(held["added"]),
            quotes_to_all=bool(held.get("quoting")),
            later=[datetime.fromtimestamp(held["at"], UTC)] if held["at"] else [],
        )
        self.stage.counts["edits with Bcc"] += bool(reply.bcc)
        for error in (await self.submit({}, times) or {}).values():
            approval.tell(error)

    def _saying_in(self, modal, card):
        """From an outdated preview, a form may open with other words than its own."""
        saying = self.stage.sayings.previewed_in(card.surface)
        return saying if saying and f"take {saying.take}" in modal.text else None

    async def open(self, card, label):
        self.user.modal = None
        await self.press(card, label)
        return self.user.modal

    def _note_offer(self, card, offer, outdated, holding):
        button = offer.control.element["value"]
        saying = self.stage.sayings.previewed_in(card.surface)
        if holding:
            kind = "the holding line"
        elif saying:
            # A preview may be pressed before it shows that its message has changed.
            outdated |= saying.deleted or card.offers[0].words in saying.versions[:-1]
            kind = "words as written out" if card.offers.index(offer) else "words as typed"
        else:
            kind = f"answer {card.offers.index(offer) + 1} of a card"
        self.stage.counts[f"pressed Approve beside {kind}"] += 1
        chosen = self.stage.chosen_times
        later = [at for at in chosen if f"{at.astimezone(ZONE):%H:%M}" == offer.goes][-1:]
        more = {"holding": holding, "saying": saying, "later": later}
        return self._note(card, offer.reply, button, outdated, **more)

    def _note(self, card, reply, button, outdated, **more):
        matter = self.stage.matters[card.matter]
        approval = next((one for one in matter.approvals if one.button == button), None)
        if not approval:
            approval = Approval(
                at=self.stage.clock(),
                button=button,
                outdated=outdated,
                letter=card.letter,
                newest=card.newest,
                reply=reply,
                card=card.identity,
                is_unchecked="Not checked against your calendar" in card.text,
                **more,
            )
            matter.approvals.append(approval)
            self.stage.counts["approvals"] += not approval.only_saved
        self.stage.write_down(matter.number, f"approved: {button} {reply.text!r}")
        if not approval.holding:
            self.touch(matter)
        return approval

    def _is_outdated(self, card):
        matter = self.stage.matters[card.matter]
        overtaken = card.newest != matter.latest or len(self.stage.in_thread_with(matter)) > 1
        return overtaken or matter.touched == card.newest or self._busy(matter, card)

    def _busy(self, matter, card):
        """An earlier approval may still be on its way."""
        return any(
            not (one.undone or one.why_not or (one.holding and PUT_OFF in card.text))
            for one in matter.to_send
        )

    async def undo(self, card):
        approvals = self.stage.matters[card.matter].to_send
        for approval in approvals:
            approval.take_back(self.stage.clock(), surely=len(approvals) == 1)
        await self.press(card, "Undo")

    async def skip(self, card):
        self.touch(self.stage.matters[card.matter])
        await self.press(card, "Skip")

    async def answer_doubts(self):
        """Looks in the thread, as the card asks. An earlier holding line is not the answer."""
        for card in self.cards("It was sent"):
            matter = self.stage.matters[card.matter]
            parent = matter.letters[card.letter].parsed["Message-ID"]
            there = any(
                (HOLDING_LINE in body_of(email)) == (HOLDING_LINE in card.text)
                for email in replies_sent(self.stage)
                if email.thread_id == matter.thread_id and email.parsed["In-Reply-To"] == parent
            )
            self.stage.counts["questions answered"] += 1
            await self.press(card, "It was sent" if there else "It is not there")

    def answer_in_gmail(self, matter):
        self.stage.receive(OWNER, "That is fine by me.", matter=matter, labels=("SENT",))
        self.touch(matter)

    def archive_in_gmail(self, matter):
        self.stage.mailbox.relabel(matter.thread_id, remove=["INBOX"])
        for each in self.stage.in_thread_with(matter):
            each.archived = True
            self.touch(each)

    def move_to_inbox(self, matter):
        self.stage.mailbox.relabel(matter.thread_id, add=["INBOX"])
        self.stage.entered[matter.number] = self.stage.clock()
        for each in self.stage.in_thread_with(matter):
            each.archived, each.returned = False, True

    def touch(self, matter):
        matter.touched = matter.latest

    async def ask_for_digest(self):
        await however_slow(self.user.command())
        await self.stage.advance(6)

    async def read_every_digest(self):
        """Turns every page. Returns the threads that each digest lists, and every card seen."""
        listed, cards = defaultdict(set), []
        for digest in filter(is_digest, list(self.user.messages)):
            while "Previous" in digest.buttons:
                await self._turn(digest, "Previous")
            sections = [one for one in ("Show all", "Review", "Show") if one in digest.buttons]
            overview = replace(digest)
            for section in (None, *sections):
                if section:
                    await self._turn(overview, section)
                while True:
                    listed[digest] |= threads_in(digest)
                    cards += cards_in(replace(digest))
                    if not (more := _next_page(digest)):
                        break
                    before = digest.blocks
                    # On a busy machine the socket can drop, and a click is lost with it.
                    for _ in range(3):
                        if digest.blocks == before:
                            await self._turn(digest, more)
                    assert digest.blocks != before, "the page did not turn"
        return listed, cards

    async def _turn(self, surface, label):
        await however_slow(self.user.click(surface, label))
        await self.stage.advance(0.5)
