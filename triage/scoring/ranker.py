"""How likely the owner is to answer: logistic weights over per-owner features."""

import math
from collections.abc import Mapping

from triage.history import Tuning

STEP = 0.02
MAX_SHIFT = 0.5


def adapt(tuning: Tuning, features: Mapping[str, float], answered: bool) -> None:
    odds = -2.5 + sum(tuning.shifts.get(name, 0) * value for name, value in features.items())
    error = answered - 1 / (1 + math.exp(-odds))
    for name, value in features.items():
        shift = tuning.shifts.get(name, 0) + STEP * error * value
        tuning.shifts[name] = max(-MAX_SHIFT, min(MAX_SHIFT, shift))
