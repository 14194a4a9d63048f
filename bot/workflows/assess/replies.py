"""Putting a reply on a card."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.item import Item
from bot.domain.mail import Identity
from bot.domain.reply import Answer, Reply
from bot.domain.states import Section
from bot.store.tables import Mailbox
from bot.workflows.assess.conversation import Conversation
from bot.workflows.assess.memory import Memory
from triage.audience import seen_by
from triage.drafting.commitments import check_draft
from triage.drafting.drafts import Drafts, template_drafts
from triage.drafting.voice import Voice
from triage.envelope import address_reply, carried_over
from triage.mail.message import Address, Message, Thread
from triage.profile import Profile
from triage.verdict import Recommendation, Risk, Verdict


def may_draft(verdict: Verdict) -> bool:
    return Risk.IMPERSONATION not in verdict.warnings


def awaits_draft(item: Item, reply: Reply) -> bool:
    """It deserves one, and neither the model nor the owner has written it."""
    verdict = item.verdict
    waited_for = verdict.needs_reply or verdict.recommendation is Recommendation.NUDGE
    unwritten = reply.edit is None and not reply.model_asked
    return (
        item.review.section is Section.NEEDS_YOU and waited_for and may_draft(verdict) and unwritten
    )


async def reply_for(
    item: Item, conversation: Conversation, thread: Thread, memory: Memory, outdated: bool
) -> Reply | None:
    """A reply that may be on the owner's screen changes only when it is `outdated`."""
    verdict, reply = item.verdict, item.review.reply
    blank = _blank(conversation, thread.find(verdict.about), thread, memory)
    if reply and reply.edit is not None:
        return (
            replace(reply, envelope=carried_over(reply.envelope, blank.envelope))
            if blank
            else reply
        )
    if not (blank and (verdict.can_reply or conversation.owner_wrote_last)):
        return None
    misaddressed = reply is None or reply.envelope.in_reply_to != blank.envelope.in_reply_to
    if reply is None or outdated or misaddressed or not may_draft(verdict):
        reply = blank
    # What the model read may rule a stock line out, or call for another.
    reread_unseen = item.consultation.reading is not None and item.review.news_at is not None
    if awaits_draft(item, reply) and (reply.drafts is None or reread_unseen):
        reply = await with_template(reply, verdict, thread, memory)
    return reply


def identity_of(mailbox: Mailbox, email: str) -> Identity:
    known = (identity for identity in mailbox.identities if identity.address.email == email)
    return next(known, Identity(Address(email), ""))


def _blank(
    conversation: Conversation, about: Message, thread: Thread, memory: Memory
) -> Reply | None:
    mailbox, profile = conversation.mailbox, conversation.profile
    addresses = [identity.address for identity in mailbox.identities] or [Address(mailbox.address)]
    aliases = [Address(one.email, one.name or profile.name) for one in addresses]
    envelope = address_reply(about, thread, profile, aliases, memory.is_contact)
    if envelope is None:
        return None
    identity = identity_of(mailbox, envelope.sender.email)
    reply_to = (Address(identity.reply_to),) if identity.reply_to else ()
    return Reply(replace(envelope, reply_to=reply_to), identity.signature)


def grounds(reply: Reply, verdict: Verdict, thread: Thread, profile: Profile) -> Thread | None:
    """All that a draft may draw on: what every recipient has seen."""
    recipients = reply.envelope.recipients
    return seen_by(recipients, thread.find(verdict.about), thread, profile) if recipients else None


async def with_template(reply: Reply, verdict: Verdict, thread: Thread, memory: Memory) -> Reply:
    if not (seen := grounds(reply, verdict, thread, memory.profile)):
        return reply
    voice = await memory.voice(seen, reply.envelope)
    return with_answers(reply, answers_by_rules(seen, memory.profile, verdict, voice), seen)


def answers_by_rules(
    seen: Thread, profile: Profile, verdict: Verdict, voice: Voice
) -> list[Drafts]:
    """Each is offered with an Approve of its own."""
    return [template_drafts(seen, profile, verdict, voice)]


def with_answers(reply: Reply, drafted: Sequence[Drafts], seen: Thread) -> Reply:
    answers = tuple(_answer(drafts, 0, reply, seen) for drafts in drafted)
    return replace(reply, answers=answers, picked=0, edit=None, earlier_blanks=reply.drafted_blanks)


def with_style(reply: Reply, number: int, style: int, seen: Thread) -> Reply:
    answers = list(reply.answers)
    answers[number] = _answer(answers[number].drafts, style, reply, seen)
    return replace(reply, answers=tuple(answers), picked=number, edit=None)


def _answer(drafts: Drafts, style: int, reply: Reply, seen: Thread) -> Answer:
    text = drafts.options[style].text if drafts.options else ""
    return Answer(drafts, style, check_draft(text, seen, reply.instruction))
