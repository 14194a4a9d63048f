"""One to three short phrases that say why, the most telling first."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from triage.mail.message import Automation
from triage.model.redaction import redact
from triage.scoring.asks import Asked, Audience, answers_owner
from triage.scoring.burying import why_shown
from triage.scoring.evidence import Evidence
from triage.scoring.rubric import DAY, who
from triage.scoring.setting import Setting
from triage.scoring.situations import Level
from triage.scoring.voices import voices_of
from triage.verdict import Kind, Points

MAX_REASONS = 3
_MAX_MODEL_REASON = 100
_MACHINES = {
    Automation.NEWSLETTER: "newsletter",
    Automation.PROMOTION: "promotion",
    Automation.SOCIAL: "social notification",
    Automation.NOTIFICATION: "automatic notice",
    Automation.CODE: "one-time code",
    Automation.AUTO_REPLY: "automatic reply",
    Automation.BOUNCE: "your mail was not delivered",
}


def leading(phrases: Iterable[str], adjustments: Iterable[Points]) -> tuple[str, ...]:
    """A correction always has a place, as it explains what the others cannot."""
    corrected = [line.why for line in adjustments if line.name == "correction"][-1:]
    distinct = [*dict.fromkeys(filter(None, phrases))]
    return (*distinct[: MAX_REASONS - len(corrected)], *corrected)


def reasons_of(found: Evidence, setting: Setting) -> Iterator[str]:
    yield from found.warnings.values()
    if found.phishing:
        yield "looks like phishing"
    if found.hostile:
        return
    if found.cold:
        yield from (
            "may be a pitch" if why_shown(found) else "cold pitch",
            "you have not written to them",
        )
        return
    if found.standing.close:
        yield who(found.standing)
    if found.model_reason:
        yield redact(" ".join(found.model_reason.split()))[:_MAX_MODEL_REASON]
    if found.urgency >= Level.HIGH or not found.human:
        yield found.urgency_why
    yield _situation(found)
    if found.deadline is not None:
        yield when(found.deadline, setting, found.kind is Kind.APPOINTMENT)
    yield _turn(found, setting)
    if found.asked and setting.now >= found.message.sent_at + DAY:
        yield "unanswered for over a day"
    if found.relaxed:
        yield "says it can wait"
    if found.human:
        yield who(found.standing)


def when(deadline: datetime, setting: Setting, appointment: bool = False) -> str:
    zone = setting.profile.zone
    day = deadline.astimezone(zone).date()
    days = (day - setting.now.astimezone(zone).date()).days
    named = {0: "today", 1: "tomorrow"}.get(days, f"{day:%a} {day.day} {day:%b}")
    if appointment:
        return f"appointment {named}"
    return f"was due {named}" if deadline <= setting.now else f"due {named}"


def _situation(found: Evidence) -> str:
    situations = (
        (found.boundary, "asks for no more contact"),
        (found.conflict, "sounds hurt or angry"),
        (found.grave_news, "brings serious news"),
        (found.chased, "chasing you for an answer"),
        (found.cryptic, "does not say what it is about"),
    )
    return next((phrase for holds, phrase in situations if holds), "")


def _turn(found: Evidence, setting: Setting) -> str:
    message = found.message
    if message.invitation is not None:
        return "event cancelled" if message.invitation.cancelled else "invitation"
    if message.automation is not None and not found.human:
        return "" if found.urgency_why and not found.bulk else _MACHINES[message.automation]
    if found.asked:
        shared = found.ask is not None and found.ask.whom in (Asked.GROUP, Asked.CROWD)
        return "asks you and others" if shared else "asks you directly"
    if found.ask is not None and found.ask.whom is Asked.OTHERS:
        return "asks someone else"
    if found.audience is Audience.CROWD:
        return "sent to many"
    if found.audience is Audience.COPIED:
        return "you are only copied"
    if found.closing:
        return "closes the thread"
    if answers_owner(message, setting):
        return "answers your mail"
    if voices_of(message).forwarded.sentences:
        return "forwarded to you"
    plain = found.urgency < Level.HIGH and not (found.conflict or found.grave_news)
    return "asks nothing of you" if plain else "written to you"
