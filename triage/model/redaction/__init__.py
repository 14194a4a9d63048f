"""Masks secrets before text reaches a model or Slack."""

import re
from collections.abc import Iterator

from triage.mail.message import Automation, Message
from triage.model.phrases import fold
from triage.model.redaction.cues import codes_in, cued_secrets
from triage.model.redaction.secret import MASK, Secret
from triage.model.redaction.shapes import shaped_secrets

_TOKEN = re.compile(r"[^\s,;:()<>\"']+")


def redact(text: str) -> str:
    return _masked(text, _secrets(text))


def redact_message(message: Message) -> tuple[str, str]:
    """The subject and the text, read together: a cue in one can announce a secret in the other."""
    subject = " ".join(message.subject.split())
    whole = f"{subject}\n{message.text}"
    secrets = _secrets(whole)
    if message.automation is Automation.CODE:
        secrets += codes_in(whole, fold(whole))
    cut = len(subject) + 1
    in_text = [Secret(max(start - cut, 0), end - cut, kind) for start, end, kind in secrets]
    return (
        _masked(subject, [secret for secret in secrets if secret.start < len(subject)]),
        _masked(message.text, [secret for secret in in_text if secret.end > 0]),
    )


def has_mask(text: str) -> bool:
    return MASK.search(text) is not None


def _secrets(text: str) -> list[Secret]:
    # The words of an earlier mask must not act as cues.
    text = MASK.sub(lambda mask: "\0" * len(mask[0]), text)
    folded = fold(text)
    cued = list(cued_secrets(text, folded))
    return [*shaped_secrets(text, folded), *cued, *_repeats(text, cued)]


def _repeats(text: str, secrets: list[Secret]) -> Iterator[Secret]:
    """A secret that is named once is often given again without its cue."""
    kinds = {text[start:end].rstrip(".!?"): kind for start, end, kind in secrets}
    for token in _TOKEN.finditer(text) if kinds else ():
        value = token[0].rstrip(".!?")
        if len(value) >= 4 and value in kinds:
            yield Secret(token.start(), token.start() + len(value), kinds[value])


def _masked(text: str, secrets: list[Secret]) -> str:
    pieces, done = [], 0
    for start, end, kind in sorted(secrets, key=lambda secret: (secret.start, -secret.end)):
        if start >= done:
            pieces += [text[done:start], f"[masked {kind}]"]
        done = max(done, end)
    return "".join(pieces) + text[done:]
