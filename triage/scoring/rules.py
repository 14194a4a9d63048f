"""The whole policy, as one ordered table.

Of the rules that hold, the first with advice gives the recommendation, the highest floor and the
lowest cap bound the score, and those with a reason explain it, in this order. A floor outweighs a
cap, and a firm cap outweighs everything. The owner's corrections of a sender outweigh all that is
not firm.
"""

from collections.abc import Callable
from dataclasses import dataclass

from triage.mail.meaning import Label
from triage.mail.message import TAKES_NO_TURN, Automation
from triage.scoring.reading import SURE, Level, Reading
from triage.verdict import Category, Kind, ReasonKind, Recommendation, Risk

URGENT, IMPORTANT = Category.URGENT, Category.IMPORTANT
ROUTINE, LOW = Category.ROUTINE, Category.LOW
# How many messages show what a machine's mail is usually like.
_FAMILIAR = 5
_CIRCULAR_TEXT, _BARE_THANKS = 1_500, 100


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    """As the score's breakdown shows it."""
    holds: Callable[[Reading], object]
    floor: Category | None = None
    cap: Category | None = None
    firm: bool = False
    advice: Recommendation | None = None
    reason: ReasonKind | None = None
    """The card shows its name too."""
    last: bool = False
    """No rule below it counts."""


def rules_that_hold(found: Reading) -> list[Rule]:
    holding = []
    for rule in RULES:
        if rule.holds(found):
            holding.append(rule)
            if rule.last:
                break
    return holding


def _may_be_fraud(found: Reading) -> bool:
    return bool(found.risks & {Risk.IMPERSONATION, Risk.PAYMENT_CHANGE}) and not found.bulk


def _has_a_warning_to_see(found: Reading) -> bool:
    return _may_be_fraud(found) or (found.only_model_suspects and not found.bulk)


def _steers_an_ai(found: Reading) -> bool:
    explained = found.phishing or found.only_model_suspects or Risk.IMPERSONATION in found.risks
    return found.untrusted and not explained


def _believed(found: Reading) -> bool:
    """Whom the owner has always ignored cannot raise their mail by pressing."""
    return not (found.human and found.standing.always_ignored)


def _brief(found: Reading) -> bool:
    return len(found.message.text) < _CIRCULAR_TEXT


def _only_thanks(found: Reading) -> bool:
    """What calls something off stays in view, in case it was misread."""
    return found.closing and found.meaning.says(Label.CLOSING)


def _may_go(found: Reading) -> bool:
    return _only_thanks(found) or found.needs_no_reply or found.standing.always_ignored


def _is_a_letter(found: Reading) -> bool:
    """A stranger's long text that greets nobody is a mass mailing without bulk headers."""
    is_meant = _brief(found) or found.standing.known or found.greeted
    return found.personal and is_meant and not _may_go(found)


def _tells_of_trouble(found: Reading) -> bool:
    troubled = found.meaning.says(Label.EMERGENCY, Label.UPSET, Label.GRAVE)
    return found.human and troubled and not _may_go(found)


def _is_an_unplaced_notice(found: Reading) -> bool:
    message = found.message
    if found.human or found.bulk or message.automation not in (None, Automation.NOTIFICATION):
        return False
    if message.meaning is not None:
        return found.meaning.allows(Label.ALERT) or not found.meaning.says(
            Label.MACHINE, Label.ADVERT
        )
    return _brief(found) and found.standing.past.received < _FAMILIAR


def _asks_nothing(found: Reading) -> bool:
    # Friends seldom ask outright, so theirs may rise on the owner's habit of answering.
    habit = found.personal and found.standing.past.answered >= 2 and not found.closing
    return not (found.asked or found.obstacle) and (not habit or found.needs_no_reply)


def _has_a_deadline(found: Reading) -> bool:
    concerns_owner = found.personal or not found.human or found.standing.contact
    return found.still_dated and found.kind is not Kind.APPOINTMENT and concerns_owner


_ESCALATE, _REPLY, _NONE = Recommendation.ESCALATE, Recommendation.REPLY, Recommendation.NONE
_WARNING, _URGENCY, _SITUATION = ReasonKind.WARNING, ReasonKind.URGENCY, ReasonKind.SITUATION

