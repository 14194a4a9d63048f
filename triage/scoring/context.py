"""Everything that one assessment may look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from triage.history import History, starts_thread
from triage.mail.message import TAKES_NO_TURN, Automation, Message, Thread
from triage.profile import Profile
from triage.scoring.circle import Circle, circle_of

MESSAGES_CONSIDERED = 20


@dataclass(slots=True)
class Context:
    profile: Profile
    circle: Circle
    history: History
    now: datetime
    thread: Thread
    messages: list[Message]
    """The whole thread's newest, less auto-replies and reactions, which answer nothing."""
    sent: list[Message]
    """The owner's, among those."""
    turns: list[Message]
    """Like `messages`, but only of the strand that is being judged."""
    received: list[Message]
    """The turns that others wrote."""
    unanswered: list[Message]
    """What came after the owner's last turn."""
    away_notice: Message | None
    model_sees_no_emergency: bool = False

    def wrote_to(self, address: str) -> bool:
        return any(_names(message, address) for message in self.sent)

    def began_with(self, address: str) -> bool:
        return any(starts_thread(message) and _names(message, address) for message in self.sent)


def context_of(thread: Thread, profile: Profile, history: History, now: datetime) -> Context:
    turns = _considered(thread.messages)
    messages = _considered(thread.whole) if thread.beside else turns
    last = thread.without_reactions.last
    away = last.automation is Automation.AUTO_REPLY and last is not turns[-1]
    received: list[Message] = []
    unanswered: list[Message] = []
    for message in turns:
        if profile.wrote(message):
            unanswered.clear()
        else:
            received.append(message)
            unanswered.append(message)
    return Context(
        profile=profile,
        circle=circle_of(profile),
        history=history,
        now=now,
        thread=thread,
        messages=messages,
        sent=[message for message in messages if profile.wrote(message)],
        turns=turns,
        received=received,
        unanswered=unanswered,
        away_notice=last if away and not profile.wrote(last) else None,
    )


def _considered(messages: Sequence[Message]) -> list[Message]:
    recent = messages[-MESSAGES_CONSIDERED:]
    return [one for one in recent if one.automation not in TAKES_NO_TURN] or [recent[-1]]


def by_person(message: Message) -> bool:
    """A contact form or a portal is a machine, but it carries someone's words and address."""
    return message.automation is None or (bool(message.reply_to) and not message.no_reply)


def _names(message: Message, address: str) -> bool:
    return any(recipient.email == address for recipient in (*message.to, *message.cc))
