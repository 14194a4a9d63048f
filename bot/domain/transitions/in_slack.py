"""An alert is raised or posted, or a digest takes an item in. None of these alters its card."""

from dataclasses import replace
from datetime import datetime

from bot.domain.item import Item
from bot.domain.states import Alert, Section
from bot.domain.transitions import Transition

FOR_NEW_MAIL = (Alert.URGENT, Alert.PRESSING)


def follow_alert(item: Item, deserved: tuple[Alert, str] | None, *, may_raise: bool) -> Transition:
    """`deserved` is what its mail calls for now, with the key of the message that does."""
    review = item.review
    if review.alert in FOR_NEW_MAIL and (deserved is None or review.alert is not deserved[0]):
        # It is still waiting to be posted, and a model may have corrected it meanwhile.
        review, may_raise = replace(review, alert=None, sounded=None), True
    if deserved and may_raise and review.sounded not in (deserved, (Alert.URGENT, deserved[1])):
        alert = deserved[0]
        outranks = review.alert is None or (alert, review.alert) == (
            Alert.URGENT,
            Alert.SNOOZE_OVER,
        )
        review = replace(review, sounded=deserved, alert=alert if outranks else review.alert)
    return Transition(review, redraws=False)


def alert_posted(item: Item) -> Transition:
    return Transition(replace(item.review, alert=None), redraws=False)


def leave_to_next_digest(item: Item, now: datetime) -> Transition:
    return Transition(replace(item.review, alert=None, remind_at=now), redraws=False)


def reminded(item: Item) -> Transition:
    return Transition(replace(item.review, remind_at=None), redraws=False)


def counted(item: Item, now: datetime, *, digest_sounds: bool, digest_grew: bool) -> Transition:
    """A digest that sounds stands in for an alert. One that grew is silent, so the next reminds."""
    review = replace(item.review, news_at=None)
    if digest_sounds and review.alert in FOR_NEW_MAIL:
        review = replace(review, alert=None)
    if digest_grew and review.section is Section.NEEDS_YOU:
        review = replace(review, remind_at=now)
    return Transition(review, redraws=False)
