"""Who has yet to answer, where the owner asked several people and one answer will not do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from triage.answers import own_requests
from triage.audience import authors, reached
from triage.deadlines import mentions
from triage.mail.addresses import on_the_wire
from triage.mail.meaning import AskKind, Label, Request
from triage.mail.message import Address, Automation, Message
from triage.profile import Profile
from triage.scoring.asks import sentences_with, spoken_to
from triage.scoring.context import by_person
from triage.scoring.cues import Sentence
from triage.scoring.lexicon import word_set
from triage.scoring.meanings import has_form_of_request, meaning_of
from triage.text.domains import is_public, organisation
from triage.text.names import ROLE_WORDS, name_key, name_words

_CROWD = 8


@dataclass(frozen=True, slots=True)
class Debt:
    """An answer that someone owes to one of the owner's messages."""

    person: Address
    ask: Message
    is_personal: bool
    """They were named, or the owner asked "each of you", so nobody can answer for them."""
    sentences: tuple[str, ...] = ()
    """Those that ask it of them."""


def awaited(run: Sequence[Message], thread: Iterable[Message], profile: Profile) -> list[Address]:
    """`run` is what the owner wrote last in a strand. Empty, too, if any one answer will do."""
    return owers(unpaid(debts_of(run, profile), thread, profile))


def owers(debts: Iterable[Debt]) -> list[Address]:
    return [*{debt.person.email: debt.person for debt in debts}.values()]


def last_run(messages: Sequence[Message], profile: Profile) -> list[Message]:
    """What the owner wrote since anyone else did. A bounce is nobody's answer."""
    said = (one for one in reversed(messages) if one.automation is not Automation.BOUNCE)
    return [*takewhile(profile.wrote, said)][::-1]


def debts_of(run: Sequence[Message], profile: Profile) -> list[Debt]:
    debts: list[Debt] = []
    for own in run:
        if len(asked := asked_in(own, profile)) > (0 if debts else 1):
            debts += asked
        elif debts and calls_off(own):
            told = reached(own, profile)
            debts = [one for one in debts if on_the_wire(one.person.email) not in told]
    return debts


def unpaid(debts: list[Debt], thread: Iterable[Message], profile: Profile) -> list[Debt]:
    theirs = [one for one in thread if not profile.wrote(one)] if debts else []
    return [debt for debt in debts if not any(_ends(one, debt, profile) for one in theirs)]


def calls_off(own: Message) -> bool:
    return meaning_of(own).says(Label.OVER) and not own_requests(own, was_asked=False)


def asked_in(own: Message, profile: Profile) -> list[Debt]:
    """Those whom it names, or else those in To. A copy alone asks nothing."""
    to, cc = (_others(people, profile) for people in (own.to, own.cc))
    if len(to) + len(cc) < 2:
        return [Debt(one, own, False) for one in to + cc if own_requests(own, was_asked=False)]
    names = {one: _names_of(one) for one in to + cc}
    every_name = frozenset().union(*names.values())
    debts: dict[str, Debt] = {}
    named: list[Address] = []
    requests = own_requests(own, was_asked=bool(own.in_reply_to))
    for sentence, request in sentences_with(requests, own):
        if called := spoken_to(sentence, every_name):
            named = [one for one, words in names.items() if words & called]
        elif "everyone" in sentence.cues:
            named = []
        # The reader may miss one order among several, which can be just a name, a thing and a time.
        is_order = (
            requests and called and (has_form_of_request(sentence) or mentions(sentence.text))
        )
        if not (request or is_order) or "anyone" in sentence.cues:
            continue
        if "each" in sentence.cues and len(named) < 2:
            people, is_personal = to if len(to) > 1 else to + cc, True
        elif named:
            people, is_personal = named, True
        elif len(to) > _CROWD or (request and _wants_a_fact(sentence, request)):
            continue
        else:
            people, is_personal = to, False
        for one in people:
            so_far = debts.get(one.email, Debt(one, own, False))
            sentences = (*so_far.sentences, sentence.text)
            debts[one.email] = Debt(one, own, is_personal or so_far.is_personal, sentences)
    return [*debts.values()]


def _others(people: Iterable[Address], profile: Profile) -> list[Address]:
    return [one for one in people if one.email and not profile.owns(one.email)]


def _names_of(person: Address) -> frozenset[str]:
    return frozenset(name_words(person.name or person.email.partition("@")[0])) - ROLE_WORDS


def _wants_a_fact(sentence: Sentence, request: Request) -> bool:
    """Whoever knows it can tell. A question about "you" has an answer for each."""
    is_open = request.kind is AskKind.OPEN and sentence.is_question
    return is_open and word_set("you").isdisjoint(sentence.words)


def _ends(message: Message, debt: Debt, profile: Profile) -> bool:
    person, ask = debt.person, debt.ask
    if message.sent_at <= ask.sent_at and ask.message_id not in message.references:
        return False
    if message.automation is Automation.BOUNCE:  # They never got it.
        return person.email in (message.undelivered or message.text.lower())
    if not by_person(message):
        return False
    if on_the_wire(person.email) in authors(message, profile):
        return True
    # An address that was not written to may be theirs too, or that of a member of their list.
    is_new = authors(message, profile).isdisjoint(reached(ask, profile))
    if is_new and name_key(person.name) and name_key(person.name) == name_key(message.sender.name):
        return True
    firm = organisation(person.email)
    is_colleague = firm == organisation(message.sender.email) and not is_public(firm)
    if person.email == message.list_post or (is_colleague and _is_shared(person)):
        return True
    # People at another firm answer for it, where the owner's own colleagues answer for themselves.
    is_outside = firm not in map(organisation, profile.addresses)
    return is_colleague and is_outside and not debt.is_personal


def _is_shared(person: Address) -> bool:
    words = name_words(person.email.partition("@")[0])
    return not (ROLE_WORDS.isdisjoint(words) and word_set("group").isdisjoint(words))
