"""Does a message ask for something, and whom?"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from triage.audience import SMALL_GROUP
from triage.mail.meaning import AskKind, Request
from triage.mail.message import Message
from triage.model.redaction import redact_message
from triage.scoring.body_parts import body_of
from triage.scoring.context import Context
from triage.scoring.cues import Sentence, read
from triage.scoring.lexicon import word_set
from triage.scoring.meanings import requests_in
from triage.text.domains import organisation
from triage.text.names import ROLE_WORDS, name_words
from triage.text.sentences import sentences, without_links
from triage.text.tokens import END, PAUSE, START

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


def ask_of(message: Message, context: Context) -> Ask | None:
    """The message's ask that concerns the owner most."""
    asking = requests_in(message)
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
    by_whom: dict[Asked, list[Request]] = {}
    whom, has_named = unnamed, False
    for sentence, request in sentences_with(asking, message):
        names = spoken_to(sentence, owner | others)
        has_named = has_named or bool(names)
        if names & owner:
            whom = Asked.OWNER if names <= owner or request else Asked.GROUP
        elif names:
            whom = Asked.OTHERS
        elif "everyone" in sentence.cues:
            whom = Asked.CROWD if audience is Audience.CROWD else Asked.GROUP
        if request:
            # "Can Ann approve this?" asks Ann, unless it is put to someone else.
            named = not has_named and audience is not Audience.CROWD
            named = named and not owner.isdisjoint(sentence.words)
            by_whom.setdefault(Asked.OWNER if named else whom, []).append(request)
    whom = next((whom for whom in Asked if whom in by_whom), unnamed)
    return Ask(clearest(by_whom.get(whom, asking)), whom, message, message)


def sentences_with(
    requests: list[Request], message: Message
) -> Iterator[tuple[Sentence, Request | None]]:
    """The body's, and then any request that stands beyond them or in the subject."""
    left = {request.sentence: request for request in requests}
    for sentence in body_of(message).sentences:
        yield sentence, left.pop(sentence.text, None)
    for text, request in left.items():
        yield from ((sentence, request) for sentence in read(text).sentences)


def answers_owner(message: Message, context: Context) -> bool:
    parent = message.in_reply_to
    return bool(parent) and any(own.message_id == parent for own in context.sent)


def greets_owner(message: Message, context: Context) -> bool:
    owner = context.circle.owner_names
    return any(spoken_to(sentence, owner) for sentence in body_of(message).sentences[:2])


def clearest(asking: list[Request]) -> str:
    """The first sentence that says what is wanted."""
    best = max(asking, key=lambda one: (one.kind is not AskKind.CHASE, one.sentence.count(" ") > 2))
    return best.sentence


def quote(sentence: str, source: Message) -> str:
    """Short, and masked as its whole message is: the cue to a secret may stand anywhere in it."""
    subject, text = redact_message(source)
    if text != source.text or subject != source.subject:
        words = set(sentence.split())
        masked = [*sentences(without_links(text)), subject]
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


def spoken_to(sentence: Sentence, names: frozenset[str]) -> set[str]:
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
