"""Live through a mailbox again, judging each message as it arrived."""

from collections.abc import Hashable, Iterable, Iterator

from triage.history import History
from triage.mail.message import Message, Thread
from triage.pipeline import assess
from triage.profile import Profile
from triage.verdict import Verdict

REMEMBERED_MESSAGES = 30


def replay(
    pairs: Iterable[tuple[Hashable, Message]], profile: Profile
) -> Iterator[tuple[Message, Verdict]]:
    """`pairs` are (thread key, message) in time order. Each verdict sees earlier mail alone."""
    history = History()
    threads: dict[Hashable, list[Message]] = {}
    for key, message in pairs:
        earlier = threads.setdefault(key, [])
        if not profile.wrote(message):
            yield message, assess(Thread((*earlier, message)), profile, history, message.sent_at)
        history.observe(message, earlier, profile)
        earlier.append(message)
        del earlier[:-REMEMBERED_MESSAGES]
