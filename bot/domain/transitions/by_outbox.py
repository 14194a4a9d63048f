"""A reply is approved, goes out or comes back; and the mailbox follows a card, or fails to."""

from dataclasses import replace

from bot.domain.deeds import Deed
from bot.domain.item import Item, Review
from bot.domain.notice import Notice, NoticeKind
from bot.domain.reply import Answer, Reply
from bot.domain.states import Actor, Alert, Outcome, State
from bot.domain.transitions import ThenReassess, Transition, moved, pinned


def approve(item: Item, reply: Reply) -> Transition:
    review = replace(moved(item.review, State.APPROVED), reply=reply, notice=None, alert=None)
    return Transition(review, Deed.APPROVE, Actor.OWNER)


def undo(item: Item) -> ThenReassess:
    review = pinned(replace(moved(item.review, State.PENDING), notice=None))
    return ThenReassess(Transition(review, Deed.UNDO, Actor.OWNER))


def not_sent(item: Item, why: Notice) -> ThenReassess:
    return ThenReassess(recalled(item, why))


def recalled(item: Item, why: Notice) -> Transition:
    """For the assessor, which is judging the thread afresh already."""
    review = pinned(replace(moved(item.review, State.PENDING), notice=why), Alert.NOT_SENT)
    if review.reply and why.kind in (NoticeKind.TIME_TAKEN, NoticeKind.TIMES_NOT_CHECKED):
        review = replace(review, reply=review.reply.with_times_unknown())
    return Transition(review, Deed.NOT_SENT)


def claim(item: Item) -> Transition:
    """From here on it is too late to undo."""
    return Transition(moved(item.review, State.SENDING), Deed.CLAIM)


def held_up(item: Item) -> Transition:
    return Transition(replace(item.review, notice=Notice(NoticeKind.HELD_UP)))


def attempt(item: Item) -> Transition:
    review = _without(item.review, NoticeKind.HELD_UP)
    if item.state is State.UNKNOWN:
        return Transition(moved(review, State.SENDING), Deed.RETRY_SAME_DRAFT)
    return Transition(review, redraws=review is not item.review)


def interrupted(item: Item) -> Transition:
    """The worker that made the attempt never came back."""
    return Transition(moved(item.review, State.UNKNOWN), Deed.INTERRUPTED)


def no_clear_answer(item: Item) -> Transition:
    return Transition(moved(item.review, State.UNKNOWN), Deed.NO_CLEAR_ANSWER)


def awaits_copy(item: Item) -> Transition:
    review = replace(item.review, notice=Notice(NoticeKind.AWAITS_COPY))
    return Transition(review, redraws=review.notice != item.review.notice)


def ask_whether_sent(item: Item) -> Transition:
    return Transition(replace(item.review, alert=Alert.NOT_SENT))


def sent(item: Item, actor: Actor, answer: Answer) -> ThenReassess:
    review = moved(_without(item.review, NoticeKind.AWAITS_COPY), State.SENT, Outcome.SENT)
    review = replace(review, reply=None)
    return ThenReassess(Transition(review, Deed.SENT, actor, settles_asks=answer.settles))


def put_off(item: Item, actor: Actor, reply: Reply) -> ThenReassess:
    """What went out only promises an answer, so the card is back, with that `reply`."""
    review = pinned(moved(moved(item.review, State.SENT), State.PENDING))
    review = replace(review, reply=replace(reply, files=()), notice=Notice(NoticeKind.PUT_OFF))
    return ThenReassess(Transition(review, Deed.PUT_OFF, actor))


def still_open(item: Item, recipients: tuple[str, ...]) -> ThenReassess:
    """The reply went to others than whoever asked."""
    notice = Notice(NoticeKind.STILL_OPEN, names=recipients)
    review = replace(moved(item.review, State.PENDING), notice=notice)
    return ThenReassess(Transition(review, Deed.STILL_OPEN, leaves_in_place=True))


def not_moved(item: Item) -> Transition:
    review = replace(item.review, notice=Notice(NoticeKind.NOT_MOVED))
    return Transition(review, redraws=review.notice != item.review.notice)


def moved_at_last(item: Item) -> Transition:
    return Transition(_without(item.review, NoticeKind.NOT_MOVED))


def _without(review: Review, kind: NoticeKind) -> Review:
    return replace(review, notice=None) if review.notice and review.notice.kind is kind else review
