"""The encoder in PyTorch, with a low-rank adapter and two heads. `graph.py` is its twin."""

from collections.abc import Mapping

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from triage.mail.meaning import AskKind, Label
from triage.reader.passages import PASSAGE_TOKENS
from triage.reader.pretrained import WIDTH, Pretrained

HEADS, RANK, DROPOUT, HIDDEN_WORDS = 12, 24, 0.1, 0.07
MATRICES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
NORMS = {"mixed": "attention.output.LayerNorm", "done": "output.LayerNorm"}


class Adapted(nn.Module):
    weight: Tensor

    def __init__(self, pretrained: Pretrained, name: str) -> None:
        super().__init__()
        self.name = name
        self.register_buffer("weight", torch.tensor(pretrained.tensor(f"{name}.weight")))
        outputs, inputs = self.weight.shape
        self.bias = nn.Parameter(torch.tensor(pretrained.tensor(f"{name}.bias")))
        self.down = nn.Parameter(torch.randn(RANK, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, x: Tensor) -> Tensor:
        return torch.addmm(functional.linear(x, self.weight, self.bias), x @ self.down.T, self.up.T)


class Norm(nn.LayerNorm):
    def __init__(self, pretrained: Pretrained, name: str) -> None:
        super().__init__(WIDTH, eps=1e-12)
        self.name = name
        self.weight.data = torch.tensor(pretrained.tensor(f"{name}.weight"))
        self.bias.data = torch.tensor(pretrained.tensor(f"{name}.bias"))


class Head(nn.Linear):
    def __init__(self, name: str, outputs: int) -> None:
        super().__init__(WIDTH, outputs)
        self.name = name


class Layer(nn.ModuleDict):
    def __init__(self, pretrained: Pretrained, prefix: str) -> None:
        super().__init__(
            {key: Adapted(pretrained, f"{prefix}.{name}") for key, name in MATRICES.items()}
            | {key: Norm(pretrained, f"{prefix}.{name}") for key, name in NORMS.items()}
        )

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """`x` has a row for each place in `mask`, which is False for padding."""
        query, key, value = (
            self[name](x).view(*mask.shape, HEADS, -1).transpose(1, 2)
            for name in ("query", "key", "value")
        )
        # Written out, because PyTorch's own is slow in sixteen bits on a CPU.
        scores = query @ key.mT * query.shape[-1] ** -0.5
        seen = scores.masked_fill(~mask[:, None, None], -torch.inf).softmax(-1) @ value
        x = self["mixed"](x + self["mix"](seen.transpose(1, 2).reshape(x.shape)))
        x = self["done"](x + self["narrow"](functional.gelu(self["widen"](x))))
        return x


class Network(nn.Module):
    positions: Tensor

    def __init__(self, pretrained: Pretrained, layers: int) -> None:
        super().__init__()
        positions = pretrained.tensor("embeddings.position_embeddings.weight")[:PASSAGE_TOKENS]
        positions = positions + pretrained.tensor("embeddings.token_type_embeddings.weight")[0]
        self.register_buffer("positions", torch.tensor(positions))
        self.norm = Norm(pretrained, "embeddings.LayerNorm").requires_grad_(False)
        self.layers = nn.ModuleList(Layer(pretrained, f"encoder.layer.{n}") for n in range(layers))
        self.labels = Head("labels", len(Label))
        self.kinds = Head("kinds", 1 + len(AskKind))
        self.is_new = True

    def forward(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        if self.training:
            # With some words hidden, no single one can carry a label.
            words = words * (torch.rand(*mask.shape, 1) >= HIDDEN_WORDS)
        x = self.norm(words + self.positions[: mask.shape[1]]).flatten(0, 1)
        x = functional.dropout(x, DROPOUT, self.training)
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            for layer in self.layers:
                x = layer(x, mask)
        x = functional.dropout(x, DROPOUT, self.training).unflatten(0, mask.shape)
        return self.labels(x), self.kinds(x)

    def adapter(self) -> dict[str, NDArray[np.float16]]:
        return {name: one.detach().numpy().astype(np.float16) for name, one in self._own().items()}

    def start_from(self, adapter: Mapping[str, NDArray[np.float16]]) -> None:
        for name, values in self._own().items():
            values.data = torch.tensor(adapter[name], dtype=torch.float32)
        self.is_new = False

    def _own(self) -> dict[str, Tensor]:
        """Everything but the pretrained matrices and the word table."""
        return {"positions": self.positions} | {
            f"{module.name}.{part}": values
            for module in self.modules()
            for part, values in module.named_parameters(recurse=False)
        }
