"""How long to wait before trying again."""

from dataclasses import dataclass
from datetime import timedelta

# Far past any `longest`, and it keeps the product within what a timedelta can hold.
_MOST_DOUBLINGS = 20


@dataclass(frozen=True, slots=True)
class Backoff:
    longest: timedelta
    first: timedelta = timedelta(seconds=1)

    def after(self, earlier_failures: int) -> timedelta:
        """The wait doubles with each failure in a row."""
        return min(self.longest, self.first * (1 << min(earlier_failures, _MOST_DOUBLINGS)))
