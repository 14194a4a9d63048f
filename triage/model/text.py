"""Making untrusted text fit to show or to send."""

import re
import unicodedata

from triage.model.redaction import redact

_NOT_PLAIN_ASCII = re.compile(r"[^\n -~]")
# Fillers and variation selectors draw nothing, though Unicode files them as letters and marks.
_BLANK = re.compile("[\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0e\U000e0100-\U000e01ef]")


def visible(text: str) -> str:
    """Without control, zero-width and direction characters."""
    lines = "\n".join(text.replace("\t", " ").splitlines())
    return unicodedata.normalize("NFC", _NOT_PLAIN_ASCII.sub(_if_drawn, lines))


def _if_drawn(match: re.Match[str]) -> str:
    hidden = unicodedata.category(match[0]) in ("Cc", "Cf", "Cs", "Co") or _BLANK.match(match[0])
    return "" if hidden else match[0]


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def safe_line(text: str, limit: int) -> str:
    # Masking comes before cutting: half a card number no longer looks like one.
    return clip(redact(" ".join(redact(visible(text)).split())), limit)
