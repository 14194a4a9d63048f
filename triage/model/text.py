"""Making untrusted text fit to show or to send."""

from collections.abc import Sequence

from triage.mail.characters import visible
from triage.model.redaction import redact


def plain(text: str) -> str:
    """Without control, zero-width and direction characters, and with one kind of line end."""
    return "\n".join(line.rstrip() for line in visible(text).splitlines()).strip()


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def some_of(names: Sequence[str], limit: int) -> str:
    more = f" and {len(names) - limit} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def safe_line(text: str, limit: int) -> str:
    # Masking comes before cutting: half a card number no longer looks like one.
    return clip(" ".join(redact(plain(text)).split()), limit)
