"""Masks secrets before text reaches a model or Slack."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from triage.mail.message import Automation, Message
from triage.model.redaction.cards import card_numbers, security_codes
from triage.model.redaction.codes import codes_in
from triage.model.redaction.commands import command_secrets
from triage.model.redaction.cues import cued_secrets
from triage.model.redaction.links import links_in
from triage.model.redaction.masked import Masked
from triage.model.redaction.secret import Secret, SecretKind, blanked
from triage.model.redaction.shapes import long_tokens, random_secrets, shaped_secrets
from triage.text.folding import fold

_TOKEN = re.compile(r"[^\s,;:()<>\"']+")
_MAX_PASSES = 8


class MaskedMessage(NamedTuple):
    subject: Masked
    text: Masked
    quoted: Masked = Masked("")
    quoted_author: Masked = Masked("")


def redact(text: str) -> str:
    return _mask_until_stable(["", text], holds_code=False)[1].text


def redact_message(message: Message) -> tuple[str, str]:
    """The subject and the text."""
    masked = mask_message(message)
    return masked.subject.text, masked.text.text


def mask_message(message: Message) -> MaskedMessage:
    """Its parts are read together: a cue in one can announce a secret in another."""
    quote = (message.quoted.text, message.quoted.author) if message.quoted else ()
    parts = (" ".join(message.subject.split()), message.text, *quote)
    return _masked_message(parts, message.automation is Automation.CODE)


# Each part of a card asks for the same message.
@lru_cache(maxsize=8)
def _masked_message(parts: tuple[str, ...], holds_code: bool) -> MaskedMessage:
    return MaskedMessage(*_mask_until_stable(parts, holds_code=holds_code))


def _mask_until_stable(texts: Sequence[str], *, holds_code: bool) -> list[Masked]:
    """Masks until nothing changes, as a short mask can bring a cue within reach of a value."""
    parts = [Masked(text) for text in texts]
    for _ in range(_MAX_PASSES):
        secrets = _secrets("\n".join([part.text for part in parts]), holds_code)
        if not secrets:
            return parts
        offsets = accumulate((len(part.text) + 1 for part in parts), initial=0)
        masked = [part.without(secrets, at) for part, at in zip(parts, offsets, strict=False)]
        if all(new.text == old.text for new, old in zip(masked, parts, strict=True)):
            return parts
        parts = masked
    # Only text built for the purpose gets here, and more passes would take quadratic time.
    return [part.without([Secret(0, len(part.text), SecretKind.KEY)], 0) for part in parts]


def _secrets(text: str, holds_code: bool) -> list[Secret]:
    # The words of an earlier mask must not act as cues.
    text = blanked(text)
    folded = fold(text)
    links, tokens = list(links_in(text)), long_tokens(text)
    found = [*card_numbers(folded), *shaped_secrets(text, folded, tokens), *command_secrets(text)]
    found += [secret for link in links for secret in link.secrets()]

    # A document's id looks like a key, and its title may hold a cue. Cues still count in what
    # seems to be its second line, as that may be the document's password.
    documents = [link for link in links if link.is_document]
    all_lines = {at for link in documents for at in link.positions}
    first_lines = {at for link in documents for at in link.first_line}
    found += [secret for secret in random_secrets(text, tokens) if secret.start not in all_lines]
    cued = [*cued_secrets(text, folded), *(codes_in(text, folded) if holds_code else ())]
    cued = [secret for secret in cued if secret.start not in first_lines]
    if not (found or cued):
        return []
    found += [*cued, *_repeats(text, cued)]

    found = [secret for secret in found if text[secret.start] != "\0"]  # masked already
    return [*found, *security_codes(folded, found)]


def _repeats(text: str, secrets: list[Secret]) -> Iterator[Secret]:
    """A secret that is named once is often given again without its cue."""
    kinds = {text[start:end].rstrip(".!?"): kind for start, end, kind in secrets}
    for token in _TOKEN.finditer(text) if kinds else ():
        value = token[0].rstrip(".!?")
        if len(value) >= 4 and value in kinds:
            yield Secret(token.start(), token.start() + len(value), kinds[value])
