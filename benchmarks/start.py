"""How soon the command answers when it has only help to give.

python -m benchmarks.start
"""

from statistics import median

from benchmarks.process import measure
from benchmarks.table import Figure, report

RUNS = 7
MAX_SECONDS = 0.25


def starting(*arguments: str) -> Figure:
    costs = [measure("-m", "bot", *arguments) for _ in range(RUNS)]
    seconds = median(cost.seconds for cost in costs)
    return Figure(
        f"`inboxcue {' '.join(arguments)}`: CPU time, peak memory",
        f"{seconds:.2f} s, {max(cost.megabytes for cost in costs):.0f} MB",
        f"{MAX_SECONDS} s",
        seconds <= MAX_SECONDS,
    )


if __name__ == "__main__":
    report([starting("--help")])
