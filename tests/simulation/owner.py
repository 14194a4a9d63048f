"""The simulated owner, who knows only what Slack and Gmail show, and notes what they approved."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from bot.demo.slack.sockets import NotAcknowledged
from tests.simulation.screen import Reply, addresses, cards_in, is_digest, threads_in
from tests.simulation.stage import Approval
from tests.support.world import OWNER

MESSAGES_IN_SIGHT = 4


async def _however_slow(action):
    """Slack's three seconds run on the real clock, and speed is not what is judged here."""
    with suppress(NotAcknowledged):
        return await action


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
        """Cards to approve. With none in sight, the latest digest is turned to its next page."""
        digest = next(filter(is_digest, reversed(self.user.messages)), None)
        if not self.cards("Approve") and digest and (more := _next_page(digest)):
            await self._turn(digest, more)
        return [card for card in self.cards("Approve") if card.letter]

    async def press(self, card, label, *, times=1, user=None):
        user = user or self.user
        clicks = (user.use(card.surface, card.controls[label]) for _ in range(times))
        await asyncio.gather(*map(_however_slow, clicks))
        await self.stage.work()

    async def approve(self, card, times=1):
        self._note(card, card.reply, card.controls["Approve"].element["value"], card.identity)
        await self.press(card, "Approve", times=times)

    async def edit(self, card, *, cc=None, meanwhile=None):
        self.user.modal = None
        await self.press(card, "Edit")
        if not (modal := self.user.modal) or "Reply" not in modal.inputs:
            return
        if meanwhile:
            await meanwhile()
        self.edits += 1
        typed = {"Reply": f"Fine by me, für sure.\n\nThat is my answer number {self.edits}."}
        self.user.fill(typed | ({"Cc": cc} if cc else {}))
        held = {block: value for (block, _), value in modal.entered.items()}
        reply = Reply(held["text"], addresses(held["to"]), addresses(held["cc"]))
        [shown] = cards_in(modal)
        approval = self._note(shown, reply, f"edit {self.edits}", card.identity, typed=True)
        if await _however_slow(self.user.submit()):
            approval.told_why_not = True
        await self.stage.work()

    def _note(self, card, reply, button, identity, typed=False):
        matter = self.stage.matters[card.matter]
        if not any(approval.button == button for approval in matter.approvals):
            overtaken = card.newest != matter.latest or len(self.stage.in_thread_with(matter)) > 1
            outdated = overtaken or matter.touched == card.newest or self._busy(matter)
            at = self.stage.clock()
            matter.approvals.append(
                Approval(at, card.letter, card.newest, reply, button, outdated, typed, identity)
            )
            self.stage.counts["approvals"] += 1
        matter.touched = matter.latest
        return matter.approvals[-1]

    def _busy(self, matter):
        """An earlier approval may still be on its way."""
        return any(not (one.undone or one.told_why_not) for one in matter.approvals)

    async def undo(self, card):
        approvals = self.stage.matters[card.matter].approvals
        for approval in approvals:
            in_time = (self.stage.clock() - approval.at).total_seconds() < 10
            approval.maybe_undone = True
            approval.undone |= in_time and len(approvals) == 1
        await self.press(card, "Undo")

    async def skip(self, card):
        self._touch(self.stage.matters[card.matter])
        await self.press(card, "Skip")

    async def answer_doubts(self):
        """Looks in the thread, as the card asks."""
        for card in self.cards("It was sent"):
            matter = self.stage.matters[card.matter]
            parent = matter.letters[card.letter].parsed["Message-ID"]
            there = any(
                email.thread_id == matter.thread_id and email.parsed["In-Reply-To"] == parent
                for email in self.stage.mailbox.sent_by_api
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
