"""Putting a reply on a card."""

from dataclasses import replace

from bot.domain.item import Item
from bot.domain.outgoing import Quoted
from bot.domain.reply import SUGGESTED, Answer, Reply, Source, Times
from bot.domain.states import Section
from bot.workflows.assess.checking import with_slots
from bot.workflows.assess.conversation import Conversation
from bot.workflows.assess.identities import identity_of, senders_of, with_reply_to
from bot.workflows.assess.memory import Memory
from triage.answers import (
    Stock,
    attribution,
    holding_line,
    newcomers,
    stock_answers,
    wants_times,
)
from triage.audience import seen_by
from triage.drafting.commitments import check_draft
from triage.drafting.frame import Frame
from triage.drafting.voice import Voice
from triage.envelope import address_reply, carried_over, for_the_silent, introduced, only_to
from triage.mail.addresses import on_the_wire
from triage.mail.message import Message, Thread
from triage.profile import Profile
from triage.text.language import language_of
from triage.verdict import Recommendation, Risk, Verdict

LONGEST_QUOTE = 5000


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
    is_answerable = verdict.can_reply or conversation.owner_wrote_last
    blank = _blank(verdict, thread, memory) if is_answerable or reply else None
    if reply and reply.is_edited:
        reply = _carried_over(reply, blank, outdated)
        envelope = for_the_silent(reply.envelope, verdict.awaited) if outdated else reply.envelope
        return replace(reply, envelope=envelope)
    if not (blank and is_answerable):
        # An invitation's organizer can be written to, though its sender cannot.
        return reply if reply and reply.by(Source.RSVP) and not outdated else None
    misaddressed = reply is None or reply.envelope.in_reply_to != blank.envelope.in_reply_to
    if reply is None or outdated or misaddressed:
        reply = blank
    if any(slot.start <= memory.now for slot in reply.offered):
        reply = reply.with_times_unknown()
    # What the model read may rule the stock answers out, or call for others.
    reread_unseen = item.consultation.reading is not None and item.review.news_at is not None
    has_none = not reply.by(*SUGGESTED, Source.HOLDING)
    is_asked_for = has_none and reply.times is not None and not reply.model_asked
    wants_stock = is_asked_for or (awaits_draft(item, reply) and (has_none or reread_unseen))
    is_bare = not (reply.frame.greeting or reply.frame.sign_off)
    if is_bare or wants_stock:
        seen = grounds(reply, verdict, thread, memory.profile)
        voice = await memory.voice(seen or thread, reply.envelope.recipients)
        if is_bare:
            frame = Frame(voice.greeting, voice.sign_off, reply.frame.signature)
            reply = replace(reply, frame=frame)
        if seen and wants_stock:
            reply = await with_stock(reply, verdict, seen, voice, memory)
    if not may_draft(verdict):
        return reply.replacing([*SUGGESTED, Source.HOLDING, Source.WRITTEN_OUT])
    return reply


def _carried_over(reply: Reply, blank: Reply | None, outdated: bool) -> Reply:
    """What the owner wrote in Edit, for the message that its card is about now."""
    if outdated:
        reply = replace(reply.with_answers(reply.by(Source.EDITED)), wishes=())
    if blank is None:
        return reply
    if blank.envelope.in_reply_to != reply.envelope.in_reply_to:
        answers = tuple(one.for_another_message() for one in reply.answers)
        reply = replace(reply, answers=answers, quoted=blank.quoted, readers=blank.readers)
    return replace(reply, envelope=carried_over(reply.envelope, blank.envelope))


def _blank(verdict: Verdict, thread: Thread, memory: Memory) -> Reply | None:
    about, mailbox, profile = thread.find(verdict.about), memory.mailbox, memory.profile
    envelope = address_reply(
        about, thread, profile, senders_of(mailbox, profile), memory.is_contact
    )
    if envelope is None:
        return None
    # Not Reply-To: a web form's visitor has not seen the notice that carries their words.
    readers = {on_the_wire(person.email) for person in (about.sender, *about.to, *about.cc)}
    return Reply(
        with_reply_to(only_to(envelope, verdict.awaited), mailbox),
        Frame(signature=identity_of(mailbox, envelope.sender.email).signature),
        quoted=_quoted(about, profile),
        readers=tuple(sorted({*readers, *profile.addresses})),
    )


def _quoted(message: Message, profile: Profile) -> Quoted | None:
    text = message.text
    if len(text) > LONGEST_QUOTE:
        text = f"{text[:LONGEST_QUOTE].rstrip()} […]"
    line = attribution(message, language_of(text), profile.zone)
    return Quoted(line, text) if text else None


def grounds(reply: Reply, verdict: Verdict, thread: Thread, profile: Profile) -> Thread | None:
    """All that a draft may draw on: what every recipient has seen."""
    recipients = reply.envelope.recipients
    return seen_by(recipients, thread.find(verdict.about), thread, profile) if recipients else None


async def with_stock(
    reply: Reply, verdict: Verdict, seen: Thread, voice: Voice, memory: Memory
) -> Reply:
    """With the answers that need no model. Where they are about times, the calendar comes first."""
    profile = memory.profile
    if reply.times is None and wants_times(seen, verdict, profile, voice):
        reply = replace(
            reply, times=Times.ASKED if memory.mailbox.has_calendar else Times.UNCHECKED
        )
    if reply.times is Times.ASKED:
        return reply
    stocks = stock_answers(seen, verdict, profile, voice, reply.availability)
    answers = [one for stock in stocks if (one := await _stock_answer(stock, reply, seen, memory))]
    if line := holding_line(seen, verdict, profile, voice):
        answers.append(Answer(line, Source.HOLDING, reply.frame, settles=False, puts_off=True))
    reply = reply.replacing([Source.RULES, Source.HOLDING], answers)
    # A model cannot choose recipients, so it has nothing to add to an introduction's answers.
    return replace(reply, model_asked=True) if any(one.envelope for one in answers) else reply


async def _stock_answer(stock: Stock, reply: Reply, seen: Thread, memory: Memory) -> Answer | None:
    answer = Answer(stock.words, Source.RULES, reply.frame, settles=stock.settles)
    answer = with_slots(answer, reply, stock.slots, stock.accepts)
    answer = replace(answer, is_unchecked=stock.is_unchecked and not answer.slots)
    if not answer.slots:  # Its facts are the sender's, so they are named but not doubted.
        answer = replace(answer, flags=check_draft(stock.words, seen, stock.words, facts_only=True))
    if stock.to_sender_only:
        return replace(answer, envelope=replace(reply.envelope, cc=()))
    if not stock.to_newcomers:
        return answer
    emails = [person.email for person in newcomers(seen.last, memory.profile)]
    if not (envelope := introduced(reply.envelope, emails)):
        return None
    greeting = (await memory.voice(seen, envelope.open_recipients)).greeting
    return replace(answer, envelope=envelope, frame=replace(reply.frame, greeting=greeting))
