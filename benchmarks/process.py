"""What a command costs."""

import os
import subprocess
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(*arguments: object) -> Cost:
    """CPU time and peak memory of a fresh process, its start included."""
    command = [sys.executable, *map(str, arguments)]
    without_reader = os.environ | {"INBOXCUE_READER": "off"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=without_reader) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_per_unit / 1e6)
