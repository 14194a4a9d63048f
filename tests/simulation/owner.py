"""The simulated owner, who knows only what Slack and Gmail show, and notes what they approved."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from bot.demo.slack.sockets import NotAcknowledged
from tests.simulation.offers import offers_in, reply_in_form
from tests.simulation.records import Approval
from tests.simulation.screen import PUT_OFF, cards_in, is_digest, threads_in
from tests.simulation.stage import UNDO_WINDOW
from tests.support.world import OWNER, body_of
from triage.answers.lines import Occasion, lines_for

MESSAGES_IN_SIGHT = 4
HOLDING_LINE = lines_for(Occasion.HOLDING, "en")[0].words


async def _however_slow(action):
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
            for message in reversed(self.user.messages[-MESSAGES_IN_SIGHT:])
            if label in message.buttons
            for card in cards_in(replace(message))
            if label in card.controls and matter in (None, card.matter)
        ]

    async def look_for_work(self):
        """Cards to answer. With none in sight, the latest digest is turned to its next page."""
        digest = next(filter(is_digest, reversed(self.user.messages)), None)
        if not self._to_answer() and digest and (more := _next_page(digest)):
            await self._turn(digest, more)
        return self._to_answer()

    def _to_answer(self):
        cards = self.cards("Edit")
        return [one for one in cards if one.letter and (one.offers or "Skip" in one.controls)]

    async def press(self, card, label, *, times=1, user=None):
        user = user or self.user
        clicks = (user.use(card.surface, card.controls[label]) for _ in range(times))
        await asyncio.gather(*map(_however_slow, clicks))
        await self.stage.work()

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
        clicks = (self.user.use(card.surface, offer.control) for card, offer in choices * times)
        await asyncio.gather(*map(_however_slow, clicks))
        await self.stage.work()

    async def put_off(self, card):
        """Sends "I'll get back to you", once for a matter. Returns whether it was on offer."""
        if any(one.holding for one in self.stage.matters[card.matter].approvals):
            return False
        modal = await self._open(card, "⋯")
        if not (modal and (offers := offers_in(modal, range(len(modal.blocks))))):
            return False
        shown = replace(cards_in(modal)[0], controls=card.controls)
        if not (shown.letter and offers[0].control.label == "Approve"):
            return False
        await self.approve_at_once([(shown, offers[0])], holding=True)
        return True

    async def edit(self, card, people=None, *, meanwhile=None, bare=False, keep_words=False):
        """`people` are typed into the fields that it names."""
        if not (modal := await self._open(card, "Edit")) or "Reply" not in modal.inputs:
            return
        [shown] = cards_in(modal)
        # From an outdated preview, the form may open with other words than its own.
        saying = self.stage.sayings.previewed_in(card.surface)
        saying = saying if saying and f"take {saying.take}" in modal.text else None
        if meanwhile:
            await meanwhile()
        self.edits += 1
        if not keep_words:
            words = f"Fine by me, für sure.\n\nThat is my answer number {self.edits}."
            self.user.fill({"Reply": words})
        if bare and "Greeting and ending" in modal.inputs:
            self.user.fill({"Greeting and ending": ["Send only what I typed"]})
        assert not await _however_slow(self.user.enter(people or {}))
        reply, shown = reply_in_form(modal), replace(shown, controls=card.controls)
        approval = self._note(
            shown, reply, f"edit {self.edits}", self._is_outdated(shown), True, saying=saying
        )
        self.stage.counts["edits with Bcc"] += bool(reply.bcc)
        if await _however_slow(self.user.submit()):
            approval.told_why_not = True
        await self.stage.work()

    async def _open(self, card, label):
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
        return self._note(card, offer.reply, button, outdated, holding=holding, saying=saying)

    def _note(self, card, reply, button, outdated, typed=False, **more):
        matter = self.stage.matters[card.matter]
        approval = next((one for one in matter.approvals if one.button == button), None)
        if not approval:
            shown = (card.letter, card.newest, reply, button)
            approval = Approval(self.stage.clock(), *shown, outdated, typed, card.identity, **more)
            matter.approvals.append(approval)
            self.stage.counts["approvals"] += 1
        self.stage.write_down(matter.number, f"approved: {button} {reply.text!r}")
        if not approval.holding:
            self._touch(matter)
        return approval

    def _is_outdated(self, card):
        matter = self.stage.matters[card.matter]
        overtaken = card.newest != matter.latest or len(self.stage.in_thread_with(matter)) > 1
        return overtaken or matter.touched == card.newest or self._busy(matter, card)

    def _busy(self, matter, card):
        """An earlier approval may still be on its way."""
        return any(
            not (one.undone or one.told_why_not or (one.holding and PUT_OFF in card.text))
            for one in matter.approvals
        )

    async def undo(self, card):
        approvals = self.stage.matters[card.matter].approvals
        for approval in approvals:
            in_time = self.stage.clock() - approval.at < UNDO_WINDOW
            approval.maybe_undone = True
            approval.undone |= in_time and len(approvals) == 1
        await self.press(card, "Undo")

    async def skip(self, card):
        self._touch(self.stage.matters[card.matter])
        await self.press(card, "Skip")

    async def answer_doubts(self):
        """Looks in the thread, as the card asks. An earlier holding line is not the answer."""
        for card in self.cards("It was sent"):
            matter = self.stage.matters[card.matter]
            parent = matter.letters[card.letter].parsed["Message-ID"]
            there = any(
                (HOLDING_LINE in body_of(email)) == (HOLDING_LINE in card.text)
                for email in self.stage.mailbox.sent_by_api
                if email.thread_id == matter.thread_id and email.parsed["In-Reply-To"] == parent
            )
            self.stage.counts["questions answered"] += 1
            await self.press(card, "It was sent" if there else "It is not there")

    def answer_in_gmail(self, matter):
        self.stage.receive(OWNER, "That is fine by me.", matter=matter, labels=("SENT",))
        self._touch(matter)

    def archive_in_gmail(self, matter):
        self.stage.mailbox.relabel(matter.thread_id, remove=["INBOX"])
        for each in self.stage.in_thread_with(matter):
            each.archived = True
            self._touch(each)

    def move_to_inbox(self, matter):
        self.stage.mailbox.relabel(matter.thread_id, add=["INBOX"])
        self.stage.entered[matter.number] = self.stage.clock()
        for each in self.stage.in_thread_with(matter):
            each.archived, each.returned = False, True

    def _touch(self, matter):
        matter.touched = matter.latest

    async def ask_for_digest(self):
        await _however_slow(self.user.command())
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
                    await self._turn(digest, more)
                    assert digest.blocks != before, "the page did not turn"
        return listed, cards

    async def _turn(self, surface, label):
        await _however_slow(self.user.click(surface, label))
        await self.stage.advance(0.5)
