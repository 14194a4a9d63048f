"""Which asks still stand, after all that was written since the owner's last turn."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from triage.audience import authors
from triage.deadlines import apart_from_when
from triage.mail.message import Message
from triage.scoring.asks import Ask, Asked, ask_of, asking_sentences
from triage.scoring.body_parts import body_of
from triage.scoring.context import Context, by_person
from triage.scoring.lexicon import cue_automaton, word_set
from triage.text.language import COMMON_WORDS
from triage.text.tokens import END, PAUSE, START, words_of

_WORD = re.compile(r"\w+")
_BRIEF_WORDS = 50
# When a thread wakes after this long, it is about something else.
_FORGOTTEN_AFTER = timedelta(days=30)


def open_asks(context: Context) -> list[Ask]:
    """Oldest first. An ask that is chased or put again is still one ask."""
    asks: list[Ask] = []
    for message in filter(by_person, context.unanswered):
        new = ask_of(message, context)
        if settled := next(
            (ask for ask in asks[::-1] if _settles(new, message, ask, context)), None
        ):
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
    return " ".join(sentence.text for sentence in asking_sentences(ask.source))


def _topic_is_within(ask: Ask, said: str, context: Context) -> bool:
    new = set(_WORD.findall(ask.sentence.casefold())) - set(_WORD.findall(said.casefold()))
    return _topic_words(ask, context).isdisjoint(words_of(" ".join(new)))


def _same_author(one: Message, other: Message, context: Context) -> bool:
    """A web form sends for many people."""
    return authors(one, context.profile) == authors(other, context.profile)


def _topic_words(ask: Ask, context: Context) -> set[str]:
    """What an ask is about. In "any news on the lease?", that is the part after "any news"."""
    words = words_of(apart_from_when(ask.sentence))
    hits = cue_automaton().find([START, *words, END])
    if ends := [end for cue, _, end in hits if cue == "chase"]:
        words = list(takewhile(PAUSE.__ne__, words[max(ends) - 1 :]))
    empty = word_set("limit", "greeting").union(*COMMON_WORDS.values())
    return set(words) - empty - context.circle.owner_names - {PAUSE}


def _only_chases(message: Message) -> bool:
    return all("chase" in sentence.cues for sentence in asking_sentences(message))


def _settles(new: Ask | None, message: Message, ask: Ask, context: Context) -> bool:
    cues = body_of(message).cues
    asker = ask.message.sender.email
    if _same_author(message, ask.message, context):
        # In a longer mail these words are probably about something else.
        brief = new is None and body_of(message).length < _BRIEF_WORDS
        return brief and ("withdrawn" in cues or "resolved" in cues)
    if "handled" in cues:
        return True
    to_asker = any(person.email == asker for person in (*message.to, *message.cc))
    return ask.whom is not Asked.OWNER and (to_asker or bool(message.list_id))
