"""The five signals: sender 30, urgency 25, relevance 20, thread 15, time 10."""

from datetime import datetime, timedelta

from triage.scoring.asks import Audience
from triage.scoring.context import Context
from triage.scoring.reading import Level, Reading
from triage.scoring.senders import Standing
from triage.verdict import Points

DAY, SOON, WEEK = timedelta(days=1), timedelta(days=2), timedelta(days=7)
_URGENCY = {
    Level.NONE: (0, "nothing pressing"),
    Level.MODERATE: (10, "wants something, without hurry"),
    Level.HIGH: (18, "pressing"),
    Level.EMERGENCY: (25, "an emergency"),
}
_RELEVANCE = {"none": 0, "low": 5, "relevant": 12, "high": 20}


def signals_of(found: Reading, context: Context) -> tuple[Points, ...]:
    return (
        _sender(found),
        _urgency(found, context.now),
        _relevance(found, context),
        thread_signal(context),
        time_signal(found.deadline, context.now),
    )


def describe_sender(standing: Standing) -> str:
    """What they are to the owner, in a few words. Empty for a stranger."""
    if standing.close:
        return "VIP" if standing.vip else "family"
    if standing.past.answered >= 2 and standing.past.answered > standing.past.ignored:
        return "you usually answer them"
    if standing.contact:
        return "you have written to them"
    return "colleague" if standing.colleague else ""


def _sender(found: Reading) -> Points:
    if found.untrusted:
        return Points("sender", 0, "cannot be trusted")
    if found.standing.close:
        return Points("sender", 30, describe_sender(found.standing))
    if found.bulk:
        return Points("sender", 0, "bulk sender")
    if found.standing.known:
        return Points("sender", 20, describe_sender(found.standing))
    return Points("sender", 10, "you have not written to them")


def _urgency(found: Reading, now: datetime) -> Points:
    if found.is_cold_pitch or found.untrusted:
        return Points("urgency", 0, "its urgency is not credited")
    if found.urgency < Level.HIGH and found.asked:
        if found.chased:
            return Points("urgency", 18, "chasing you")
        if found.deadline and found.deadline - now <= SOON:
            return Points("urgency", 18, "due within two days")
    points, why = _URGENCY[found.urgency]
    return Points("urgency", points, why)


def _relevance(found: Reading, context: Context) -> Points:
    if found.is_cold_pitch or found.untrusted:
        return Points("relevance", 0, "unsolicited")
    if found.asked:
        return Points("relevance", 20, "asks you")
    if found.relevance is not None:
        return Points("relevance", _RELEVANCE[found.relevance], "as the model read it")
    message = found.message
    topical = context.circle.keywords.search(f"{message.subject} {message.text[:600]}".lower())
    if found.bulk:
        return Points("relevance", 5 * bool(topical), "your topics" if topical else "mass mail")
    if found.personal:
        return Points("relevance", 20, "written to you")
    if topical:
        return Points("relevance", 12, "your topics")
    if found.audience is Audience.CROWD:
        return Points("relevance", 5, "sent to many")
    return Points("relevance", 12, "you are copied" if found.human else "addressed to you")


def thread_signal(context: Context) -> Points:
    messages = context.messages
    ages = [messages[-1].sent_at - message.sent_at for message in messages[:-1]]
    if context.sent and sum(age <= SOON for age in ages) >= 3:
        return Points("thread", 15, "an active exchange")
    if sum(age <= WEEK for age in ages) >= 2:
        return Points("thread", 10, "an ongoing thread")
    if ages or messages[-1].references:
        return Points("thread", 5, "a reply")
    return Points("thread", 0, "a new thread")


def time_signal(deadline: datetime | None, now: datetime) -> Points:
    if deadline is None:
        return Points("time", 0, "no deadline")
    if deadline + WEEK <= now:
        return Points("time", 0, "its date is long past")
    if deadline - now <= DAY:
        return Points("time", 10, "within a day" if now < deadline else "its date has passed")
    if deadline - now <= WEEK:
        return Points("time", 7, "within a week")
    return Points("time", 3, "over a week away")
