"""What the commands print. In a terminal, an escape sequence in mail could redraw the screen."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from io import TextIOWrapper
from time import monotonic
from typing import TypeVar

from triage.mail.characters import visible

T = TypeVar("T")

_QUIET_SECONDS = 1.0
_MANY = 1000


def inert(text: str) -> str:
    """Keeps line breaks. Print the result as it is, never as Rich markup."""
    return "\n".join(visible(text).splitlines())


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """Counts on standard error, once the work has taken long enough to wonder about."""
    live = sys.stderr.isatty()
    pause, end = (0.2, "\r") if live else (5.0, "\n")
    of_total = f" of {total:,}" if total else ""
    due = first_due = monotonic() + _QUIET_SECONDS
    count = 0
    for count, item in enumerate(items, start=1):
        yield item
        if monotonic() >= due or count == _MANY:
            print(f"{doing}: {count:,}{of_total}", end=end, file=sys.stderr, flush=True)
            due = monotonic() + pause
    if due != first_due:
        print(f"{doing}: {count:,}{of_total}, done", file=sys.stderr, flush=True)


def print_lines(lines: Iterable[str]) -> None:
    """In UTF-8 everywhere: Windows would write a redirected report in its old code page."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    for line in lines:
        print(line)


def print_json(row: Mapping[str, object]) -> None:
    """One line of ASCII, which no terminal or line splitter can misread."""
    print(json.dumps(row))
