"""A small trained detector of requests in English, for those that no phrase list foresaw."""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise, repeat

BIAS = "(bias)"


def terms(words: Sequence[str]) -> set[str]:
    return {BIAS, *words, *map(" ".join, pairwise(words))}


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(
        files(__package__).joinpath("request_weights.json").read_bytes()
    )
    return weights


def request_likelihood(words: Sequence[str]) -> float:
    odds = math.fsum(map(_weights().get, terms(words), repeat(0.0)))
    return 1 / (1 + math.exp(-odds))
