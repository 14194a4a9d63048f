"""Runs the pretrained encoder with our adapter, which `python -m training` makes."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from triage.reader.pretrained import Floats, Pretrained

# ONNX Runtime reports to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
from onnxruntime import InferenceSession, OrtValue, SessionOptions

GRAPH = Path(__file__).with_name("encoder.onnx")
"""The network's shape alone. It names the weights that it needs."""
ADAPTER = Path(__file__).with_name("adapter.npz")


class Encoder:
    def __init__(self, pretrained: Pretrained, adapter: Path = ADAPTER, graph: Path = GRAPH):
        self.pretrained = pretrained
        with np.load(adapter) as trained:
            weights = dict(weights_of(pretrained, trained))
        options = SessionOptions()
        # One thread does the least work in all, and mailboxes are read side by side anyway.
        options.intra_op_num_threads = 1
        if not has_vnni():
            # Sums of signed products would overflow. This makes the weights unsigned, and slower.
            options.add_session_config_entry("session.x64quantprecision", "1")
        values = [OrtValue.ortvalue_from_numpy(weight) for weight in weights.values()]
        options.add_external_initializers(list(weights), values)
        self._session = InferenceSession(graph.read_bytes(), options, ["CPUExecutionProvider"])

    def log_odds(self, tokens: list[int]) -> tuple[Floats, Floats]:
        """A row for each token: of every label, and of no ask and then every kind of ask."""
        labels, kinds = self._session.run(None, {"words": self.pretrained.embed(tokens)})
        return labels, kinds


def has_vnni() -> bool:
    """NumPy does not name these instructions, so it is asked for Ice Lake's, which include them."""
    return "AVX512_ICL" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ())


def weights_of(
    pretrained: Pretrained, trained: Mapping[str, NDArray[Any]]
) -> Iterator[tuple[str, NDArray[Any]]]:
    """The adapter holds a change of low rank (LoRA) for each matrix, and other weights whole."""
    for name, values in trained.items():
        matrix, _, part = name.rpartition(".")
        if part == "down":
            change = trained[f"{matrix}.up"].astype(np.float32) @ values.astype(np.float32)
            adapted = (pretrained.tensor(f"{matrix}.weight") + change).T
            # Eight bits take a quarter of the memory, and much less time.
            scale = np.abs(adapted).max(axis=0) / 127
            yield f"{matrix}.weight", np.round(adapted / scale).astype(np.int8, order="C")
            yield f"{matrix}.scale", scale
        elif part != "up":
            yield name, values.astype(np.float32)
