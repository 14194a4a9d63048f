"""Which asks still stand, after all that was written since the owner's last turn."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from triage.audience import authors
from triage.deadlines import apart_from_when
from triage.mail.meaning import LIKELY, AskKind, Label
from triage.mail.message import Message
from triage.scoring.asks import Ask, Asked, ask_of, greets_owner
from triage.scoring.body_parts import body_of
from triage.scoring.context import Context, by_person
from triage.scoring.lexicon import word_set
from triage.scoring.meanings import meaning_of, requests_in
from triage.scoring.reading import SURE
from triage.scoring.senders import standing_of
from triage.text.language import COMMON_WORDS
from triage.text.tokens import PAUSE, words_of

_WORD = re.compile(r"\w+")
# When a thread wakes after this long, it is about something else.
_FORGOTTEN_AFTER = timedelta(days=30)


def open_asks(context: Context) -> list[Ask]:
    """Oldest first. An ask that is chased or put again is still one ask."""
    asks: list[Ask] = []
    for message in filter(by_person, context.unanswered):
        new = ask_of(message, context)
        if settled := _settled_by(message, new, asks, context):
            asks.remove(settled)
        if new is None:
            continue
        if earlier := next((ask for ask in asks[::-1] if repeats(new, ask, context)), None):
            asks.remove(earlier)
            # "Any news?" and "Can you do it today?" keep the question that they stand for.
            worded = new if _topic_words(new, context) and not _only_chases(message) else earlier
            chain = (*earlier.repeats, earlier.message)
            new = replace(worded, whom=new.whom, message=message, repeats=chain)
        asks.append(new)
    now = context.unanswered[-1].sent_at
    return [ask for ask in asks if now - ask.message.sent_at < _FORGOTTEN_AFTER]


def repeats(later: Ask, earlier: Ask, context: Context) -> bool:
    if not _same_author(later.message, earlier.message, context):
        return False
    if later.whom.value > earlier.whom.value:
        return False
    if _only_chases(later.message):
        return adds_no_topic(later, earlier.source, context)
    if not _topic_words(later, context):
        # "Can you do it by Friday?" is about the earlier ask. "Are you in on Friday?" is not.
        return not word_set("pointer").isdisjoint(words_of(later.sentence))
    is_narrower = _topic_is_within(later, f"{earlier.source.subject} {_in_full(earlier)}", context)
    return is_narrower or restates(later, earlier, context)


def restates(later: Ask, earlier: Ask, context: Context) -> bool:
    """Its author asks all of it again, so whoever reads the later one knows the question."""
    question = replace(earlier, sentence=_in_full(earlier))
    return (
        _same_author(later.message, earlier.message, context)
        and bool(_topic_words(question, context))
        and _topic_is_within(question, later.sentence, context)
    )


def adds_no_topic(ask: Ask, earlier: Message, context: Context) -> bool:
    """The ask names nothing that the earlier message did not, except perhaps a new date."""
    return _topic_is_within(ask, f"{earlier.subject} {earlier.text}", context)


def _in_full(ask: Ask) -> str:
    return " ".join(request.sentence for request in requests_in(ask.source))


def _topic_is_within(ask: Ask, said: str, context: Context) -> bool:
    new = set(_WORD.findall(ask.sentence.casefold())) - set(_WORD.findall(said.casefold()))
    return _topic_words(ask, context).isdisjoint(words_of(" ".join(new)))


def _same_author(one: Message, other: Message, context: Context) -> bool:
    """A web form sends for many people."""
    return authors(one, context.profile) == authors(other, context.profile)


def _topic_words(ask: Ask, context: Context) -> set[str]:
    """What an ask is about: in "any news on the lease?", the lease."""
    empty = word_set("limit", "greeting", "chasing").union(*COMMON_WORDS.values())
    return (
        set(words_of(apart_from_when(ask.sentence))) - empty - context.circle.owner_names - {PAUSE}
    )


def _only_chases(message: Message) -> bool:
    return all(request.kind is AskKind.CHASE for request in requests_in(message))


def calls_off(later: Message, earlier: Message, context: Context) -> bool:
    """The reader sees one message, and cannot tell which matter it ends, so doubt keeps it open."""
    meaning, told = meaning_of(later), meaning_of(earlier)
    standing = standing_of(earlier.sender.email, earlier.automation, context)
    needed = SURE if standing.close or told.says(Label.EMERGENCY) else LIKELY
    over, handled = meaning.chance(Label.OVER), meaning.chance(Label.HANDLED)
    if told.says(Label.PERIL):
        # A danger is still there while someone sees to it.
        handled = 0
    if _same_author(later, earlier, context):
        return meaning.allows(Label.OVER) and over + handled >= needed
    if _hands_it_to_the_owner(later, context):
        return False
    before = takewhile(lambda one: one is not later, context.unanswered)
    if any(_same_author(later, one, context) for one in before):
        # Whose own trouble is over says nothing of another's.
        return handled >= max(needed, over)
    return (handled >= LIKELY and over + handled >= needed) or over >= SURE


def _hands_it_to_the_owner(message: Message, context: Context) -> bool:
    """It speaks of the owner, and not to them."""
    words = {word for sentence in body_of(message).sentences for word in sentence.words}
    return bool(words & context.circle.owner_names) and not greets_owner(message, context)


def may_be_back(earlier: Message, context: Context) -> bool:
    """An all-clear was not the last word on it, and a relapse is often told in two words."""
    *before, newest = context.unanswered
    since = takewhile(lambda one: one is not earlier, reversed(before))
    all_clears = [one for one in since if calls_off(one, earlier, context)]
    meaning = meaning_of(newest)
    if newest is earlier or not all_clears or meaning.says(Label.CLOSING):
        return False
    is_from_its_writer = any(_same_author(newest, one, context) for one in all_clears)
    return is_from_its_writer or not meaning.says(Label.OVER, Label.HANDLED)


def _settled_by(message: Message, new: Ask | None, asks: list[Ask], context: Context) -> Ask | None:
    """One message settles one ask at most, the newest that it can."""
    own = [ask for ask in asks if _same_author(message, ask.message, context)]
    others = [ask for ask in asks[::-1] if ask not in own]
    for ask in (*others[:1], *(own[-1:] if new is None else ())):
        if calls_off(message, ask.message, context):
            return ask
    reached = {person.email for person in (*message.to, *message.cc)}
    shared = (ask for ask in others if ask.whom is not Asked.OWNER)
    return next((a for a in shared if a.message.sender.email in reached or message.list_id), None)
