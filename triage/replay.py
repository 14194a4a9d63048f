"""Live through a mailbox again, judging each message as it arrived."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import datetime

from triage.history import History
from triage.mail.message import Message, Thread
from triage.pipeline import assess
from triage.profile import Profile
from triage.verdict import Verdict

REMEMBERED_MESSAGES = 30


def replay(
    pairs: Iterable[tuple[Hashable, Message]],
    profile: Profile,
    history: History | None = None,
    judge: Callable[[Thread, datetime], Verdict] | None = None,
) -> Iterator[tuple[Message, Verdict]]:
    """`pairs` are (thread key, message) in time order. Each verdict sees earlier mail alone.

    A `judge` takes the place of the rules, and `history` is the one that it consults.
    """
    history = history or History()
    judge = judge or (lambda thread, now: assess(thread, profile, history, now))
    threads: dict[Hashable, list[Message]] = {}
    for key, message in pairs:
        earlier = threads.setdefault(key, [])
        if not profile.wrote(message):
            yield message, judge(Thread((*earlier, message)), message.sent_at)
        history.observe(message, earlier, profile)
        earlier.append(message)
        del earlier[:-REMEMBERED_MESSAGES]
