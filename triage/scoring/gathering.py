"""Gives each message that waits for the owner its `Reading`."""

from collections.abc import Iterator
from datetime import timedelta

from triage.history import Relationship
from triage.mail.meaning import LIKELY, Label
from triage.mail.message import Message, Obstacle
from triage.mail.quotes import is_forward
from triage.opinion import Opinion
from triage.scoring.asks import Ask, answers_owner, audience_of, greets_owner
from triage.scoring.body_parts import BULK
from triage.scoring.content import add_for_machine, add_for_person
from triage.scoring.context import Context, by_person
from triage.scoring.cues import read
from triage.scoring.meanings import meaning_of
from triage.scoring.model_opinion import apply_opinion
from triage.scoring.open_asks import adds_no_topic, calls_off, may_be_back, open_asks
from triage.scoring.reading import SURE, Level, Reading
from triage.scoring.rubric import SOON, WEEK
from triage.scoring.senders import Standing, standing_of
from triage.scoring.timing import is_due_today
from triage.scoring.warnings import is_phishing, warnings_of
from triage.verdict import Kind, Risk

EMERGENCY_LASTS = timedelta(days=3)
_MODEL_WARNINGS = {
    Risk.IMPERSONATION: "may not be who they claim",
    Risk.PAYMENT_CHANGE: "gives new payment details",
    Risk.PROMPT_INJECTION: "holds instructions aimed at an AI",
}


def readings_of(context: Context, opinion: Opinion | None) -> list[Reading]:
    """One for each message that waits for the owner, with the one that matters most first."""
    asks, current = open_asks(context), list(_not_called_off(context))
    if direct := [ask for ask in asks if ask.concerns_owner]:
        found = [
            _reading(ask.message, ask, direct, context, opinion, has_opinion=ask is direct[-1])
            for ask in reversed(direct)
        ]
        found.sort(key=lambda one: _precedence(one, context))
    else:
        # Nothing is asked of the owner. A remark must not bury hurt or grief that came before it.
        judged = next((one for one in current if _needs_care(one, context)), current[0])
        passing = min(reversed(asks), key=lambda ask: ask.whom.value, default=None)
        found = [_reading(judged, passing, [], context, opinion, has_opinion=True)]
    # An emergency comes first, even where a question or a remark was sent after it.
    for message in current:
        alarm = next((one for one in found if one.message is message), None)
        has_opinion = opinion is not None and message is context.unanswered[-1]
        may_alarm = _raises_alarm(message) or meaning_of(message).allows(Label.EMERGENCY)
        if alarm is None and (has_opinion or may_alarm):
            alarm = _reading(message, None, direct, context, opinion, has_opinion=has_opinion)
        if alarm and alarm.is_emergency:
            return [alarm, *(one for one in found if one is not alarm)]
    found[0].may_be_back = any(
        meaning_of(one).says(Label.EMERGENCY) and may_be_back(one, context)
        for one in context.unanswered
        if context.now < one.sent_at + EMERGENCY_LASTS
    )
    return found


def _needs_care(message: Message, context: Context) -> bool:
    is_recent = context.unanswered[-1].sent_at < message.sent_at + WEEK
    return is_recent and by_person(message) and meaning_of(message).says(Label.UPSET, Label.GRAVE)


def _related_to(ask: Ask, asks: list[Ask], context: Context) -> list[Message]:
    """The ask's messages, the remarks that follow them, and earlier remarks on its topic."""
    askers = {id(message): one for one in asks for message in (*one.repeats, one.message)}
    related: list[Message] = []
    current = None
    for message in context.unanswered:
        current = askers.get(id(message), current)
        if current is ask or (id(message) not in askers and adds_no_topic(ask, message, context)):
            related.append(message)
    return related


def _precedence(found: Reading, context: Context) -> tuple[object, ...]:
    due = found.deadline if found.deadline and found.deadline + WEEK > context.now else None
    return (
        found.urgency is not Level.EMERGENCY,
        not found.asked,
        found.ask and found.ask.whom.value,
        not found.standing.vip,
        due is None,
        due,
        -found.urgency,
    )


def _not_called_off(context: Context) -> Iterator[Message]:
    """Newest first."""
    later: list[Message] = []
    for message in reversed(context.unanswered):
        if not any(calls_off(one, message, context) for one in later):
            yield message
        if meaning_of(message).says(Label.OVER, Label.HANDLED):
            later.append(message)


def _raises_alarm(message: Message) -> bool:
    return meaning_of(message).says(Label.EMERGENCY) or "flag" in read(message.subject).cues


