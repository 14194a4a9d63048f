"""One to three short phrases that say why, the most telling first."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from triage.mail.message import Automation, Obstacle
from triage.model.redaction import redact
from triage.scoring.adjustments import CORRECTION
from triage.scoring.asks import Asked, Audience
from triage.scoring.body_parts import body_parts_of
from triage.scoring.context import Context
from triage.scoring.reading import Level, Reading
from triage.scoring.rubric import DAY, describe_sender
from triage.scoring.rules import Rule
from triage.verdict import Kind, Points, ReasonKind

MAX_REASONS = 3
ASKS_DIRECTLY = "asks you directly"
_MAX_MODEL_REASON = 100
_MACHINES = {
    Automation.NEWSLETTER: "newsletter",
    Automation.PROMOTION: "promotion",
    Automation.SOCIAL: "social notification",
    Automation.NOTIFICATION: "automatic notice",
    Automation.CODE: "one-time code",
    Automation.AUTO_REPLY: "automatic reply",
    Automation.BOUNCE: "your mail was not delivered",
    Automation.REACTION: "an emoji reaction",
}
_OBSTACLES = {
    Obstacle.SEALED: "holds text that I could not read (S/MIME or PGP)",
    Obstacle.WINMAIL: "holds text that I could not read (winmail.dat)",
    Obstacle.DAMAGED: "holds text that I could not read (damaged)",
    Obstacle.HIDDEN: "holds text that I could not read (invisible)",
}


class Reason(NamedTuple):
    kind: ReasonKind
    text: str


def top_reasons(reasons: Iterable[Reason], adjustments: Iterable[Points]) -> list[Reason]:
    """The owner's correction is always among them, since nothing in the mail explains it."""
    corrected = [
        Reason(ReasonKind.CORRECTION, line.why) for line in adjustments if line.name == CORRECTION
    ][-1:]
    distinct: dict[str, Reason] = {}
    for reason in reasons:
        if reason.text:
            distinct.setdefault(reason.text, reason)
    return [*distinct.values()][: MAX_REASONS - len(corrected)] + corrected


def reasons_of(found: Reading, rules: list[Rule], context: Context) -> Iterator[Reason]:
    """Some have no text, and `top_reasons` drops those."""
    yield from (Reason(ReasonKind.WARNING, why) for why in found.warnings.values())
    yield _first(ReasonKind.WARNING, rules)
    if found.untrusted:
        return
    if found.is_cold_pitch:
        yield _first(ReasonKind.SITUATION, rules)
        yield Reason(ReasonKind.SENDER, "you have not written to them")
        return
    sender = Reason(ReasonKind.SENDER, describe_sender(found.standing))
    if found.standing.close:
        yield sender
    if found.obstacle:
        yield Reason(ReasonKind.SITUATION, _OBSTACLES[found.obstacle])
    if found.model_reason:
        masked = redact(" ".join(found.model_reason.split()))
        yield Reason(ReasonKind.MODEL, masked[:_MAX_MODEL_REASON])
    yield _first(ReasonKind.URGENCY, rules)
    yield _first(ReasonKind.SITUATION, rules)
    if found.deadline is not None:
        yield date_reason(found.deadline, context, found.kind is Kind.APPOINTMENT)
    yield Reason(ReasonKind.TURN, _turn(found))
    if found.asked and context.now >= found.message.sent_at + DAY:
        yield Reason(ReasonKind.TURN, "unanswered for over a day")
    if found.relaxed:
        yield Reason(ReasonKind.URGENCY, "says it can wait")
    if found.human:
        yield sender


def date_reason(deadline: datetime, context: Context, appointment: bool = False) -> Reason:
    zone = context.profile.zone
    day = deadline.astimezone(zone).date()
    days = (day - context.now.astimezone(zone).date()).days
    named = {0: "today", 1: "tomorrow"}.get(days, f"{day:%a} {day.day} {day:%b}")
    if appointment:
        return Reason(ReasonKind.APPOINTMENT, f"appointment {named}")
    due = "was due" if deadline <= context.now else "due"
    return Reason(ReasonKind.DEADLINE, f"{due} {named}")


def _first(kind: ReasonKind, rules: list[Rule]) -> Reason:
    return Reason(kind, next((rule.name for rule in rules if rule.reason is kind), ""))


def _turn(found: Reading) -> str:
    message = found.message
    if message.invitation is not None:
        return "event cancelled" if message.invitation.cancelled else "invitation"
    if not found.human:
        if found.urgency >= Level.HIGH:
            return ""
        if found.may_need_action:
            return "a notice that may need action"
        if (
            found.bulk
            and found.kind is Kind.NOTIFICATION
            and message.automation is not Automation.SOCIAL
        ):
            return _MACHINES[Automation.NOTIFICATION]
        unmarked = "reads as a mass mailing" if found.bulk else "reads as an automatic notice"
        return _MACHINES[message.automation] if message.automation else unmarked
    if found.asked:
        shared = found.ask is not None and found.ask.whom in (Asked.GROUP, Asked.CROWD)
        return "asks you and others" if shared else ASKS_DIRECTLY
    if found.ask is not None and found.ask.whom is Asked.OTHERS:
        return "asks someone else"
    if found.audience is Audience.CROWD:
        return "sent to many"
    if found.audience is Audience.COPIED:
        return "you are only copied"
    if found.closing and not found.may_be_back:
        return "closes the thread"
    if found.answers_owner:
        return "answers your mail"
    if body_parts_of(message).forwarded.sentences:
        return "forwarded to you"
    needs_care = found.conflict or found.grave_news or found.may_be_back
    is_plain = found.urgency < Level.HIGH and not needs_care
    return "asks nothing of you" if is_plain and found.is_understood else "written to you"
