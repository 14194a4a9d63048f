"""What holds after any run of transitions."""

from contextlib import suppress
from dataclasses import dataclass, replace

from hypothesis import given
from hypothesis import strategies as st

from bot.domain.item import Filing, InboxChange, Review
from bot.domain.notice import Notice, NoticeKind
from bot.domain.reply import Answer, Reply, Source
from bot.domain.states import IN_FLIGHT, Actor, Alert, Outcome, State
from bot.domain.transitions import (
    IllegalMove,
    ThenReassess,
    by_mail,
    by_outbox,
    by_owner,
    by_time,
    in_slack,
    on_reply,
)
from tests.support.world import START
from triage.drafting.frame import Frame
from triage.envelope import Envelope
from triage.mail.message import Address

YES, NO = (Answer(words, Source.RULES, Frame()) for words in ("Yes.", "No."))
REPLY = Reply(
    Envelope(Address("a@x.example"), (Address("b@x.example"),), (), "Re", "", ()), Frame(), (YES,)
)
PUT_AWAY = [
    by_owner.skip,
    by_owner.finish,
    by_owner.mute,
    by_owner.archive,
    by_mail.auto_archive,
    lambda item: by_owner.wait(item, START),
    lambda item: by_owner.snooze(item, START),
]
STEPS = [
    *PUT_AWAY,
    *(by_owner.reopen, by_owner.keep_in_view, by_owner.correct, by_owner.unmute),
    *(by_outbox.undo, by_outbox.claim, by_outbox.attempt, by_outbox.no_clear_answer),
    *(by_mail.muted_mail, by_mail.came_back, by_mail.left_inbox, in_slack.alert_posted),
    lambda item: by_outbox.approve(item, REPLY),
    lambda item: by_outbox.sent(item, Actor.BOT, YES),
    lambda item: by_outbox.not_sent(item, Notice(NoticeKind.NEVER_TAKEN)),
    lambda item: by_mail.new_mail(item, START, None),
    lambda item: by_mail.see_thread(item, ("a",), others_wrote=True),
    lambda item: by_time.wake(item, START),
    lambda item: on_reply.offer(item, REPLY),
    lambda item: on_reply.offer(item, REPLY.with_answers([NO])),
    lambda item: on_reply.offer(item, REPLY.with_answers([YES, NO])),
]


@dataclass
class Item:
    review: Review
    filing = Filing()

    @property
    def state(self):
        return self.review.state

    def take(self, step):
        change = step(self)
        transition = change.transition if isinstance(change, ThenReassess) else change
        self.review = transition.review
        return transition


@given(st.lists(st.sampled_from(STEPS), max_size=40))
def test_no_click_outlives_what_it_was_made_on(steps):
    item = Item(Review(State.PENDING, revision=5))
    for step in steps:
        before = item.review
        with suppress(IllegalMove):
            transition, after = item.take(step), item.review
            assert after.valid_from <= after.revision >= before.revision
            if after.state is not before.state:
                assert after.valid_from > before.revision
                assert transition.deed
            if after.revision == before.revision and before.reply:
                # Every Approve that was drawn still names the words that it stood beside.
                assert after.reply.answers[: len(before.reply.answers)] == before.reply.answers
            if before.state in IN_FLIGHT:
                assert after.state in {*IN_FLIGHT, State.SENT, State.PENDING}
            assert after.wake_at is None or after.state in (State.SNOOZED, State.WAITING)


@given(st.sampled_from(PUT_AWAY))
def test_one_undo_takes_back_every_way_of_putting_a_card_away(put_away):
    card = Review(State.PENDING, reply=REPLY)
    item = Item(card)

    there, back = item.take(put_away), item.take(by_owner.reopen)

    assert replace(item.review, revision=card.revision, valid_from=0) == card
    assert (there.inbox, back.inbox) in ((None, None), (InboxChange.ARCHIVE, InboxChange.RESTORE))


def test_the_owner_hears_of_an_unsent_reply_though_its_thread_is_then_archived():
    item = Item(Review(State.SENDING))
    item.take(lambda item: by_outbox.not_sent(item, Notice(NoticeKind.NEVER_TAKEN)))
    item.take(by_mail.left_inbox)

    assert (item.review.outcome, item.review.alert) == (Outcome.LEFT_INBOX, Alert.NOT_SENT)
