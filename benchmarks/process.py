"""What a command costs, and, on Linux, what a running process has used so far."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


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


def _stat(pid: int) -> list[str]:
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def parent_of(pid: int) -> int:
    return int(_stat(pid)[1])


def cpu_seconds(pid: int) -> float:
    """With its children, living or dead."""
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        own = sum(map(int, _stat(pid)[11:15])) / os.sysconf("SC_CLK_TCK")
    except OSError:
        return 0
    return own + sum(cpu_seconds(int(child)) for child in children)


def peak_megabytes(pid: int) -> int:
    kibibytes = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    return round(int(kibibytes) / 1000)
