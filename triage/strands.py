"""A thread is not one conversation: a colleague writes aside, a client is dropped or added.

A strand is a run of messages that one answer can deal with. Most threads have just one.
"""

from dataclasses import dataclass, field
from functools import cached_property

from triage.audience import addressed, audience, authors, reached, reaches
from triage.awaited import Debt, asked_in, calls_off, debts_of, last_run, unpaid
from triage.history import History
from triage.mail.addresses import on_the_wire
from triage.mail.groups import is_to_a_desk
from triage.mail.message import TAKES_NO_TURN, Automation, Message, Thread
from triage.profile import Profile
from triage.scoring.asks import Ask, ask_of
from triage.scoring.context import MESSAGES_CONSIDERED, Context, by_person, context_of
from triage.scoring.gathering import readings_of
from triage.scoring.open_asks import repeats, restates
from triage.text.domains import organisation


def strands_of(thread: Thread, profile: Profile) -> list[Thread]:
    """Every message is in exactly one. The strand that was last written in comes last."""
    if len(thread.messages) == 1:
        return [thread]
    builder = _StrandBuilder(thread, profile)
    for message in thread.messages:
        builder.place(message)
    if len(builder.strands) == 1:
        return [thread]
    ordered = sorted(builder.strands, key=builder.latest.__getitem__)
    members = [set(map(id, strand.messages)) for strand in ordered]
    return [
        Thread(
            messages=tuple(one for one in thread.messages if id(one) in ids),
            beside=tuple(one for one in thread.messages if id(one) not in ids),
        )
        for ids in members
    ]


@dataclass(eq=False)
class _Strand:
    messages: list[Message] = field(default_factory=list)
    waiting: list[Message] = field(default_factory=list)
    """What came after the owner's last message here."""
    own: Message | None = None
    """The owner's last message here."""
    debts: list[Debt] = field(default_factory=list)
    """What several people owe to the owner's last messages. It waits for all of them."""


