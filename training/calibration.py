"""Makes each label's chance mean what it says, on mail that the fit never saw (Platt scaling)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from training.examples import Example
from triage.mail.meaning import Label
from triage.reader.encoder import Encoder
from triage.reader.passages import passages_of
from triage.reader.pretrained import Floats

# How much worse a miss is than a false find.
_COST_OF_A_MISS = {
    Label.EMERGENCY: 5.0,
    Label.ALERT: 2.5,
    Label.UPSET: 2.0,
    Label.HEALTH: 1.5,
    Label.ASKS: 1.5,
}
# Invented mail is rich in rare things, so a false find in real mail says more.
_WEIGHT_OF_REAL_MAIL = 3.0
_SLOPES, _SHIFTS = (
    grid.ravel() for grid in np.meshgrid(np.linspace(0.3, 1.2, 19), np.linspace(-3, 3, 61))
)


@dataclass(frozen=True)
class Trial:
    examples: Sequence[Example]
    log_odds: Floats
    """A row for each example, and a column for each label."""

    @classmethod
    def of(cls, encoder: Encoder, examples: Sequence[Example]) -> "Trial":
        tokenize = encoder.pretrained.tokenize
        passages = (next(passages_of(one.subject, one.text, tokenize)) for one in examples)
        rows = [encoder.log_odds(one.tokens)[0].mean(0) for one in passages]
        return cls(examples, np.array(rows))

    def scaling(self) -> tuple[Floats, Floats]:
        """For each label, what to multiply its log odds by, and what to add."""
        weights = np.array([_WEIGHT_OF_REAL_MAIL if one.is_real else 1 for one in self.examples])
        best = []
        for label, odds in zip(Label, self.log_odds.T, strict=True):
            scaled = np.outer(_SLOPES, odds) + _SHIFTS[:, None]
            missed = _COST_OF_A_MISS.get(label, 1) * np.logaddexp(0, -scaled)
            losses = np.where(self._holds(label), missed, weights * np.logaddexp(0, scaled))
            # A label with few examples is moved little.
            best.append((losses.sum(axis=1) + _SHIFTS**2).argmin())
        return _SLOPES[best], _SHIFTS[best]

    def report(self) -> Iterator[str]:
        yield f"{'Label':<10} {'Examples':>8} {'Precision':>9} {'Recall':>6}"
        for label, odds in zip(Label, self.log_odds.T, strict=True):
            holds, found = self._holds(label), odds >= 0
            right = (holds & found).sum()
            precision, recall = right / max(1, found.sum()), right / max(1, holds.sum())
            yield f"{label:<10} {holds.sum():>8} {precision:>9.2f} {recall:>6.2f}"

    def _holds(self, label: Label) -> NDArray[np.bool_]:
        return np.array([one.labels[label] for one in self.examples])
