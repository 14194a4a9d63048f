"""Putting a reply on a card."""

from dataclasses import replace

from bot.domain.item import Item
from bot.domain.mail import Identity
from bot.domain.reply import SUGGESTED, Answer, Reply, Source
from bot.domain.states import Section
from bot.store.tables import Mailbox
from bot.workflows.assess.conversation import Conversation
from bot.workflows.assess.memory import Memory
from triage.answers import Stock, holding_line, newcomers, stock_answers
from triage.audience import seen_by
from triage.drafting.commitments import check_draft
from triage.drafting.drafts import Written
from triage.drafting.frame import Frame
from triage.envelope import address_reply, carried_over, introduced
from triage.mail.message import Address, Message, Thread
from triage.profile import Profile
from triage.verdict import Recommendation, Risk, Verdict


def may_draft(verdict: Verdict) -> bool:
    return Risk.IMPERSONATION not in verdict.warnings


def awaits_draft(item: Item, reply: Reply) -> bool:
    """It deserves one, and neither the model nor the owner has written it."""
    verdict = item.verdict
    waited_for = verdict.needs_reply or verdict.recommendation is Recommendation.NUDGE
    unwritten = not (reply.is_edited or reply.model_asked)
    return (
        item.review.section is Section.NEEDS_YOU and waited_for and may_draft(verdict) and unwritten
    )


async def reply_for(
    item: Item, conversation: Conversation, thread: Thread, memory: Memory, outdated: bool
) -> Reply | None:
    """A reply that may be on the owner's screen changes only when it is `outdated`."""
    verdict, reply = item.verdict, item.review.reply
    blank = _blank(conversation, thread.find(verdict.about), thread, memory)
    if reply and reply.is_edited:
        if outdated:
            reply = replace(reply.with_answers(reply.by(Source.EDITED)), wishes=())
        envelope = carried_over(reply.envelope, blank.envelope) if blank else reply.envelope
        return replace(reply, envelope=envelope)
    if not (blank and (verdict.can_reply or conversation.owner_wrote_last)):
        return None
    misaddressed = reply is None or reply.envelope.in_reply_to != blank.envelope.in_reply_to
    if reply is None or outdated or misaddressed:
        reply = blank
    if not (reply.frame.greeting or reply.frame.sign_off):
        seen = grounds(blank, verdict, thread, memory.profile) or thread
        voice = await memory.voice(seen, blank.envelope.recipients)
        reply = replace(reply, frame=Frame(voice.greeting, voice.sign_off, reply.frame.signature))
    if not may_draft(verdict):
        return reply.replacing([*SUGGESTED, Source.HOLDING, Source.WRITTEN_OUT])
    # What the model read may rule the stock answers out, or call for others.
    reread_unseen = item.consultation.reading is not None and item.review.news_at is not None
    if awaits_draft(item, reply) and (not reply.answers or reread_unseen):
        reply = await with_stock(reply, verdict, thread, memory)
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
    return Reply(replace(envelope, reply_to=reply_to), Frame(signature=identity.signature))


def grounds(reply: Reply, verdict: Verdict, thread: Thread, profile: Profile) -> Thread | None:
    """All that a draft may draw on: what every recipient has seen."""
    recipients = reply.envelope.recipients
    return seen_by(recipients, thread.find(verdict.about), thread, profile) if recipients else None


async def with_stock(reply: Reply, verdict: Verdict, thread: Thread, memory: Memory) -> Reply:
    """With the answers that need no model."""
    profile = memory.profile
    if not (seen := grounds(reply, verdict, thread, profile)):
        return reply
    voice = await memory.voice(seen, reply.envelope.recipients)
    stocks = stock_answers(seen, verdict, profile, voice)
    answers = [one for stock in stocks if (one := await _stock_answer(stock, reply, seen, memory))]
    if line := holding_line(seen, verdict, profile, voice):
        answers.append(Answer(line, Source.HOLDING, reply.frame, settles=False, puts_off=True))
    reply = reply.replacing([Source.RULES, Source.HOLDING], answers)
    # A model cannot choose recipients, so it has nothing to add to an introduction's answers.
    return replace(reply, model_asked=True) if any(one.envelope for one in answers) else reply


async def _stock_answer(stock: Stock, reply: Reply, seen: Thread, memory: Memory) -> Answer | None:
    flags = check_draft(stock.words, seen, stock.words, facts_only=True)  # They are the sender's.
    answer = Answer(stock.words, Source.RULES, reply.frame, flags, stock.settles)
    if stock.to_sender_only:
        return replace(answer, envelope=replace(reply.envelope, cc=()))
    if not stock.to_newcomers:
        return answer
    emails = [person.email for person in newcomers(seen.last, memory.profile)]
    if not (envelope := introduced(reply.envelope, emails)):
        return None
    greeting = (await memory.voice(seen, envelope.open_recipients)).greeting
    return replace(answer, envelope=envelope, frame=replace(reply.frame, greeting=greeting))


def checked(answer: Answer, seen: Thread, instruction: str = "") -> Answer:
    return replace(answer, flags=check_draft(answer.words, seen, instruction))


def with_written(reply: Reply, written: Written, seen: Thread, instruction: str) -> Reply:
    answers = [
        checked(reply.framed(words, Source.MODEL), seen, instruction) for words in written.answers
    ]
    if answers or written.needs_no_reply:
        reply = reply.replacing([*SUGGESTED, Source.EDITED], answers)
    return replace(
        reply,
        model_asked=True,
        note="",
        question=written.question,
        needs_no_reply=written.needs_no_reply,
    )


def with_rewritten(reply: Reply, old: Answer, words: str, seen: Thread, instruction: str) -> Reply:
    if old.source is Source.TYPED:
        new = checked(reply.framed(words, Source.WRITTEN_OUT), seen, old.words)
        return reply if words == old.words else reply.replacing([Source.WRITTEN_OUT], [new])
    new = reply.framed(words, Source.MODEL, old.frame if old.envelope else None)
    new = replace(checked(new, seen, instruction), envelope=old.envelope, settles=old.settles)
    if old.source is Source.EDITED:
        reply = reply.replacing(SUGGESTED)  # They were not on the card, and do not come back.
    rewritten = reply.with_answers(new if one == old else one for one in reply.answers)
    return replace(rewritten, model_asked=True, note="")
