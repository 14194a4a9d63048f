"""Judges the threads of an export, by rules alone or with a model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from triage.history import History
from triage.mail.message import Message, Thread
from triage.pipeline import assess
from triage.profile import Profile
from triage.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Finding:
    thread: Thread
    verdict: Verdict
    draft: str = ""
    model_note: str = ""
    """Why the model had no part in the verdict or the draft, when it should have had."""


class Judge:
    batch_size = 1

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.history = History()

    def observe(self, message: Message, others: Sequence[Message]) -> None:
        self.history.observe(message, others, self.profile)

    def judge(self, threads: Sequence[Thread], now: datetime) -> list[Finding]:
        return [Finding(one, assess(one, self.profile, self.history, now)) for one in threads]


@contextmanager
def open_judge(profile: Profile, use_model: bool, drafts: bool = False) -> Iterator[Judge]:
    if not use_model:
        yield Judge(profile)
        return
    # The settings and the SDKs take longer to import than a small scan takes to run.
    from bot.offline.model_judge import open_model_judge

    with open_model_judge(profile, drafts) as judge:
        yield judge
