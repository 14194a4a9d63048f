"""Judges the threads of an export, by rules alone or with a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from triage.history import History
from triage.mail.message import Thread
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

    def judge(self, threads: Sequence[Thread], history: History, now: datetime) -> list[Finding]:
        return [Finding(thread, assess(thread, self.profile, history, now)) for thread in threads]
