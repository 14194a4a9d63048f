"""Brings items in line with their threads. It needs only the database, and is safe to repeat."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from bot.domain.card import Gist
from bot.domain.item import Assessment, Item
from bot.domain.jobs import Job, earliest
from bot.domain.mail import Purpose
from bot.domain.states import IN_FLIGHT, Actor, Section, State
from bot.domain.transitions import by_mail, in_slack, on_reply
from bot.store.tables import Mail, Mailbox
from bot.store.transaction import Transaction
from bot.workflows.assess import (
    alerting,
    appointments,
    invitations,
    judgements,
    lifecycle,
    placement,
    replies,
    ruling,
    scheduled,
    sequels,
    todos,
)
from bot.workflows.assess.conversation import Conversation, StoredThread, load_threads
from bot.workflows.assess.invitations import Invitation
from bot.workflows.assess.memory import Memory
from bot.workflows.assess.pairing import Pairing
from bot.workflows.owner import Owner
from triage.answers import is_stock
from triage.drafting.voice import example_from
from triage.handlers import Extras, auto_archives, extras_for
from triage.mail.message import Thread
from triage.pipeline import assess_strand, worth_reading
from triage.reader.selection import awaits_reading
from triage.rules.rule import Rule
from triage.ruling import under
from triage.verdict import Category, Ruling, Verdict

log = logging.getLogger(__name__)

RECLASSIFY_AFTER = timedelta(minutes=10)
AWAY_AFTER = timedelta(days=4)
THREADS_AT_ONCE = 200


async def reassess(
    tx: Transaction,
    owner: Owner,
    items: Iterable[Item],
    *,
    may_alert: bool = False,
    new_rule: Rule | None = None,
) -> None:
    """New mail may always alert. `may_alert` is for when more is known of the same mail.

    Rules act on new mail alone, but a `new_rule` acts on these items as they are.
    """
    by_mailbox = defaultdict(list)
    for item in items:
        by_mailbox[item.mailbox_id].append(item)
    for mailbox_id, some in by_mailbox.items():
        assessor = _Assessor(tx, owner, owner.mailbox(mailbox_id), set(some), may_alert, new_rule)
        await assessor.run([item.thread_id for item in some])


async def assess_threads(
    tx: Transaction, owner: Owner, mailbox: Mailbox, thread_ids: Iterable[str]
) -> None:
    """Sees to whatever has changed in them."""
    await _Assessor(tx, owner, mailbox, set(), may_alert=False, new_rule=None).run(thread_ids)


class _Assessor:
    def __init__(
        self,
        tx: Transaction,
        owner: Owner,
        mailbox: Mailbox,
        named: set[Item],
        may_alert: bool,
        new_rule: Rule | None,
    ) -> None:
        self.tx, self.owner, self.mailbox, self.profile = tx, owner, mailbox, owner.profile
        self.named, self.may_alert, self.new_rule = named, may_alert, new_rule

    async def run(self, thread_ids: Iterable[str]) -> None:
        ordered = list(dict.fromkeys(thread_ids))
        for start in range(0, len(ordered), THREADS_AT_ONCE):
            await self._run_some(ordered[start : start + THREADS_AT_ONCE])

    async def _run_some(self, thread_ids: Sequence[str]) -> None:
        tx = self.tx
        threads = await load_threads(tx, self.mailbox, self.profile, thread_ids)
        items = await tx.items.by_thread(self.mailbox.id, thread_ids)
        every = [item for some in items.values() for item in some]
        self.judgements = await tx.judgements.by_item(every)
        self.memory = Memory(tx, self.mailbox, self.profile)
        await self.memory.recall(
            row.content for each in threads.values() for row in each.rows if row.content
        )
        if every:
            await scheduled.recall_forwards(tx, self.mailbox, threads)
        for thread_id in filter(threads.__contains__, thread_ids):
            await sequels.follow(tx, threads[thread_id])
            for item in items[thread_id]:
                if await scheduled.recall_reply(tx, item, threads[thread_id]):
                    self.named.add(item)
            await self._follow(Pairing(threads[thread_id], items[thread_id]))
        self.memory.save()

    async def _follow(self, pairing: Pairing) -> None:
        for conversation, item in pairing.pairs:
            # The outbox checks the thread itself, and has the item reassessed when it is done.
            if item and item.state in IN_FLIGHT:
                continue
            for row in conversation.rows:
                if row is not conversation.newest:
                    await self._learn_from(row, conversation, pairing.thread, item)
            if item in self.named or pairing.has_changed(conversation, item):
                item = await self._refresh(item, conversation, pairing)
            if item:
                await lifecycle.note_thread(self.tx, item, pairing.shown)
            await self._learn_from(conversation.newest, conversation, pairing.thread, item)
            for row in conversation.rows:
                row.fresh = False
        for item, heir in pairing.left_over:
            await lifecycle.retire(self.tx, item, heir)

    def _attended(self, row: Mail, item: Item | None) -> bool:
        """Could the owner have answered? If not, their silence must teach nothing."""
        account = self.owner.account
        if item and item.verdict.ruling.put_away:
            return False
        present = not account.paused and self.tx.now - account.active_at < AWAY_AFTER
        return not row.is_news or (row.purpose == Purpose.NEW and present)

    async def _learn_from(
        self, row: Mail, conversation: Conversation, thread: StoredThread, item: Item | None
    ) -> None:
        if row.observed or row.found or row.content is None:
            return
        others = [other.content for other in thread.rows if other.observed and other.content]
        self.memory.observe(row.content, others, attended=self._attended(row, item))
        row.observed = True
        if conversation.is_own(row) and row.answers_at is None:
            whole = conversation.thread.whole if conversation.thread else ()
            parent = thread.parent_of(row.content)
            example = example_from(row.content, parent, self.profile, thread=whole)
            example = None if is_stock(row.content.text) else example
            await self.tx.examples.keep(self.mailbox.id, row.remote_id, example)
            if row.purpose == Purpose.NEW and row.content.automation is None:
                self.owner.account.active_at = self.tx.now

    def _judge(self, conversation: Conversation, item: Item | None) -> tuple[Verdict, Gist, Extras]:
        thread, cause = conversation.thread, conversation.newest.error
        if thread and not cause:
            try:
                history, opinion = self.memory.history, item.consultation.reading if item else None
                verdict = assess_strand(thread, self.profile, history, self.tx.now, opinion)
                if item and item.state is State.PENDING and item.verdict.personal_emergency:
                    # Only a model may have seen it, in a message that another has since followed.
                    verdict = replace(verdict, personal_emergency=not conversation.owner_wrote_last)
                extras = extras_for(
                    thread, verdict, self.profile, bool(item and item.assessment.event_key)
                )
                return verdict, placement.gist_of(thread, verdict, extras, self.profile), extras
            except Exception:
                # One message that trips a rule must neither vanish nor stop the others.
                log.exception("triage failed", extra={"remote_id": conversation.newest.remote_id})
                cause = "triage failed on it"
        return *placement.unreadable(cause or "it is only an automatic reply"), Extras()

    async def _refresh(
        self, item: Item | None, conversation: Conversation, pairing: Pairing
    ) -> Item:
        tx = self.tx
        # What a model said of other messages, or of one that has since left, no longer holds.
        is_other = item is not None and not set(item.assessment.strand) <= set(conversation.ids)
        if item and (conversation.arrivals or is_other):
            item.consultation = item.consultation.outdated()
        before = item.verdict if item else None
        unruled, gist, extras = self._judge(conversation, item)
        came = pairing.came(conversation, item, unruled)
        # What rules made of a message stands until the next, even if they are changed meanwhile.
        earlier = before.ruling if before else Ruling()
        verdict = unruled if came else under(unruled, earlier)
        if item and came:
            earlier = replace(earlier, was_in_hand=ruling.is_in_hand(item))
        assessment = _assessment(item, conversation, verdict, gist)
        item = item or await pairing.add(tx, conversation, assessment)
        item.assessment = assessment
        invitation = await self._note_events(item, conversation, extras)
        await self._place(item, conversation, invitation)
        if len(pairing.items) > 1:
            await todos.adopt(tx, item, pairing.items)
        is_new = before is None or came or before.category is not verdict.category
        if is_new and not conversation.owner_wrote_last:
            tx.audit(
                Actor.BOT, "verdict", item, score=verdict.score, category=verdict.category.value
            )
        await lifecycle.follow(tx, item, conversation, before, came, pairing)
        thread = None if gist.unreadable else conversation.thread
        has_new_mail = (
            bool(came) and item.state is State.PENDING and not conversation.owner_wrote_last
        )
        decided = thread and self._ruling(item, thread, pairing, unruled, earlier, has_new_mail)
        if decided:
            item.assessment = _assessment(item, conversation, under(unruled, decided), gist)
            await self._place(item, conversation, invitation)
        if before is None:
            await pairing.list_beside_former(tx, item, conversation)
        judgements.note(
            tx,
            item,
            conversation,
            self.judgements[item.id],
            attended=self._attended(conversation.newest, item),
        )
        if thread is None:
            if item.review.reply and not item.review.reply.is_edited:
                await tx.apply(item, on_reply.offer(item, None))
        else:
            is_same = before and (before.about, before.awaited) == (verdict.about, verdict.awaited)
            outdated = bool(came) or is_other or not is_same
            await self._handle(item, conversation, thread, invitation, outdated)
            if has_new_mail:
                await self._handle_new_mail(item, thread)
            if decided:
                is_read = self._is_read(item, thread, pairing)
                await ruling.carry_out(tx, item, pairing.thread, is_read=is_read)
        # Time alone raises no alert, or every deadline would ring at midnight.
        deserved = alerting.deserved(item, conversation, self.profile, tx.now)
        await tx.apply(
            item, in_slack.follow_alert(item, deserved, may_raise=bool(came) or self.may_alert)
        )
        self._schedule(item)
        return item

    async def _place(
        self, item: Item, conversation: Conversation, invitation: Invitation | None
    ) -> None:
        # Anyone can send an invitation, so a stranger's makes no card.
        is_invited = invitation is not None and self.memory.knows(invitation.event.organizer)
        section = _section(item, conversation, is_invited=is_invited)
        await self.tx.apply(item, by_mail.place(item, section, self.tx.now))

    def _ruling(
        self,
        item: Item,
        thread: Thread,
        pairing: Pairing,
        unruled: Verdict,
        earlier: Ruling,
        has_new_mail: bool,
    ) -> Ruling | None:
        """None unless the owner's rules have something to decide."""
        profile, now = self.profile, self.tx.now
        if item.review.awaits_rules or (has_new_mail and profile.rules):
            return ruling.decide(item, thread, unruled, earlier, profile, now)
        if self.new_rule and item in self.named and self._is_read(item, thread, pairing):
            alone = profile.with_rules([self.new_rule])
            return earlier.joined_by(ruling.decide(item, thread, unruled, Ruling(), alone, now))
        return None

    def _is_read(self, item: Item, thread: Thread, pairing: Pairing) -> bool:
        """No reader, model or fetch has more to tell of it."""
        awaits_model = item.consultation.reading_at is not None
        return not (awaits_model or pairing.thread.has_mail_to_come or self._is_unread(thread))

    async def _note_events(
        self, item: Item, conversation: Conversation, extras: Extras
    ) -> Invitation | None:
        """Returns the invitation that waits for the owner's response, if any."""
        if conversation.thread is None or item.gist.unreadable or item.assessment.dormant:
            return None
        known = await appointments.note(self.tx, item, self.mailbox, extras.sightings)
        if known is None or item.verdict.warnings or invitations.response_to(known, known.event):
            return None
        about = conversation.thread.find(item.verdict.about)
        return invitations.invitation_in(about, known, self.profile, self.tx.now)

    async def _handle(
        self,
        item: Item,
        conversation: Conversation,
        thread: Thread,
        invitation: Invitation | None,
        outdated: bool,
    ) -> None:
        tx, is_pending = self.tx, item.state is State.PENDING
        if not item.assessment.dormant and (is_pending or conversation.owner_wrote_last):
            await todos.note(tx, item, conversation, thread)
        if is_pending:
            reply = await replies.reply_for(item, conversation, thread, self.memory, outdated)
            reply = invitations.with_responses(reply, invitation, item.verdict, self.memory)
            reply = ruling.with_snippets(reply, item.verdict, thread, self.profile)
            await tx.apply(item, on_reply.offer(item, reply))

    def _is_unread(self, thread: Thread) -> bool:
        """Once it is back, the reader may find an alarm in what keywords took for noise."""
        return self.owner.wants_reader and any(map(awaits_reading, thread.messages))

    async def _handle_new_mail(self, item: Item, thread: Thread) -> None:
        now, verdict = self.tx.now, item.verdict
        may_archive = self.mailbox.can_archive and not self._is_unread(thread)
        if may_archive and auto_archives(thread, verdict, self.profile):
            await self.tx.apply(item, by_mail.auto_archive(item))
        elif self.owner.has_model and worth_reading(thread, verdict):
            last_read = item.consultation.classified_at
            rested = max(now, last_read + RECLASSIFY_AFTER) if last_read else now
            cannot_wait = verdict.category is Category.URGENT or verdict.ruling.put_away
            item.consultation = replace(
                item.consultation, reading_at=now if cannot_wait else rested
            )

    def _schedule(self, item: Item) -> None:
        tx, review, review_at = self.tx, item.review, item.verdict.review_at
        at_once = review.alert in in_slack.FOR_NEW_MAIL or item.verdict.category is Category.URGENT
        wants_draft = (
            item.state is State.PENDING
            and review.reply
            and replies.awaits_draft(item, review.reply)
        )
        if self.owner.has_model and at_once and wants_draft:
            item.consultation = item.consultation.draft_due(item.consultation.draft_at or tx.now)
        is_ahead = review.is_open and review_at and review_at > tx.now
        offered = review.reply.offered if review.reply and review.is_open else ()
        stale_at = earliest(*(slot.start for slot in offered if slot.start > tx.now))
        revisit_at = earliest(review.wake_at, review_at if is_ahead else None, stale_at)
        item.assessment = replace(item.assessment, revisit_at=revisit_at)
        if revisit_at:
            tx.wake(Job.UPKEEP, at=revisit_at)
        if due := earliest(item.consultation.reading_at, item.consultation.draft_at):
            tx.wake(Job.CONSULT, at=due)


def _assessment(
    item: Item | None, conversation: Conversation, verdict: Verdict, gist: Gist
) -> Assessment:
    category = item.assessment.category if item else None
    is_mail_to_read = conversation.received or conversation.in_inbox
    if is_mail_to_read and not (conversation.owner_wrote_last and category):
        category = verdict.category
    return Assessment(
        verdict,
        gist,
        conversation.ids,
        conversation.last_at,
        category,
        event_key=item.assessment.event_key if item else None,
        dormant=conversation.is_past and not (item and item.review.pinned),
    )


def _section(item: Item, conversation: Conversation, *, is_invited: bool) -> Section:
    if item.assessment.dormant:
        return Section.HANDLED
    if item.review.pinned or is_invited:
        return Section.NEEDS_YOU
    section = placement.section_of(item.verdict, conversation)
    # However slight the mail, it may change an event.
    return Section.TO_KNOW if item.assessment.event_key and section is Section.CAN_GO else section
