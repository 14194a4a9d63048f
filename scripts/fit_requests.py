"""Refit the request detector from lines of `Yes|No<TAB>sentence`, gzipped or not.

python -m scripts.fit_requests SENTENCES.tsv [--write]
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np

from scripts.logistic import fit
from triage.scoring import requests
from triage.scoring.asks import LIKELY_REQUEST
from triage.text.tokens import END, START, words_of

WEIGHTS = Path(requests.__file__).with_name("request_weights.json")
# Rare terms are names and one firm's jargon, which would not carry over and should not ship.
MIN_SENTENCES = 15
KEPT_TERMS = 300
FOLDS = 5

Example = tuple[set[str], bool]


def load(path: Path) -> list[Example]:
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    examples = []
    for number, line in enumerate(text.split("\n"), 1):
        label, _, sentence = line.strip().partition("\t")
        if label.lower() in ("yes", "no"):
            terms = requests.terms([START, *words_of(sentence), END])
            examples.append((terms, label.lower() == "yes"))
        elif label:
            raise SystemExit(f"{path}, line {number}: start it with Yes or No, then a tab.")
    if len({label for _, label in examples}) < 2:
        raise SystemExit(f"{path} needs both Yes and No lines.")
    return examples


def train(examples: list[Example]) -> dict[str, float]:
    counts = Counter(term for terms, _ in examples for term in terms)
    common = sorted(term for term, count in counts.items() if count >= MIN_SENTENCES)
    first = _fit([term for term in common if term not in (START, END)], examples)
    telling = sorted(first, key=lambda term: -abs(first[term]) * counts[term] ** 0.5)
    return _fit(sorted({requests.BIAS, *telling[:KEPT_TERMS]}), examples)


def _fit(vocabulary: list[str], examples: list[Example]) -> dict[str, float]:
    x = np.array([[term in terms for term in vocabulary] for terms, _ in examples], dtype=float)
    y = np.array([label for _, label in examples], dtype=float)
    weights = fit(x, y, np.full(len(vocabulary), 3.0))
    return dict(zip(vocabulary, weights.round(2).tolist(), strict=True))


def report(examples: list[Example]) -> None:
    odds = np.zeros(len(examples))
    for fold in range(FOLDS):
        weights = train([example for n, example in enumerate(examples) if n % FOLDS != fold])
        odds[fold::FOLDS] = [
            sum(weights.get(term, 0) for term in terms) for terms, _ in examples[fold::FOLDS]
        ]
    wanted = np.array([label for _, label in examples])
    for threshold in (0.5, LIKELY_REQUEST):
        found = 1 / (1 + np.exp(-odds)) >= threshold
        right = (found & wanted).sum()
        print(
            f"at {threshold}: precision {right / max(1, found.sum()):.2f},"
            f" recall {right / wanted.sum():.2f}, F1 {2 * right / (found.sum() + wanted.sum()):.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    options = parser.parse_args()
    try:
        examples = load(options.sentences)
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"Cannot read {options.sentences} as UTF-8 text: {error}") from None
    report(examples)
    if options.write:
        WEIGHTS.write_text(json.dumps(train(examples), indent=0) + "\n")


if __name__ == "__main__":
    main()
