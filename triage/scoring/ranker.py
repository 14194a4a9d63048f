"""How likely the owner is to answer: logistic weights over per-owner features."""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from triage.history import Tuning

BIAS = "bias"
STEP = 0.02
MAX_SHIFT = 0.5


@cache
def shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(
        files(__package__).joinpath("ranker_weights.json").read_bytes()
    )
    return weights


def log_odds(tuning: Tuning, features: Mapping[str, float]) -> float:
    """Leaves out the owner's own bias: answering little must not push all their mail down."""
    weights, shifts = shipped_weights(), tuning.shifts
    return weights[BIAS] + sum(
        [(weights.get(name, 0) + shifts.get(name, 0)) * value for name, value in features.items()]
    )


def adapt(tuning: Tuning, features: Mapping[str, float], answered: bool) -> None:
    """One small step. No weight moves far or changes its sign, so the ranking cannot invert."""
    if not features:
        return
    weights, shifts = shipped_weights(), tuning.shifts
    odds = log_odds(tuning, features) + shifts.get(BIAS, 0)
    step = STEP * (answered - 1 / (1 + math.exp(-odds)))
    # The bias learns faster, so that it and not the weights absorbs how much this owner answers.
    shifts[BIAS] = max(-3.0, min(3.0, shifts.get(BIAS, 0) + 5 * step))
    for name, value in features.items():
        if name in weights:
            limit = min(MAX_SHIFT, abs(weights[name]))
            shifts[name] = max(-limit, min(limit, shifts.get(name, 0) + step * value))
