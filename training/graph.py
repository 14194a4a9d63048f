"""Writes the network of `network.py` for ONNX Runtime, with its weights left out."""

from collections.abc import Mapping
from typing import Any

import onnx
from numpy.typing import NDArray

from training.network import HEADS, MATRICES, NORMS
from triage.reader.pretrained import WIDTH


def graph_of(weights: Mapping[str, NDArray[Any]], layers: int) -> bytes:
    text = f"""
        <ir_version: 10, opset_import: ["": 20, "com.microsoft": 1]>
        reader (float[tokens, {WIDTH}] words) => (float[tokens, ?] labels, float[tokens, ?] kinds)
        <int64[1] first = {{0}}> {{
            count = Shape <end = 1> (words)
            places = Slice (positions, first, count)
            placed = Add (words, places)
            batch = Unsqueeze (placed, first)
            x0 = {_norm("batch", "embeddings.LayerNorm")}
            {"".join(map(_layer, range(layers)))}
            x = Squeeze (x{layers}, first)
            labels = Gemm <transB = 1> (x, "labels.weight", "labels.bias")
            kinds = Gemm <transB = 1> (x, "kinds.weight", "kinds.bias")
        }}"""
    model = onnx.parser.parse_model(text)
    for name, values in weights.items():
        model.graph.initializer.add(
            name=name,
            dims=values.shape,
            data_type=onnx.helper.np_dtype_to_tensor_dtype(values.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
            external_data=[{"key": "location", "value": "supplied at start"}],
        )
    serialized: bytes = model.SerializeToString()
    return serialized


def _layer(n: int) -> str:
    def times(x: str, key: str) -> str:
        name = f"encoder.layer.{n}.{MATRICES[key]}"
        weights = f'"{name}.weight", "{name}.scale", "", "{name}.bias"'
        return f"com.microsoft.DynamicQuantizeMatMul ({x}, {weights})"

    return f"""
        q{n} = {times(f"x{n}", "query")}
        k{n} = {times(f"x{n}", "key")}
        v{n} = {times(f"x{n}", "value")}
        seen{n} = com.microsoft.MultiHeadAttention <num_heads = {HEADS}> (q{n}, k{n}, v{n})
        mix{n} = {times(f"seen{n}", "mix")}
        both{n} = Add (x{n}, mix{n})
        mixed{n} = {_norm(f"both{n}", f"encoder.layer.{n}.{NORMS['mixed']}")}
        wide{n} = {times(f"mixed{n}", "widen")}
        bent{n} = Gelu (wide{n})
        narrow{n} = {times(f"bent{n}", "narrow")}
        all{n} = Add (mixed{n}, narrow{n})
        x{n + 1} = {_norm(f"all{n}", f"encoder.layer.{n}.{NORMS['done']}")}"""


def _norm(x: str, name: str) -> str:
    return f'LayerNormalization <epsilon = 1e-12> ({x}, "{name}.weight", "{name}.bias")'
