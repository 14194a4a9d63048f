"""Trains the reader's adapter and heads, and replaces those in `triage/reader/`."""

import argparse
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import torch

from bot.offline.export import open_export
from bot.reader import downloaded
from bot.terminal import progress
from training import examples
from training.calibration import Trial
from training.fitting import fit
from training.graph import graph_of
from training.network import Network
from triage.reader.encoder import ADAPTER, GRAPH, Encoder, weights_of
from triage.reader.pretrained import Pretrained

LAYERS, EPOCHS = 12, 4
# A few examples must be seen often, and gently enough that the others are not forgotten.
REFINING_REPEATS, REFINING_PACE = 4, 0.5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("enron", type=Path, help="the mailbox that enron_labels.txt describes")
    parser.add_argument("--lettered", type=Path, help="more mail, as a letter, a tab and a text")
    parser.add_argument(
        "--refine",
        type=Path,
        nargs="+",
        default=[],
        help="files in mail/ to stress, in one more epoch on the present adapter",
    )
    options = parser.parse_args()
    stressed = [one for path in options.refine for one in examples.written(path.name)]
    if options.refine and not stressed:
        raise SystemExit(f"No file of that name in {examples.WRITTEN} holds examples.")

    with open_export(options.enron, datetime.now(UTC)) as export:
        real = list(examples.real([message for _, message in export.pairs(export.slots)]))
    if not real:
        raise SystemExit(f"{options.enron} holds none of the labelled messages.")
    labelled = [*examples.written(), *real]
    held_out = [one for one in labelled if one.is_held_out]
    taught = [one for one in labelled if not one.is_held_out]
    taught += examples.lettered(options.lettered) if options.lettered else ()
    print(f"Learning from {len(taught):,} mails, and calibrating on {len(held_out):,}")

    torch.manual_seed(0)
    pretrained = Pretrained(downloaded())
    network = Network(pretrained, LAYERS)
    if options.refine:
        network.start_from(np.load(ADAPTER))
        new = [one for one in stressed if not one.is_held_out]
        steps = fit(network, pretrained, taught + new * REFINING_REPEATS, 1, REFINING_PACE)
    else:
        steps = fit(network, pretrained, taught, EPOCHS, 1)
    losses = list(progress(steps, "Steps"))
    print(f"Loss at the end: {np.mean(losses[-100:]):.3f}")

    adapter = network.adapter()
    GRAPH.write_bytes(graph_of(dict(weights_of(pretrained, adapter)), LAYERS))
    np.savez(ADAPTER, **adapter)
    # Calibrated as it will run, in eight bits.
    slopes, shifts = Trial.of(Encoder(pretrained), held_out).scaling()
    adapter["labels.weight"] *= slopes[:, None]
    adapter["labels.bias"][:] = slopes * adapter["labels.bias"] + shifts
    np.savez(ADAPTER, **adapter)
    print(*Trial.of(Encoder(pretrained), held_out).report(), sep="\n")


if __name__ == "__main__":
    main()
