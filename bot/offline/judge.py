"""Judges the threads of an export, with or without a language model."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from bot.reader import ReaderSlot, reader_setting
from triage.history import History
from triage.mail.message import Message, Thread
from triage.pipeline import assess
from triage.profile import Profile
from triage.scoring.context import MESSAGES_CONSIDERED
from triage.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Finding:
    thread: Thread
    verdict: Verdict
    draft: str = ""
    model_note: str = ""
    """Why the model had no part in the verdict or the draft, when it should have had."""
    other_answers: tuple[str, ...] = ()


class Judge:
    batch_size = 1

    def __init__(self, profile: Profile, reader: ReaderSlot) -> None:
        self.profile, self.reader = profile, reader
        self.history = History()

    def observe(self, message: Message, others: Sequence[Message]) -> None:
        self.history.observe(message, others, self.profile)

    def read(self, threads: Sequence[Thread]) -> list[Thread]:
        """On every core, since the reader takes most of a scan's time."""
        if not self.reader.is_ready:
            return list(threads)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(self._read, threads))

    def _read(self, thread: Thread) -> Thread:
        old, recent = thread.messages[:-MESSAGES_CONSIDERED], thread.messages[-MESSAGES_CONSIDERED:]
        return Thread((*old, *map(self.reader.read, recent)))

    def judge(self, threads: Sequence[Thread], now: datetime) -> list[Finding]:
        return [Finding(one, assess(one, self.profile, self.history, now)) for one in threads]


@contextmanager
def open_judge(profile: Profile, use_model: bool, drafts: bool = False) -> Iterator[Judge]:
    if not use_model:
        yield Judge(profile, chosen_reader())
        return
    # The settings and the SDKs take longer to import than a small scan takes to run.
    from bot.offline.model_judge import open_model_judge

    with open_model_judge(profile, drafts) as judge:
        yield judge


def chosen_reader() -> ReaderSlot:
    reader = ReaderSlot(reader_setting())
    reader.load()
    if reader.trouble:
        print(f"{reader.trouble}\nGoing on with keywords alone, which miss more.", file=sys.stderr)
    return reader
