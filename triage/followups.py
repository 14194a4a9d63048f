"""The owner wrote last: wait, nudge, stop, or nothing."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import partial
from itertools import pairwise, takewhile

from triage.answers import own_requests
from triage.awaited import debts_of, last_run, owers, unpaid
from triage.daytime import next_local
from triage.deadlines import find_deadline
from triage.deadlines.calendar import END_OF_DAY
from triage.mail.meaning import Label
from triage.mail.message import Message
from triage.profile import Profile
from triage.scoring.asks import clearest, quote
from triage.scoring.body_parts import body_of, body_parts_of
from triage.scoring.context import Context
from triage.scoring.meanings import meaning_of, requests_in
from triage.verdict import Recommendation

NUDGE_AFTER = timedelta(hours=24)
NUDGE_AFTER_NO_HURRY = timedelta(days=5)
TIME_TO_ACT = timedelta(hours=2)
# Two mails this close together are one thought, not a follow-up.
FOLLOW_UP_GAP = timedelta(hours=4)


@dataclass(frozen=True, slots=True)
class FollowUp:
    recommendation: Recommendation
    why: str
    about: Message
    """The owner's message that a nudge would follow."""
    question: str = ""
    deadline: datetime | None = None
    nudge_at: datetime | None = None
    awaited: tuple[str, ...] = ()


def working_time_after(start: datetime, span: timedelta, profile: Profile) -> datetime:
    """The moment when `span` has passed, leaving out the owner's weekends and holidays."""
    zone = profile.zone
    moment = start.astimezone(UTC)
    while True:
        day = moment.astimezone(zone).date()
        midnight = datetime.combine(day + timedelta(days=1), time(), zone).astimezone(UTC)
        if profile.is_working_day(day):
            if span < midnight - moment:
                return (moment + span).astimezone(zone)
            span -= midnight - moment
        moment = midnight


def follow_up(context: Context) -> FollowUp:
    run = [*takewhile(context.profile.wrote, reversed(context.turns))][::-1]
    debts = debts_of(last_run(context.turns, context.profile), context.profile)
    owed = unpaid(debts, context.thread.whole, context.profile)
    if silent := tuple(one.email for one in owers(owed)):
        # A word to someone who has answered since is no follow-up to the others.
        run = last_run(context.turns, context.profile)
        run = [own for own in run if any(one.email in silent for one in (*own.to, *own.cc))]
    last = run[-1]
    people = [message for message in context.received if message.automation is None]
    if _asked_for_no_contact(people):
        return FollowUp(Recommendation.STOP, "they asked for no more contact", last)
    was_asked = bool(people and requests_in(people[-1]))
    requests = [own_requests(message, was_asked=was_asked) for message in run]
    asking = [message for message, asked in zip(run, requests, strict=True) if asked]
    withdrawn = meaning_of(last).says(Label.OVER) and last not in asking
    if not asking or withdrawn or not reaches_someone(last, context):
        return FollowUp(Recommendation.NONE, "you wrote last and asked nothing", last)
    question = quote(clearest(next(filter(None, requests))), asking[0])
    # What was asked only of those who have answered is over, and so is its date.
    over = {text for debt in debts for text in debt.sentences}
    over -= {text for debt in owed for text in debt.sentences}
    if over and owed and owed[0].sentences:
        question = quote(owed[0].sentences[0], owed[0].ask)
    zone = context.profile.zone
    dates = (find_deadline(_without(over, m), m.sent_at, zone) for m in reversed(asking))
    deadline = next(filter(None, dates), None)
    advice = partial(FollowUp, about=last, question=question, deadline=deadline, awaited=silent)
    attempts = run[run.index(asking[0]) :]
    follow_ups = sum(b.sent_at - a.sent_at > FOLLOW_UP_GAP for a, b in pairwise(attempts))
    if follow_ups >= 2:
        return advice(Recommendation.STOP, "two follow-ups went unanswered")
    if follow_ups == 1:
        return advice(Recommendation.WAIT, "you have followed up already")
    if people and meaning_of(people[-1]).says(Label.UPSET):
        return advice(Recommendation.WAIT, "a tense thread: give them time")
    away = context.away_notice
    if away and any(email != away.sender.email for email in silent):
        away = None  # One person's absence does not excuse the others.
    nudge_at = _nudge_time(last, deadline, away, context.profile)
    if context.now >= nudge_at:
        return advice(Recommendation.NUDGE, "your question is unanswered")
    why = "they are away" if away else "too early to follow up"
    return advice(Recommendation.WAIT, why, nudge_at=nudge_at)


def _without(sentences: set[str], own: Message) -> str:
    if not sentences:
        return body_parts_of(own).own_text
    return "\n".join(one.text for one in body_of(own).sentences if one.text not in sentences)


def reaches_someone(message: Message, context: Context) -> bool:
    machines = {m.sender.email for m in context.received if m.no_reply}
    recipients = (person.email for person in (*message.to, *message.cc))
    return any(not context.profile.owns(email) and email not in machines for email in recipients)


def _asked_for_no_contact(people: list[Message]) -> bool:
    """A request for no more contact holds until its sender asks something again."""
    for message in reversed(people):
        if meaning_of(message).says(Label.STOP):
            return True
        if requests_in(message):
            break
    return False


def _nudge_time(
    asked: Message, deadline: datetime | None, away: Message | None, profile: Profile
) -> datetime:
    if away is not None:
        back = find_deadline(away.text, away.sent_at, profile.zone)
        wait = NUDGE_AFTER if back else NUDGE_AFTER_NO_HURRY
        return working_time_after(back or away.sent_at, wait, profile)
    if deadline is None or deadline <= asked.sent_at:
        relaxed = meaning_of(asked).says(Label.RELAXED)
        return working_time_after(
            asked.sent_at, NUDGE_AFTER_NO_HURRY if relaxed else NUDGE_AFTER, profile
        )
    due = deadline.astimezone(profile.zone)
    # On the deadline's own morning the owner still has time to act.
    reminder = min(datetime.combine(due.date(), time(9), profile.zone), due - TIME_TO_ACT)
    if reminder.date() > asked.sent_at.astimezone(profile.zone).date():
        return reminder
    # On the day that they were asked, they are chased only once they are late.
    return next_local(due, time(), profile, working=True) if due.time() == END_OF_DAY else due
