"""Fits the adapter and the heads."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training.examples import Example
from training.network import Network
from training.variation import Variation
from triage.mail.meaning import AskKind, Label
from triage.reader.passages import Passage, passages_of
from triage.reader.pretrained import Pretrained

BATCH_TOKENS, WARM_UP = 900, 0.08
# What starts from nothing must learn fast. At that rate the rest would forget what it knows.
HEAD_RATE, UP_RATE, OTHER_RATE = 2e-2, 1.5e-3, 4e-4
_MOST_FOR_RARITY = 6.0
_KINDS = [None, *AskKind]
_WEIGHTS = {Label.EMERGENCY: 4.0, Label.ASKS: 2.0, Label.PITCH: 2.0, Label.UPSET: 2.0}
_SENTENCE_WEIGHT = 2.0


@dataclass(frozen=True)
class Sample:
    example: Example
    passage: Passage


def fit(
    network: Network, pretrained: Pretrained, examples: Sequence[Example], epochs: int, pace: float
) -> Iterator[float]:
    """Yields each step's loss. `pace` scales the learning rates."""
    chance = random.Random(0)
    batches = [one for _ in range(epochs) for one in _batches(examples, pretrained, chance)]
    shares = torch.tensor([fmean(one.labels.get(label, 0) for one in examples) for label in Label])
    # A rare label's examples count for more, or it would be learnt last or never.
    rarity = ((1 - shares) / shares).sqrt().clamp(1, _MOST_FOR_RARITY)
    if network.is_new:
        network.labels.bias.data = shares.logit() + rarity.log()
    trained = {name: one for name, one in network.named_parameters() if one.requires_grad}
    groups = [{"params": [one], "lr": pace * _rate_for(name)} for name, one in trained.items()]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    network.train()
    for batch in batches:
        loss = _loss(network, pretrained, batch, rarity)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        yield loss.item()


def _rate_for(name: str) -> float:
    if not name.startswith("layers."):
        return HEAD_RATE
    return UP_RATE if name.endswith(".up") else OTHER_RATE


def _batches(
    examples: Sequence[Example], pretrained: Pretrained, chance: random.Random
) -> list[list[Sample]]:
    """Of like length, so that little is padding."""
    variation = Variation(examples, chance)
    samples = []
    excerpts = [part for one in examples if one.is_real for part in variation.excerpts(one)]
    for example in [*map(variation.of, examples), *excerpts]:
        first, *more = passages_of(example.subject, example.text, pretrained.tokenize)
        if more and not example.is_real:
            # The labels may rest on what the first passage leaves out.
            example = replace(example, labels={})
        samples.append(Sample(example, first))
    samples.sort(key=lambda one: len(one.passage.tokens) * chance.uniform(0.95, 1.05))
    batches: list[list[Sample]] = [[]]
    for sample in samples:
        # A long mail is one example as a short one is, so a batch of those may hold more tokens.
        if len(batches[-1]) * (len(sample.passage.tokens) + 30) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(sample)
    chance.shuffle(batches)
    return batches


def _loss(network: Network, pretrained: Pretrained, batch: list[Sample], rarity: Tensor) -> Tensor:
    rows = [torch.from_numpy(pretrained.embed(one.passage.tokens)) for one in batch]
    lengths = torch.tensor([len(one) for one in rows])
    mask = torch.arange(int(lengths.max())) < lengths[:, None]
    labels, kinds = network(pad_sequence(rows, batch_first=True), mask)

    odds = (labels * mask[..., None]).sum(1) / lengths[:, None]
    known = [one.example.labels for one in batch]
    wanted = torch.tensor([[float(one.get(label, 0)) for label in Label] for one in known])
    weights = [[(label in one) * _WEIGHTS.get(label, 1.0) for label in Label] for one in known]
    loss = functional.binary_cross_entropy_with_logits(
        odds, wanted, torch.tensor(weights), reduction="sum", pos_weight=rarity
    )

    spans = [
        (kinds[at, span.tokens].mean(0), _KINDS.index(one.example.asks.get(span.sentence)))
        for at, one in enumerate(batch)
        if one.example.asks is not None
        for span in one.passage.spans
    ]
    if spans:
        found, right = zip(*spans, strict=True)
        of_sentences = functional.cross_entropy(torch.stack(found), torch.tensor(right))
        loss = loss + _SENTENCE_WEIGHT * len(batch) * of_sentences
    return loss / len(batch)
