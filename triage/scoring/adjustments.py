"""What follows the rubric, in order: learning, caps, floors, corrections, and safety caps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from triage.mail.message import TAKES_NO_TURN, Automation, Message
from triage.scoring.context import Context
from triage.scoring.evidence import Evidence
from triage.scoring.rubric import SOON, WEEK
from triage.scoring.situations import Level
from triage.scoring.timing import is_due_today
from triage.scoring.visibility import why_shown
from triage.verdict import Category, Kind, Points, Risk

URGENT, IMPORTANT, ROUTINE, LOW = 85, 65, 40, 20
# The score that the ranker alone would give at even odds, and what doubling them is worth.
_SCORE_AT_EVEN_ODDS, _POINTS_PER_LOG_ODD = 78, 11
_TRUST_IN_RANKER = 0.9
_CORRECTION_STEP, _CORRECTIONS_COUNTED = 10, 3
_MESSAGES_FOR_A_HABIT = 3

CORRECTION = "correction"
"""The name of a line that the owner's own correction adds."""

Limit = tuple[int, str]
"""A floor or a cap: its score, and the reason to show."""


@dataclass(slots=True)
class RunningScore:
    """A score, and a line for each step that has moved it."""

    score: int
    lines: list[Points] = field(default_factory=list)

    def move(self, name: str, target: int, why: str) -> None:
        target = max(0, min(100, target))
        if target != self.score:
            self.lines.append(Points(name, target - self.score, why))
            self.score = target

    # Mail held by the same floor or cap keeps its order, in a band of a few points.
    def floor(self, limits: Iterable[Limit]) -> None:
        level, why = max(limits, key=lambda limit: limit[0], default=(0, ""))
        if level and self.score < level + level // 10:
            self.move("floor", max(self.score, level + self.score // 10), why)

    def cap(self, limits: Iterable[Limit], name: str = "cap") -> None:
        level, why = min(limits, key=lambda limit: limit[0], default=(101, ""))
        if self.score >= level:
            self.move(name, level - 1 - (100 - self.score) // 15, why)


def adjustments_of(
    found: Evidence, context: Context, rubric: int, log_odds: float
) -> tuple[Points, ...]:
    running = RunningScore(rubric)
    learned = _SCORE_AT_EVEN_ODDS + _POINTS_PER_LOG_ODD * log_odds
    pull = round(_TRUST_IN_RANKER * (learned - rubric))
    running.move("likelihood", rubric + pull, _why_likely(found, pull))
    running.cap(_caps(found))
    firm = list(_firm_floors(found, context))
    running.floor([*firm, *_floors(found, context)])
    _correct_sender(running, found, context)
    running.floor(limit for limit in firm if running.score < limit[0])
    running.cap(_safety_caps(found), "safety cap")
    correct_thread(running, context)
    return tuple(running.lines)


def _why_likely(found: Evidence, pull: int) -> str:
    """The owner's habit is cited only where it is known, and points the same way."""
    if not found.human:
        return "automatic mail is seldom answered"
    past = found.standing.past
    seen = past.answered + past.ignored
    if seen >= _MESSAGES_FOR_A_HABIT and (pull > 0) == (2 * past.answered >= seen):
        return f"you answered {past.answered} of their {seen} messages"
    return "a general estimate for mail of this form"


def _caps(found: Evidence) -> Iterator[Limit]:
    yield URGENT, "not an emergency"
    if found.is_cold_pitch:
        yield ROUTINE, "cold pitch"
    if found.bulk and found.kind is not Kind.APPOINTMENT:
        yield ROUTINE, "bulk mail"
    if found.message.automation in (Automation.CODE, *TAKES_NO_TURN):
        yield ROUTINE, "automatic mail"
    # Friends seldom ask outright, so theirs may rise on the owner's habit of answering.
    habit = found.personal and found.standing.past.answered >= 2 and not found.closing
    if not (found.asked or found.obstacle) and (not habit or "no_reply" in found.cues):
        yield IMPORTANT, "asks nothing of you"
    if found.relaxed:
        yield IMPORTANT, "says it can wait"


def _floors(found: Evidence, context: Context) -> Iterator[Limit]:
    """These yield to the owner's corrections of the sender."""
    if why := why_shown(found):
        yield ROUTINE, why
    if found.is_cold_pitch or found.untrusted:
        return
    if found.urgency is Level.EMERGENCY:
        yield URGENT, found.urgency_why or "an emergency"
    believed = not (found.human and found.standing.always_ignored)
    if found.urgency is Level.HIGH and believed:
        yield IMPORTANT, found.urgency_why or "pressing"
        if not found.human and is_due_today(found.deadline, context):
            yield URGENT, "an alert that is due today"
    if found.chased and believed:
        yield IMPORTANT, "chasing you"
    if found.conflict or found.grave_news:
        yield IMPORTANT, "needs a careful answer"
    if found.obstacle and believed:
        is_close = found.standing.known and found.personal
        yield (IMPORTANT if is_close else ROUTINE), "it could not be read, and may matter"
    if found.bounced:
        yield (IMPORTANT if context.sent else ROUTINE), "your mail was not delivered"
    if found.deadline is not None and context.now < found.deadline + WEEK:
        if found.asked and found.deadline - context.now <= SOON:
            yield IMPORTANT, "an ask that is due"
            contact = found.personal and found.standing.contact and not found.relaxed
            if contact and is_due_today(found.deadline, context):
                yield URGENT, "a contact needs it today"
        if found.kind is Kind.APPOINTMENT:
            if context.now < found.deadline:
                yield ROUTINE, "an appointment"
        elif found.personal or not found.human or found.standing.contact:
            yield ROUTINE, "has a deadline"
    if found.standing.vip and not found.closing:
        yield ROUTINE, "from a VIP"
    if found.personal or found.standing.colleague:
        yield LOW, "may concern you"


def _firm_floors(found: Evidence, context: Context) -> Iterator[Limit]:
    """These hold even where the owner has marked the sender down."""
    standing = found.standing
    fraud = found.risks & {Risk.IMPERSONATION, Risk.PAYMENT_CHANGE}
    if (fraud or found.only_model_suspects) and not found.bulk:
        yield (IMPORTANT if found.costly_to_miss else ROUTINE), "a warning that you should see"
    if found.is_cold_pitch or found.untrusted:
        return
    if found.human and found.urgency is Level.EMERGENCY:
        yield URGENT, found.urgency_why or "an emergency"
    if found.asked and standing.close:
        if is_due_today(found.deadline, context):
            yield URGENT, "someone close needs it today"
        if standing.vip or not found.relaxed:
            yield IMPORTANT, "a VIP asks you" if standing.vip else "family asks you"
    if found.asked and not standing.always_ignored:
        yield ROUTINE, "someone waits for you"
    if standing.family:
        yield ROUTINE, "family is always shown"
    if standing.contact:
        yield LOW, "you have written to them"


def _safety_caps(found: Evidence) -> Iterator[Limit]:
    if found.risks:
        yield URGENT, "it carries a warning"
    if Risk.IMPERSONATION in found.risks:
        if not found.costly_to_miss:
            yield IMPORTANT, "the sender is in doubt"
    elif found.phishing:
        yield IMPORTANT, "looks like phishing"
    elif found.untrusted and not found.only_model_suspects:
        yield ROUTINE, "tries to steer an AI"


def _correct_sender(running: RunningScore, found: Evidence, context: Context) -> None:
    sender = found.message.sender.email
    corrections = [c for c in context.history.corrections if c.sender == sender]
    if not corrections or found.untrusted:
        return
    wanted = corrections[-1].category
    agreeing = sum(c.category is wanted for c in corrections[-_CORRECTIONS_COUNTED:])
    reach = _CORRECTION_STEP * agreeing * (1 + (agreeing > 1))
    middle = min(wanted.scores.start + 5, URGENT - 1)
    if running.score in wanted.scores or (wanted is Category.URGENT and running.score >= middle):
        return
    target = max(running.score - reach, min(running.score + reach, middle))
    if found.human and found.standing.known:
        target = max(target, min(running.score, ROUTINE if agreeing == 1 else LOW))
    running.move(CORRECTION, target, f"you marked their mail as {wanted}")


def correct_thread(running: RunningScore, context: Context) -> None:
    """The owner's correction of this very mail outweighs everything, until new mail arrives."""
    if not context.history.corrections:
        return
    current: list[Message | None] = [
        context.away_notice,
        *context.received[-1:],
        context.turns[-1],
    ]
    ids = {message.key for message in current if message}
    for correction in reversed(context.history.corrections):
        if correction.thread_message_id in ids:
            scores = correction.category.scores
            target = max(scores[0], min(scores[-1], running.score))
            running.move(CORRECTION, target, f"you marked this as {correction.category}")
            return
