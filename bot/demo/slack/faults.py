"""Ways in which Slack misbehaves, and the rate limits that it enforces on a good day."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot.clock import Clock

Kind = Literal["down", "5xx", "429", "slow", "lost", "msg_blocks_too_long", "expired_url"]


@dataclass(frozen=True)
class Fault:
    """`down` hangs up before acting and `lost` after; `seconds` is the delay or Retry-After."""

    kind: Kind
    seconds: float = 1


@dataclass
class _Planned:
    fault: Fault
    method: str
    left: float


class Faults:
    def __init__(self) -> None:
        self.choose: Callable[[str], Fault | None] | None = None
        """Asked, with the method's name, about every call that has no planned fault."""
        self.deliver_twice = False
        self._planned: list[_Planned] = []

    def inject(
        self, kind: Kind, method: str = "*", *, times: float = 1, seconds: float = 1
    ) -> None:
        """Spoil the next calls of one method, or of any; `times=math.inf` lasts until `clear`.

        The file host's two requests are called "download" and "upload". A post to a click's or a
        command's address is called "response_url", and only that can meet `expired_url`.
        """
        self._planned.append(_Planned(Fault(kind, seconds), method, times))

    def clear(self) -> None:
        self.choose, self.deliver_twice, self._planned = None, False, []

    def take(self, method: str) -> Fault | None:
        for planned in self._planned:
            if planned.left > 0 and planned.method in ("*", method):
                planned.left -= 1
                return planned.fault
        return self.choose(method) if self.choose else None


class RateLimits:
    """A token bucket for each key: Slack tolerates a burst, then holds callers to the rate."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def retry_after(self, key: str, per_minute: int, burst: int) -> int:
        """Zero if the call may go ahead, which counts it."""
        now, rate = self._clock().timestamp(), per_minute / 60
        tokens, then = self._buckets.get(key, (burst, now))
        tokens = min(burst, tokens + max(0, now - then) * rate)
        if tokens < 1:
            return math.ceil((1 - tokens) / rate)
        self._buckets[key] = (tokens - 1, now)
        return 0