def _reading(
    message: Message,
    ask: Ask | None,
    asks: list[Ask],
    context: Context,
    opinion: Opinion | None,
    *,
    has_opinion: bool,
) -> Reading:
    """`asks` are all of the owner's. A model's warnings hold even for a message it did not read."""
    warnings, risks = thread_warnings(context)
    standing = standing_of(message.sender.email, message.automation, context)
    # An impostor who joins a thread must not be able to bury an emergency or a real VIP's ask.
    if risks and standing.known and _raises_alarm(message):
        theirs = (one for one in context.unanswered if one.sender.email == message.sender.email)
        risks = {risk for one in theirs for risk in warnings_of(one, context)}
    vouched = not risks or Risk.IMPERSONATION not in warnings_of(message, context)
    only_model_suspects = not risks and opinion is not None and bool(opinion.warnings)
    for risk in opinion.warnings if opinion else ():
        warnings.setdefault(risk, _MODEL_WARNINGS[risk])
        risks.add(risk)
    unmarked = _unmarked_kind(message, standing, context)
    found = Reading(
        message=message,
        related=_related_to(ask, asks, context) if ask and asks else [message],
        meaning=meaning_of(message),
        standing=Standing(Relationship("")) if Risk.IMPERSONATION in risks else standing,
        audience=audience_of(message, context),
        greeted=greets_owner(message, context),
        human=by_person(message) and unmarked is None,
        bulk=message.automation in BULK or unmarked is Label.ADVERT,
        warnings=warnings,
        risks=risks,
        seems_close=vouched and standing.close,
        answers_owner=answers_owner(message, context),
        can_reply=_can_answer(message, context),
        obstacle=next(filter(None, map(_obstacle_in, context.unanswered)), None),
        all_read=all(meaning_of(one).whole for one in context.unanswered if by_person(one)),
        only_model_suspects=only_model_suspects,
        ask=ask,
        owner_wrote=bool(context.sent),
    )
    found.phishing = not (found.standing.known or found.bulk) and is_phishing(message)
    if found.human:
        add_for_person(found, context)
    else:
        add_for_machine(found, context)
    if opinion is not None and has_opinion:
        apply_opinion(found, opinion, context.unanswered[-1])
    if found.is_cold_pitch or found.untrusted:
        found.asked = found.chased = found.conflict = False
        found.deadline = None
        found.kind = Kind.OTHER if found.human else found.kind
    _add_the_time(found, context)
    return found


def _unmarked_kind(message: Message, standing: Standing, context: Context) -> Label | None:
    """An advert or a notice that leaves out the usual headers is still known by its words."""
    meaning = meaning_of(message)
    if message.automation or context.sent or standing.contact or standing.close:
        return None
    if standing.known:
        # The firm's own systems write from its domain. A colleague may pass their mail on.
        is_own_system = meaning.chance(Label.MACHINE) >= SURE and not is_forward(message.subject)
        return Label.MACHINE if is_own_system else None
    # A person who is taken for a machine gets no reply, and an advert never alerts.
    kinds = (Label.MACHINE,) if meaning.says(Label.EMERGENCY) else (Label.ADVERT, Label.MACHINE)
    needed = SURE if meaning.says(Label.ASKS) or meaning.says(Label.EMERGENCY) else LIKELY
    return max(kinds, key=meaning.chance) if sum(map(meaning.chance, kinds)) >= needed else None


def _add_the_time(found: Reading, context: Context) -> None:
    deadline, now = found.deadline, context.now
    if found.urgency is Level.EMERGENCY and now >= found.message.sent_at + EMERGENCY_LASTS:
        found.emergency = found.flagged = found.insists = False
        found.pressing = True
    if deadline is not None:
        found.still_dated = now < (deadline if found.kind is Kind.APPOINTMENT else deadline + WEEK)
        found.due_soon = deadline - SOON <= now < deadline + WEEK
        found.due_today = is_due_today(deadline, context)


def _can_answer(message: Message, context: Context) -> bool:
    """A note to self has nobody to go back to."""
    authors = message.reply_to or (message.sender,)
    to_someone = not all(context.profile.owns(author.email) for author in authors)
    return to_someone and not message.no_reply and by_person(message)


def _obstacle_in(message: Message) -> Obstacle | None:
    """A machine's mail may well be all pictures, with a hidden line for the inbox's preview."""
    is_picture = message.obstacle is Obstacle.HIDDEN and not by_person(message)
    return None if is_picture or message.automation in BULK else message.obstacle


def thread_warnings(context: Context) -> tuple[dict[Risk, str], set[Risk]]:
    warnings: dict[Risk, str] = {}
    risks: set[Risk] = set()
    answered = len(context.received) - len(context.unanswered)
    for position, message in enumerate(context.received):
        found = warnings_of(message, context)
        warnings |= found
        if position >= answered:
            risks.update(found)
    return warnings, risks
