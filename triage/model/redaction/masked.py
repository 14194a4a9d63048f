from collections.abc import Iterable
from typing import NamedTuple

from triage.model.redaction.secret import Secret


class _Mask(NamedTuple):
    start: int
    end: int
    """Of what it hides."""
    length: int


class Masked(NamedTuple):
    """A text with masks in it, which can still tell where any part of the original went."""

    text: str
    passes: tuple[tuple[_Mask, ...], ...] = ()

    def without(self, secrets: Iterable[Secret], offset: int) -> "Masked":
        """`offset` is where this text starts in the one that the secrets were found in."""
        pieces: list[str] = []
        masks: list[_Mask] = []
        done = 0
        for secret in sorted(secrets, key=lambda secret: (secret.start, -secret.end)):
            start, end = max(secret.start - offset, 0), min(secret.end - offset, len(self.text))
            if start >= end:
                continue
            if start >= done:
                pieces += [self.text[done:start], f"[masked {secret.kind}]"]
                masks.append(_Mask(start, end, len(pieces[-1])))
            done = max(done, end)
            masks[-1] = masks[-1]._replace(end=done)
        if not masks:
            return self
        return Masked("".join(pieces) + self.text[done:], (*self.passes, tuple(masks)))

    def span_of(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the original is now, with the whole of any mask that it touches."""
        for masks in self.passes:
            start, end = _moved(start, masks, to_end=False), _moved(end, masks, to_end=True)
        return start, end


def _moved(at: int, masks: Iterable[_Mask], *, to_end: bool) -> int:
    shift = 0
    for mask in masks:
        if at <= mask.start:
            break
        if at < mask.end:
            return mask.start + shift + mask.length * to_end
        shift += mask.length - (mask.end - mask.start)
    return at + shift
