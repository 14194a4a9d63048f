"""Gives every thread of an export the verdict that it has at one moment."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from bot.offline.export import Export, Slot, Unreadable
from bot.offline.judge import Finding, Judge
from bot.terminal import progress
from triage.mail.limits import MAX_THREAD_MESSAGES
from triage.mail.message import Message, Thread

_READ_AT_ONCE = 64


@dataclass(frozen=True, slots=True)
class Window:
    now: datetime
    since: datetime | None = None
    """Threads that fell quiet before this only teach the history."""


def scan(
    export: Export, slots: Sequence[Slot], window: Window, judge: Judge
) -> Iterator[tuple[list[str], Finding]]:
    """Yields each thread's message ids and finding, oldest first.

    A thread that cannot be judged joins `export.unreadable`, and the others go on.
    """
    threads: dict[str, list[Slot]] = defaultdict(list)
    for slot in slots:
        threads[slot.thread_key].append(slot)
    shown = [t for t in threads.values() if window.since is None or t[-1].sent_at >= window.since]
    shown.sort(key=lambda thread: thread[-1])
    # As in the bot, a message is judged before the history has counted it.
    unseen = {thread[-1].offset for thread in shown if not thread[-1].in_sent}
    _learn(export, [slot for slot in slots if slot.offset not in unseen], judge)

    waiting = _read(export, progress(shown, "Triaging threads", len(shown)), judge)
    while loaded := list(islice(waiting, judge.batch_size)):
        try:
            findings = judge.judge([thread for _, _, thread in loaded], window.now)
        except Exception as error:
            cause = f"a fault in Inboxcue stopped its triage ({type(error).__name__})"
            for _, ids, thread in loaded:
                place = f"the thread of {thread.last.sent_at:%Y-%m-%d %H:%M} UTC"
                export.unreadable.append(Unreadable(place, cause, tuple(ids)))
            continue
        for (thread_slots, ids, thread), finding in zip(loaded, findings, strict=True):
            if thread_slots[-1].offset in unseen:
                judge.observe(thread.last, thread.messages[:-1])
            yield ids, finding


def _read(
    export: Export, waiting: Iterator[list[Slot]], judge: Judge
) -> Iterator[tuple[list[Slot], list[str], Thread]]:
    while batch := list(islice(waiting, _READ_AT_ONCE)):
        ids, threads = zip(*(_load_thread(export, slots) for slots in batch), strict=True)
        yield from zip(batch, ids, judge.read(threads), strict=True)


def _learn(export: Export, slots: Sequence[Slot], judge: Judge) -> None:
    to_come = Counter(slot.thread_key for slot in slots)
    open_threads: dict[str, list[Message]] = {}
    for key, message in export.pairs(progress(slots, "Learning from messages", len(slots))):
        earlier = open_threads.pop(key, [])
        judge.observe(message, earlier)
        to_come[key] -= 1
        if to_come[key]:
            open_threads[key] = [*earlier[1 - MAX_THREAD_MESSAGES :], message]


def _load_thread(export: Export, slots: Sequence[Slot]) -> tuple[list[str], Thread]:
    ids: list[str] = []
    messages: list[Message] = []
    for message in map(export.load, slots):
        if message.message_id:
            ids.append(message.message_id)
        messages.append(message)
        if len(messages) > MAX_THREAD_MESSAGES:
            del messages[1]
    return ids, Thread(tuple(messages))