class _StrandBuilder:
    def __init__(self, thread: Thread, profile: Profile) -> None:
        self.thread, self.profile = thread, profile
        self.strands: list[_Strand] = []
        self.latest: dict[_Strand, int] = {}
        self._audiences: dict[int, frozenset[str]] = {}
        self._left_out: dict[int, frozenset[str]] = {}
        self._placed: list[Message] = []
        self._everyone: frozenset[str] = frozenset()
        self._asks: dict[int, Ask | None] = {}

    def place(self, message: Message) -> None:
        people = self._audiences[id(message)] = audience(message, self.profile)
        self._left_out[id(message)] = self._everyone - people
        if message.automation in (*TAKES_NO_TURN, Automation.BOUNCE):
            strand = self._reported_on(message)
            if message.automation is Automation.BOUNCE:
                strand.waiting.append(message)
        elif self.profile.wrote(message):
            strand = self._answered_by(message)
            strand.own, strand.waiting = message, []
            run = last_run([*strand.messages, message], self.profile)
            strand.debts = debts_of(run, self.profile)
        else:
            strand = self._continued_by(message)
            strand.waiting.append(message)
        strand.messages.append(message)
        self._placed.append(message)
        self.latest[strand] = len(self._audiences)
        self._everyone |= people

    def _continued_by(self, message: Message) -> _Strand:
        """An ask of several people stays apart from their answers, until the last of those."""
        asks = [strand for strand in self.strands if self._silent(strand)]
        others = [s for s in self.strands if s not in asks and self._goes_on(s, message)]
        strand = self._closest(message, others)
        for ask in asks:
            if not self._silent(ask, message):
                strand.own = strand.own or ask.own
                strand.messages[:0] = ask.messages
                self.strands.remove(ask)
        return strand

    def _silent(self, strand: _Strand, *new: Message) -> set[str]:
        if not (strand.debts and _all_bounces(strand.waiting)):
            return set()
        owed = unpaid(strand.debts, (*self._placed, *new), self.profile)
        return {on_the_wire(debt.person.email) for debt in owed}

    def _closest(self, message: Message, strands: list[_Strand]) -> _Strand:
        """The one whose people are most like the message's; of none, a new one."""
        people = self._audiences[id(message)]

        def likeness(strand: _Strand) -> tuple[float, bool, int]:
            last = strand.waiting[-1] if strand.waiting else strand.own or strand.messages[-1]
            theirs = self._audiences[id(last)]
            shared = len(people & theirs) / (len(people | theirs) or 1)
            return shared, _holds_parent(strand, message), self.latest[strand]

        if not strands:
            self.strands.append(_Strand())
        return max(strands, key=likeness) if strands else self.strands[-1]

    def _reported_on(self, report: Message) -> _Strand:
        named = {report.sender.email, *report.undelivered}

        def likelihood(strand: _Strand) -> tuple[bool, bool, bool, int]:
            wrote_to = reached(strand.own, self.profile) if strand.own else frozenset()
            concerned = not named.isdisjoint(wrote_to)
            return _holds_parent(strand, report), concerned, bool(strand.own), self.latest[strand]

        return max(self.strands, key=likelihood) if self.strands else self._closest(report, [])

    def _goes_on(self, strand: _Strand, message: Message) -> bool:
        """Whether received mail belongs with what the strand holds."""
        if not strand.waiting:
            return strand.own is None or self._is_awaited(message, strand.own)
        people = self._audiences[id(message)]
        if all(self._audiences[id(one)] == people for one in strand.waiting):
            return True
        asks = self._asks_in(strand)
        owed = [ask.message for ask in asks] or strand.waiting[-1:]
        if not all(reaches(message, one, self.profile) for one in owed):
            return False
        # One reply cannot answer two questions that different people have seen.
        new = self._ask(message)
        return new is None or all(
            self._is_as_public(message, ask.message)
            or restates(new, ask, self._context)
            or (people <= self._audiences[id(ask.message)] and repeats(new, ask, self._context))
            for ask in asks
        )

    def _is_as_public(self, one: Message, other: Message) -> bool:
        if (one.list_id or other.list_id) and not (is_to_a_desk(one) or is_to_a_desk(other)):
            return one.list_id == other.list_id
        return self._audiences[id(one)] == self._audiences[id(other)]

    def _is_awaited(self, message: Message, own: Message) -> bool:
        """It is from or to someone whom the owner wrote to, or from whoever stands in for them."""
        written_to = addressed(own, self.profile)
        if not written_to.isdisjoint(self._audiences[id(message)]):
            return True
        if not authors(message, self.profile).isdisjoint(self._everyone):
            return False
        firm = organisation(message.sender.email)
        is_colleague = firm in self._context.circle.own_domains
        return firm in map(organisation, written_to) or (by_person(message) and not is_colleague)

    def _answered_by(self, own: Message) -> _Strand:
        """The strand of the owner's message, which takes in whatever else that one answers."""
        answered = {s: found for s in self.strands if (found := self._answered_in(s, own))}
        followed_up = [
            strand
            for strand in self.strands
            if not strand.waiting and self._follows_up(own, strand, is_answer=bool(answered))
        ]
        closest = self._closest(own, [*answered, *followed_up])
        chief = answered.get(closest, [])
        taken: list[Message] = []
        for strand, messages in answered.items():
            if strand is closest or all(self._is_covered(one, own, chief) for one in messages):
                is_whole = len(messages) == len(strand.waiting)
                taken += strand.messages if is_whole else messages
                self._remove(strand, strand.messages if is_whole else messages)
        if closest in answered:
            closest = self._closest(own, [])
        for strand in [s for s in self.strands if s is not closest and self._replaces(own, s)]:
            taken[:0] = strand.messages
            self.strands.remove(strand)
        closest.messages += taken
        return closest

    def _follows_up(self, own: Message, strand: _Strand, *, is_answer: bool) -> bool:
        if silent := self._silent(strand):
            # Thanks to one who has answered chase nobody, though the others be copied. A word to
            # only some of the silent is an aside, unless it lets them off.
            told = silent & addressed(own, self.profile)
            return not is_answer and (told == silent or (bool(told) and calls_off(own)))
        people = self._audiences[id(own)]
        return strand.own is None or not people.isdisjoint(addressed(strand.own, self.profile))

    def _replaces(self, own: Message, strand: _Strand) -> bool:
        """It asks all who have yet to answer there again, or tells them that they need not."""
        if not (silent := self._silent(strand)):
            return False
        if calls_off(own):
            return silent <= reached(own, self.profile)
        return silent <= {on_the_wire(debt.person.email) for debt in asked_in(own, self.profile)}

    def _answered_in(self, strand: _Strand, own: Message) -> list[Message]:
        """Of what waits there: everything, once every asker is reached."""
        people = reached(own, self.profile)
        if strand.own and strand.waiting and _all_bounces(strand.waiting):
            is_resent = _holds_parent(strand, own) or own.in_reply_to == strand.own.in_reply_to
            return strand.waiting if is_resent else []
        answered = [one for one in strand.waiting if people and reaches(own, one, self.profile)]
        if crossed := self._emergencies_since(strand, own):
            return [one for one in answered if one not in crossed]
        if not answered or len(answered) == len(strand.waiting):
            return answered
        askers = [ask.message for ask in self._asks_in(strand)]
        if all(reaches(own, asker, self.profile) for asker in askers):
            return strand.waiting
        return answered if any(reaches(own, asker, self.profile) for asker in askers) else []

    def _is_covered(self, message: Message, own: Message, chief: list[Message]) -> bool:
        """Whether an answer to the `chief` messages deals with this one too."""
        people, theirs = reached(own, self.profile), self._audiences[id(message)]
        if message.automation is Automation.BOUNCE or theirs == people:
            return True
        is_aside = not people.isdisjoint(self._left_out[id(message)])
        # A question put to fewer people may be private, unless its asker brought the others in.
        is_open = not self._ask(message) or any(one.sender == message.sender for one in chief)
        return theirs < people and is_open and not is_aside

    def _emergencies_since(self, strand: _Strand, own: Message) -> list[Message]:
        """Emergencies that came after what it answers. It may have been scheduled before them."""
        keys = [one.message_id for one in strand.waiting]
        if not own.in_reply_to or own.in_reply_to not in keys:
            return []
        later = strand.waiting[keys.index(own.in_reply_to) + 1 :][-MESSAGES_CONSIDERED:]
        alone = (context_of(Thread((one,)), self.profile, History(), one.sent_at) for one in later)
        return [found.message for one in alone if (found := readings_of(one, None)[0]).is_emergency]

    def _remove(self, strand: _Strand, messages: list[Message]) -> None:
        gone = set(map(id, messages))
        strand.messages = [one for one in strand.messages if id(one) not in gone]
        strand.waiting = [one for one in strand.waiting if id(one) not in gone]
        if not strand.messages:
            self.strands.remove(strand)

    def _asks_in(self, strand: _Strand) -> list[Ask]:
        return list(filter(None, map(self._ask, strand.waiting[-MESSAGES_CONSIDERED:])))

    def _ask(self, message: Message) -> Ask | None:
        if id(message) not in self._asks:
            ask = ask_of(message, self._context) if by_person(message) else None
            self._asks[id(message)] = ask if ask and ask.concerns_owner else None
        return self._asks[id(message)]

    @cached_property
    def _context(self) -> Context:
        return context_of(self.thread, self.profile, History(), self.thread.last.sent_at)


def _holds_parent(strand: _Strand, message: Message) -> bool:
    parent = message.in_reply_to
    return bool(parent) and any(one.message_id == parent for one in strand.messages)


def _all_bounces(messages: list[Message]) -> bool:
    return all(message.automation is Automation.BOUNCE for message in messages)
