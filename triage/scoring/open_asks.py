"""Which asks still stand, after all that was written since the owner's last turn."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from triage.audience import authors
from triage.deadlines import apart_from_when
from triage.mail.message import Message
from triage.scoring.asks import Ask, Asked, ask_of, asking_sentences
from triage.scoring.lexicon import cue_automaton, word_set
from triage.scoring.setting import Setting, by_person
from triage.scoring.voices import body_of
from triage.text.language import COMMON_WORDS
from triage.text.tokens import END, PAUSE, START, words_of

_WORD = re.compile(r"\w+")
_BRIEF_WORDS = 50
# When a thread wakes after this long, it is about something else.
_FORGOTTEN_AFTER = timedelta(days=30)


def open_asks(setting: Setting) -> list[Ask]:
    """Oldest first. An ask that is chased or put again is still one ask."""
    asks: list[Ask] = []
    for message in filter(by_person, setting.unanswered):
        new = ask_of(message, setting)
        if settled := next(
            (ask for ask in asks[::-1] if _settles(new, message, ask, setting)), None
        ):
            asks.remove(settled)
        if new is None:
            continue
        if earlier := next((ask for ask in asks[::-1] if repeats(new, ask, setting)), None):
            asks.remove(earlier)
            # "Any news?" and "Can you do it today?" keep the question that they stand for.
            worded = new if _named_by(new, setting) and not _only_chases(message) else earlier
            chain = (*earlier.repeats, earlier.message)
            new = replace(worded, whom=new.whom, message=message, repeats=chain)
        asks.append(new)
    now = setting.unanswered[-1].sent_at
    return [ask for ask in asks if now - ask.message.sent_at < _FORGOTTEN_AFTER]


def repeats(later: Ask, earlier: Ask, setting: Setting) -> bool:
    if not _same_author(later.message, earlier.message, setting):
        return False
    if later.whom.value > earlier.whom.value:
        return False
    if _only_chases(later.message):
        return goes_on_from(later, earlier.source, setting)
    if not _named_by(later, setting):
        # "Can you do it by Friday?" is about the earlier ask. "Are you in on Friday?" is not.
        return not word_set("pointer").isdisjoint(words_of(later.sentence))
    is_narrower = _names_only(later, f"{earlier.source.subject} {_in_full(earlier)}", setting)
    return is_narrower or restates(later, earlier, setting)


def restates(later: Ask, earlier: Ask, setting: Setting) -> bool:
    """Its author asks all of it again, so whoever reads the later one knows the question."""
    question = replace(earlier, sentence=_in_full(earlier))
    return (
        _same_author(later.message, earlier.message, setting)
        and bool(_named_by(question, setting))
        and _names_only(question, later.sentence, setting)
    )


def goes_on_from(ask: Ask, earlier: Message, setting: Setting) -> bool:
    """The ask names nothing that the earlier message did not, except perhaps a new date."""
    return _names_only(ask, f"{earlier.subject} {earlier.text}", setting)


def _in_full(ask: Ask) -> str:
    return " ".join(sentence.text for sentence in asking_sentences(ask.source))


def _names_only(ask: Ask, said: str, setting: Setting) -> bool:
    new = set(_WORD.findall(ask.sentence.casefold())) - set(_WORD.findall(said.casefold()))
    return _named_by(ask, setting).isdisjoint(words_of(" ".join(new)))


def _same_author(one: Message, other: Message, setting: Setting) -> bool:
    """A web form sends for many people."""
    return authors(one, setting.profile) == authors(other, setting.profile)


def _named_by(ask: Ask, setting: Setting) -> set[str]:
    """The words that say what it is about. In "any news on the lease?" they follow the chase."""
    words = words_of(apart_from_when(ask.sentence))
    hits = cue_automaton().find([START, *words, END])
    if ends := [end for cue, _, end in hits if cue == "chase"]:
        words = list(takewhile(PAUSE.__ne__, words[max(ends) - 1 :]))
    empty = word_set("limit", "greeting").union(*COMMON_WORDS.values())
    return set(words) - empty - setting.circle.owner_names - {PAUSE}


def _only_chases(message: Message) -> bool:
    return all("chase" in sentence.cues for sentence in asking_sentences(message))


def _settles(new: Ask | None, message: Message, ask: Ask, setting: Setting) -> bool:
    cues = body_of(message).cues
    asker = ask.message.sender.email
    if _same_author(message, ask.message, setting):
        # In a longer mail these words are probably about something else.
        brief = new is None and body_of(message).length < _BRIEF_WORDS
        return brief and ("withdrawn" in cues or "resolved" in cues)
    if "handled" in cues:
        return True
    to_asker = any(person.email == asker for person in (*message.to, *message.cc))
    return ask.whom is not Asked.OWNER and (to_asker or bool(message.list_id))
