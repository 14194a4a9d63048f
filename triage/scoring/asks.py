"""Does a message ask for something, and whom?"""

from dataclasses import dataclass
from enum import Enum, auto

from triage.history import claims_reply
from triage.mail.message import Message
from triage.model.redaction import redact_message
from triage.scoring.body_parts import SMALL_GROUP, body_of
from triage.scoring.context import Context
from triage.scoring.cues import Sentence, read
from triage.scoring.lexicon import word_set
from triage.scoring.requests import request_likelihood
from triage.scoring.sentences import sentences_of
from triage.text.domains import organisation
from triage.text.names import ROLE_WORDS, name_words
from triage.text.tokens import END, PAUSE, START

LIKELY_REQUEST = 0.85
_MAX_QUOTED = 200
_MAX_NAMES = 30
_ADDRESSING_VERBS = frozenset(("can", "could", "would", "please", "do", "did", "are"))


class Audience(Enum):
    """Where the owner stands among the recipients."""

    SOLE = auto()
    GROUP = auto()
    COPIED = auto()
    CROWD = auto()


class Asked(Enum):
    OWNER = auto()
    GROUP = auto()
    """A few people, the owner among them; any of them may answer."""
    CROWD = auto()
    OTHERS = auto()


@dataclass(frozen=True, slots=True)
class Ask:
    sentence: str
    """As written. `quote` makes it fit to show."""
    whom: Asked
    message: Message
    source: Message
    """Where the sentence stands: earlier than `message` when that one only chases."""
    repeats: tuple[Message, ...] = ()
    """The earlier messages that asked the same, oldest first."""

    @property
    def concerns_owner(self) -> bool:
        return self.whom in (Asked.OWNER, Asked.GROUP)


def audience_of(message: Message, context: Context) -> Audience:
    owns, to = context.profile.owns, message.to
    if len(to) > SMALL_GROUP:
        return Audience.CROWD
    if any(owns(p.email) or (p.email in message.delivered_to and not message.list_id) for p in to):
        return Audience.SOLE if len(to) == 1 else Audience.GROUP
    if _is_to_a_shared_mailbox(message, context):
        return Audience.GROUP
    copied = len(message.cc) <= 2 * SMALL_GROUP and any(owns(p.email) for p in message.cc)
    return Audience.COPIED if copied else Audience.CROWD


def _is_to_a_shared_mailbox(message: Message, context: Context) -> bool:
    """An outsider's mail to an address of the owner's firm, like `office@`, that reached them."""
    domains = context.circle.own_domains
    return (
        organisation(message.sender.email) not in domains
        and not any(context.profile.owns(person.email) for person in message.cc)
        and any(
            organisation(person.email) in domains
            and not ROLE_WORDS.isdisjoint(name_words(person.email.partition("@")[0]))
            for person in message.to
        )
    )


def asking_sentences(message: Message) -> list[Sentence]:
    body = body_of(message)
    subject = [] if claims_reply(message.subject) else read(message.subject).sentences
    asking = [sentence for sentence in body.sentences if is_request(sentence)]
    if "no_reply" in body.cues or any("no_reply" in sentence.cues for sentence in subject):
        return [sentence for sentence in asking if sentence.is_question]
    if asking:
        return asking
    # A headline may be a question too, so a subject asks only over a short note.
    asking = [sentence for sentence in subject if is_request(sentence)] if body.length < 40 else []
    return asking or [sentence for sentence in body.sentences[:6] if _likely_request(sentence)]


def is_request(sentence: Sentence) -> bool:
    cues = sentence.cues
    if "pleasantry" in cues and "ask" not in cues:
        return False
    return sentence.is_question or "ask" in cues or "chase" in cues


def _likely_request(sentence: Sentence) -> bool:
    words = sentence.words
    return (
        not sentence.is_excepted
        and not sentence.cues
        and "you" in words
        and len(words) < 30
        and request_likelihood(words) >= LIKELY_REQUEST
    )