# fmt: off
RULES = (
    Rule("not an emergency", lambda r: True, cap=IMPORTANT),

    # Fraud. It stays in view, and is never Urgent.
    Rule("it carries a warning", lambda r: r.risks, cap=IMPORTANT, firm=True),
    Rule("the sender is in doubt", lambda r: Risk.IMPERSONATION in r.risks and not r.costly_to_miss,
         cap=ROUTINE, firm=True),
    Rule("a warning on mail that may matter",
         lambda r: _has_a_warning_to_see(r) and r.costly_to_miss, floor=IMPORTANT, firm=True),
    Rule("a warning that you should see", _has_a_warning_to_see, floor=ROUTINE, firm=True),
    Rule("check by another channel", _may_be_fraud, advice=_ESCALATE),
    Rule("looks like phishing", lambda r: r.phishing and Risk.IMPERSONATION not in r.risks,
         cap=ROUTINE, firm=True, reason=_WARNING),
    Rule("a real alert can look like phishing", lambda r: r.phishing, floor=ROUTINE),
    Rule("tries to steer an AI", _steers_an_ai, cap=LOW, firm=True),
    Rule("cannot be trusted", lambda r: r.untrusted, cap=ROUTINE, advice=_NONE, last=True),

    # Selling, and machines.
    Rule("may be a pitch", lambda r: 0 < r.pitch < SURE and _is_a_letter(r),
         floor=ROUTINE, cap=LOW, advice=_NONE, reason=_SITUATION, last=True),
    Rule("cold pitch", lambda r: r.is_cold_pitch,
         cap=LOW, advice=_NONE, reason=_SITUATION, last=True),
    Rule("bulk mail", lambda r: r.bulk and r.kind is not Kind.APPOINTMENT, cap=LOW),
    Rule("automatic mail", lambda r: r.message.automation in (Automation.CODE, *TAKES_NO_TURN),
         cap=LOW),
    Rule("nobody would read an answer", lambda r: not (r.can_reply and r.human), advice=_NONE),

    # What cannot wait.
    Rule("someone or something is in danger",
         lambda r: r.human and r.emergency and r.meaning.says(Label.PERIL),
         floor=URGENT, firm=True, advice=_ESCALATE, reason=_URGENCY),
    Rule("reads as an emergency", lambda r: r.human and r.emergency,
         floor=URGENT, firm=True, reason=_URGENCY),
    Rule("its subject says that it is urgent", lambda r: r.flagged,
         floor=URGENT, firm=True, reason=_URGENCY),
    Rule("says it is urgent", lambda r: r.insists, floor=URGENT, firm=True, reason=_URGENCY),
    Rule("an alarm went off", lambda r: not r.human and r.emergency, floor=URGENT, reason=_URGENCY),
    Rule("someone close needs it today", lambda r: r.asked and r.standing.close and r.due_today,
         floor=URGENT, firm=True),
    Rule("a contact needs it today",
         lambda r: r.asked and r.personal and r.standing.contact and r.due_today and not r.relaxed,
         floor=URGENT),
    Rule("an alert that is due today", lambda r: not r.human and r.pressing and r.due_today,
         floor=URGENT),

    # What needs care.
    Rule("asks for no more contact", lambda r: r.wants_no_contact,
         advice=Recommendation.STOP, reason=_SITUATION),
    Rule("more came after an all-clear", lambda r: r.may_be_back, floor=IMPORTANT, reason=_URGENCY),
    Rule("sounds hurt or angry", lambda r: r.conflict,
         floor=IMPORTANT, advice=Recommendation.REPAIR, reason=_SITUATION),
    Rule("brings serious news", lambda r: r.grave_news,
         floor=IMPORTANT, advice=_REPLY, reason=_SITUATION),
    Rule("an alert that needs action", lambda r: not r.human and r.pressing,
         floor=IMPORTANT, reason=_URGENCY),
    Rule("needs you soon", lambda r: r.human and r.pressing and _believed(r),
         floor=IMPORTANT, reason=_URGENCY),
    Rule("chasing you for an answer", lambda r: r.chased and _believed(r),
         floor=IMPORTANT, reason=_SITUATION),
    Rule("it could not be read, and is from someone you know",
         lambda r: r.obstacle and r.standing.known and r.personal and _believed(r),
         floor=IMPORTANT),
    Rule("it could not be read, and may matter", lambda r: r.obstacle and _believed(r),
         floor=ROUTINE),
    Rule("your mail was not delivered", lambda r: r.bounced and r.owner_wrote, floor=IMPORTANT),
    Rule("a mail was not delivered", lambda r: r.bounced, floor=ROUTINE),

    # Asks.
    Rule("does not say what it is about", lambda r: r.cryptic and r.urgency < Level.EMERGENCY,
         advice=Recommendation.NEED_CONTEXT, reason=_SITUATION),
    Rule("a VIP asks you", lambda r: r.asked and r.standing.vip, floor=IMPORTANT, firm=True),
    Rule("family asks you", lambda r: r.asked and r.standing.family and not r.relaxed,
         floor=IMPORTANT, firm=True),
    Rule("an ask that is due", lambda r: r.asked and r.due_soon, floor=IMPORTANT),
    Rule("someone waits for you", lambda r: r.asked and not r.standing.always_ignored,
         floor=ROUTINE, firm=True),
    Rule("an answer is expected",
         lambda r: r.asked or r.more_asked or (r.personal and r.urgency is Level.EMERGENCY),
         advice=_REPLY),
    Rule("they will come back to you", lambda r: r.answers_owner and r.meaning.says(Label.PROMISE),
         advice=Recommendation.WAIT),
    Rule("only closes the thread", lambda r: _only_thanks(r) and len(r.message.text) < _BARE_THANKS,
         cap=LOW),
    Rule("says it can wait", lambda r: r.relaxed, cap=ROUTINE),
    Rule("asks nothing of you", lambda r: _asks_nothing(r) and r.is_understood, cap=ROUTINE),
    Rule("no ask was found", _asks_nothing, cap=ROUTINE),

    # What stays in view. Finding nothing in a mail is no reason to hide it.
    Rule("family is always shown", lambda r: r.standing.family, floor=ROUTINE, firm=True),
    Rule("a person wrote to you", _is_a_letter, floor=ROUTINE),
    Rule("tells of trouble", _tells_of_trouble, floor=ROUTINE),
    Rule("a notice that may need action", lambda r: r.may_need_action, floor=ROUTINE),
    Rule("a notice that I cannot place", _is_an_unplaced_notice, floor=ROUTINE),
    Rule("an appointment", lambda r: r.still_dated and r.kind is Kind.APPOINTMENT, floor=ROUTINE),
    Rule("has a deadline", _has_a_deadline, floor=ROUTINE),
    Rule("from a VIP", lambda r: r.standing.vip and not _only_thanks(r), floor=ROUTINE),
    Rule("you have written to them", lambda r: r.standing.contact, floor=LOW, firm=True),
    Rule("may concern you", lambda r: r.personal or r.standing.colleague, floor=LOW),
)
# fmt: on
