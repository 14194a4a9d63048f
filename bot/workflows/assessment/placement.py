"""Where a verdict puts a thread, and what its card says of it."""

from bot.domain.card import Gist
from bot.domain.states import Section
from bot.workflows.assessment.conversation import Conversation
from triage.handlers import Extras, excerpt
from triage.mail.message import Address, Automation, Message
from triage.model.redaction import redact, redact_message
from triage.verdict import Category, Kind, Points, Recommendation, Verdict

PRESSING = (Category.URGENT, Category.IMPORTANT)
_ALWAYS_SHOWN = (Kind.FAMILY, Kind.APPOINTMENT)


def section_of(verdict: Verdict, conversation: Conversation) -> Section:
    if conversation.owner_wrote_last:
        nudge = verdict.recommendation is Recommendation.NUDGE
        return Section.NEEDS_YOU if nudge else Section.HANDLED
    routine = verdict.category is Category.ROUTINE
    if verdict.category in PRESSING or (routine and verdict.needs_reply):
        return Section.NEEDS_YOU
    if routine or verdict.needs_reply or verdict.warnings or verdict.kind in _ALWAYS_SHOWN:
        return Section.TO_KNOW
    newest = conversation.newest.content
    selling = newest is not None and newest.automation is Automation.PROMOTION
    return Section.TO_KNOW if verdict.kind is Kind.NEWSLETTER and not selling else Section.CAN_GO


def gist_of(conversation: Conversation, last: Message, verdict: Verdict, extras: Extras) -> Gist:
    own = conversation.is_own(conversation.newest)
    person = next(iter((*last.to, *last.cc)), last.sender) if own else last.sender
    return Gist(
        correspondent=Address(person.email, redact(person.name)),
        subject=redact_message(last)[0] or "(no subject)",
        excerpt=excerpt(last, verdict),
        owner_wrote_last=own,
        bullets=extras.bullets,
        unsubscribe_url=extras.unsubscribe_url,
    )


def unreadable(cause: str) -> tuple[Verdict, Gist]:
    """Nobody knows what it says, so the owner must look."""
    verdict = Verdict(
        signals=(),
        adjustments=(Points("unreadable", Category.IMPORTANT.scores[0], "it may matter"),),
        kind=Kind.OTHER,
        needs_reply=False,
        can_reply=False,
        recommendation=Recommendation.NONE,
        reasons=(cause,),
    )
    return verdict, Gist(Address(""), "Could not read this message", unreadable=True)
