"""Refit the reply-likelihood ranker from any mailboxes that include their Sent mail.

    python -m scripts.fit_ranker MAILBOX... [--timezone ZONE] [--write]

Reports how the whole verdict ranks each mailbox when that mailbox is left out of the fit.
"""

import argparse
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from bot.errors import UserError
from bot.offline.backtest import answered_ids
from bot.offline.export import open_export
from bot.offline.owner import with_owner
from bot.reader import open_reader
from scripts.logistic import fit
from triage.mail.message import Message, Thread
from triage.pipeline import worth_reading
from triage.profile import Profile, ProfileError, build_profile
from triage.replay import replay
from triage.scoring import ranker
from triage.verdict import Category

WEIGHTS = Path(ranker.__file__).with_name("ranker_weights.json")
# A few mailboxes hold too few answers to learn from nothing, so each weight starts from a guess
# at its direction. Enough mail overrules it.
PRIOR, PENALTY = 0.5, 5.0
DISCOURAGING = (
    *("often_ignored", "crowd", "many_recipients", "long_text", "long_subject"),
    *("figures", "links", "closing", "selling", "impersonal", "automated"),
)


@dataclass(frozen=True)
class Mailbox:
    name: str
    profile: Profile
    pairs: list[tuple[str, Message]]
    features: list[dict[str, float]]
    answered: np.ndarray


def load(path: Path, timezone: str) -> Mailbox:
    reader = open_reader(None)
    assert reader
    with open_export(path, datetime.now(UTC)) as export:
        profile = with_owner(build_profile({"timezone": timezone}), export)
        pairs = [(key, reader.read(message)) for key, message in export.pairs(export.slots)]
    ids = answered_ids((message for _, message in pairs), profile)
    judged = list(replay(pairs, profile))
    answered = np.array([message.message_id in ids for message, _ in judged])
    if answered.all() or not answered.any():
        raise UserError(f"{path} needs both answered and unanswered mail. Export Sent with it.")
    return Mailbox(path.name, profile, pairs, [verdict.features for _, verdict in judged], answered)


def train(mailboxes: list[Mailbox]) -> dict[str, float]:
    """Each owner gets a bias of their own, so the weights rank mail within a mailbox."""
    names = sorted({name for box in mailboxes for row in box.features for name in row})
    x = np.array(
        [
            [row.get(name, 0) for name in names] + [box is other for other in mailboxes]
            for box in mailboxes
            for row in box.features
        ]
    )
    y = np.concatenate([box.answered for box in mailboxes])
    prior = [-PRIOR if name in DISCOURAGING else PRIOR for name in names] + [0] * len(mailboxes)
    penalty = [PENALTY] * len(names) + [0.01] * len(mailboxes)
    weights = fit(x, y, np.array(penalty), np.array(prior))
    bias = np.average(weights[len(names) :], weights=[box.answered.sum() for box in mailboxes])
    fitted = {ranker.BIAS: bias, **dict(zip(names, weights, strict=False))}
    return {name: round(float(weight), 2) + 0.0 for name, weight in fitted.items()}


def auc(scores: np.ndarray, answered: np.ndarray) -> float:
    ignored = np.sort(scores[~answered])
    beaten = sum(np.searchsorted(ignored, scores[answered], side) for side in ("left", "right"))
    return float(np.mean(beaten) / 2 / len(ignored))


def measure(box: Mailbox, weights: dict[str, float]) -> np.ndarray:
    """AUC of the score and of the bare rubric; the shares Urgent, Important and for a model."""
    ranker.shipped_weights().clear()
    ranker.shipped_weights().update(weights)
    judged = list(replay(box.pairs, box.profile))
    verdicts = [verdict for _, verdict in judged]
    rubric = [sum(line.points for line in verdict.signals) for verdict in verdicts]
    return np.array(
        [
            auc(np.array([verdict.score for verdict in verdicts]), box.answered),
            auc(np.array(rubric), box.answered),
            np.mean([verdict.category is Category.URGENT for verdict in verdicts]),
            np.mean([verdict.category is Category.IMPORTANT for verdict in verdicts]),
            np.mean([worth_reading(Thread((message,)), verdict) for message, verdict in judged]),
        ]
    )


def report(mailboxes: list[Mailbox]) -> None:
    rows = [measure(box, train([b for b in mailboxes if b is not box])) for box in mailboxes]
    table = np.array(rows)
    answered = [box.answered.sum() for box in mailboxes]
    received = [len(box.answered) for box in mailboxes]
    pooled = [
        *np.average(table[:, :2], axis=0, weights=answered),
        *np.average(table[:, 2:], axis=0, weights=received),
    ]
    names = [*(box.name for box in mailboxes), "together"]
    for name, (area, rubric, urgent, important, read) in zip(names, [*rows, pooled], strict=True):
        print(
            f"{name}: AUC {area:.3f} (rubric {rubric:.3f}), Urgent {urgent:.1%},"
            f" Important {important:.1%}, for a model {read:.0%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mailboxes", type=Path, nargs="+")
    parser.add_argument("--timezone", default="UTC")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    options = parser.parse_args()
    try:
        mailboxes = [load(path, options.timezone) for path in options.mailboxes]
    except (UserError, ProfileError) as error:
        raise SystemExit(str(error)) from None
    if len(mailboxes) > 1:
        report(mailboxes)
    weights = json.dumps(train(mailboxes), indent=2)
    print(weights)
    if options.write:
        WEIGHTS.write_text(weights + "\n")


if __name__ == "__main__":
    main()
