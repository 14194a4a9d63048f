"""Figures beside their targets, as a Markdown table."""

import sys
from collections.abc import Iterable
from typing import NamedTuple, NoReturn


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True


def report(figures: Iterable[Figure]) -> NoReturn:
    """Exits with 1 when a target is missed."""
    missed = False
    print("| What | Measured | Target |\n|---|---|---|")
    for what, measured, target, met in figures:
        print(
            f"| {what} | {measured} | {target and f'{target}: ' + ('met' if met else 'MISSED')} |"
        )
        missed |= not met
    sys.exit(missed)