def ask_of(message: Message, context: Context) -> Ask | None:
    """The message's ask that concerns the owner most."""
    asking = asking_sentences(message)
    if not asking:
        return None
    audience = audience_of(message, context)
    unnamed = {
        Audience.SOLE: Asked.OWNER,
        Audience.GROUP: Asked.GROUP,
        Audience.COPIED: Asked.OTHERS,
        Audience.CROWD: Asked.CROWD,
    }[audience]
    if audience is not Audience.COPIED and answers_owner(message, context):
        unnamed = Asked.OWNER
    if audience is Audience.SOLE and not message.cc:
        return Ask(clearest(asking), Asked.OWNER, message, message)
    owner, others = context.circle.owner_names, _other_names(message, context)
    by_whom: dict[Asked, list[Sentence]] = {}
    whom, spoken_to, asks = unnamed, False, {id(sentence) for sentence in asking}
    for sentence in body_of(message).sentences:
        names = _addressed(sentence, owner | others)
        spoken_to = spoken_to or bool(names)
        if names & owner:
            whom = Asked.OWNER if names <= owner or id(sentence) in asks else Asked.GROUP
        elif names:
            whom = Asked.OTHERS
        elif "everyone" in sentence.cues:
            whom = Asked.CROWD if audience is Audience.CROWD else Asked.GROUP
        if id(sentence) in asks:
            # "Can Ann approve this?" asks Ann, unless it is put to someone else.
            named = not spoken_to and audience is not Audience.CROWD
            named = named and not owner.isdisjoint(sentence.words)
            by_whom.setdefault(Asked.OWNER if named else whom, []).append(sentence)
    whom = next((whom for whom in Asked if whom in by_whom), unnamed)
    return Ask(clearest(by_whom.get(whom, asking)), whom, message, message)


def answers_owner(message: Message, context: Context) -> bool:
    parent = message.in_reply_to
    return bool(parent) and any(own.message_id == parent for own in context.sent)


def greets_owner(message: Message, context: Context) -> bool:
    owner = context.circle.owner_names
    return any(_addressed(sentence, owner) for sentence in body_of(message).sentences[:2])


def clearest(asking: list[Sentence]) -> str:
    """The sentence that says most about what is wanted."""
    best = max(asking, key=lambda s: ("chase" not in s.cues, len(s.words) > 4, "ask" in s.cues))
    return best.text


def quote(sentence: str, source: Message) -> str:
    """Short, and masked as its whole message is: the cue to a secret may stand anywhere in it."""
    subject, text = redact_message(source)
    if text != source.text or subject != source.subject:
        words = set(sentence.split())
        masked = [*sentences_of(text), *sentences_of(subject)]
        sentence = max(masked, key=lambda one: _overlap(words, set(one.split())), default="")
    text = " ".join(sentence.split())
    return text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED].rpartition(" ")[0] + "…"


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)


def _other_names(message: Message, context: Context) -> frozenset[str]:
    people = [*(*message.to, *message.cc)[:_MAX_NAMES], *(m.sender for m in context.received)]
    names = {
        word
        for person in people
        if not context.profile.owns(person.email) and person.email != message.sender.email
        for word in name_words(person.name or person.email.partition("@")[0])
    }
    return frozenset(names) - ROLE_WORDS - context.circle.owner_names


def _addressed(sentence: Sentence, names: frozenset[str]) -> set[str]:
    """Names that the sentence speaks to ("Hi Ann,", "…, Ann?", "@Ann"), not merely about."""
    words = sentence.words
    found: set[str] = set()
    if names.isdisjoint(words):
        return found
    greetings, joiners = word_set("greeting"), word_set("joiner")
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if word not in names:
            continue
        opens = before in (START, PAUSE) or before in greetings or before in found
        opens = opens or (before in joiners and bool(found))
        # "One for Ann: can we…?"
        opens = opens or f"{word}:" in sentence.text.lower()
        closes = after in (PAUSE, END) or after in _ADDRESSING_VERBS or after in names
        closes = closes or after in joiners or before in greetings
        if (opens and closes) or f"@{word}" in sentence.text.lower():
            found.add(word)
    return found
