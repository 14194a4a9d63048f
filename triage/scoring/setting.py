"""Everything that one assessment may look at."""

from dataclasses import dataclass
from datetime import datetime

from triage.history import History, starts_thread
from triage.mail.message import Automation, Message, Thread
from triage.profile import Profile
from triage.scoring.circle import Circle, circle_of

MESSAGES_CONSIDERED = 20


@dataclass(slots=True)
class Setting:
    profile: Profile
    circle: Circle
    history: History
    now: datetime
    messages: list[Message]
    """The newest ones, less auto-replies, which answer nothing."""
    received: list[Message]
    sent: list[Message]
    unanswered: list[Message]
    """What came after the owner's last message."""
    away_notice: Message | None

    def wrote_to(self, address: str) -> bool:
        return any(_names(message, address) for message in self.sent)

    def began_with(self, address: str) -> bool:
        return any(starts_thread(message) and _names(message, address) for message in self.sent)


def setting_of(thread: Thread, profile: Profile, history: History, now: datetime) -> Setting:
    recent = thread.messages[-MESSAGES_CONSIDERED:]
    messages = [m for m in recent if m.automation is not Automation.AUTO_REPLY] or [thread.last]
    away = thread.last is not messages[-1] and not profile.wrote(thread.last)
    received: list[Message] = []
    sent: list[Message] = []
    unanswered: list[Message] = []
    for message in messages:
        if profile.wrote(message):
            sent.append(message)
            unanswered.clear()
        else:
            received.append(message)
            unanswered.append(message)
    notice = thread.last if away else None
    circle = circle_of(profile)
    return Setting(profile, circle, history, now, messages, received, sent, unanswered, notice)


def by_person(message: Message) -> bool:
    """A contact form or a portal is a machine, but it carries someone's words and address."""
    return message.automation is None or (bool(message.reply_to) and not message.no_reply)


def _names(message: Message, address: str) -> bool:
    return any(recipient.email == address for recipient in (*message.to, *message.cc))
