"""A BERT encoder as an ONNX Runtime graph, built at load time from its safetensors.

Building it here keeps one copy of the weights, in Hugging Face's layout, and allows a kind of
int8 that the stock quantiser lacks: activations are scaled token by token, not batch by batch.
A batch's texts lie end to end, with no padding, and only attention takes them one at a time.
So a text's vectors do not depend on what it was batched with.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ..arrays import Floats32
from . import onnx_file
from .windows import Forward

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported

import onnxruntime

CONTRIB = "com.microsoft"
MIDDLE, LOW = 128, 16
"""Which of the 256 levels stands for zero: in most activations, and in those after a GELU."""
GELU_DIP = 0.17
"""How far below zero a GELU can go."""


def supports(config: Mapping[str, Any]) -> bool:
    """Whether the graph computes what this Hugging Face configuration describes."""
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not config.get("is_decoder")
    )


def quantised(weight: Floats32) -> tuple[NDArray[np.int8], Floats32]:
    """A linear layer's matrix (outputs, inputs) in whole steps, and each output's step.

    Without VNNI, an x86 processor adds each two neighbouring products in 16 bits. The steps keep
    the sum of such neighbours within 128, so that no activation up to 255 can overflow it.
    """
    pairs = weight[:, :-1:2] + weight[:, 1::2]
    peaks = np.maximum(np.abs(weight).max(axis=1), np.abs(pairs).max(axis=1))
    steps = np.maximum(peaks, 1e-12) / 127
    return np.rint(weight / steps[:, None]).astype(np.int8), steps


def load(folder: Path, config: Mapping[str, Any], *, int8: bool) -> Forward:
    """A function from each text's token ids to its vectors, of the shape (tokens, width)."""
    weights = _Weights(folder)
    graph = _Graph(weights, config, int8=int8).build()
    words = weights.stored("embeddings.word_embeddings.weight")  # half the size, in float16
    places = weights["embeddings.position_embeddings.weight"]
    places += weights["embeddings.token_type_embeddings.weight"][0]
    del weights

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches are small, so it pays to run several at once
    options.enable_mem_pattern = False  # it would keep a plan for every size of batch
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def forward(texts: Sequence[Sequence[int]]) -> list[Floats32]:
        lengths = np.array([len(ids) for ids in texts], np.int64)
        embedded = np.concatenate([words[list(ids)] + places[: len(ids)] for ids in texts])
        (vectors,) = session.run(None, {"embedded": embedded, "lengths": lengths})
        return np.split(vectors, lengths.cumsum()[:-1])

    return forward


class _Weights:
    """A folder's tensors. Each is read when it is asked for, so that few are in memory at once."""

    def __init__(self, folder: Path) -> None:
        shards = [safe_open(file, "numpy") for file in sorted(folder.glob("model*.safetensors"))]
        self._found = {
            # Older checkpoints, such as bert-base-uncased, are saved under their first names.
            name.replace(".gamma", ".weight").replace(".beta", ".bias"): (shard, name)
            for shard in shards
            for name in shard.keys()  # noqa: SIM118, as it is no dictionary
        }

    def stored(self, name: str) -> NDArray[Any]:
        shard, saved_as = self._found[name]
        return np.asarray(shard.get_tensor(saved_as))

    def __getitem__(self, name: str) -> Floats32:
        return self.stored(name).astype(np.float32)


class _Graph:
    """Activations have the shape (tokens, width), through all the texts of a batch."""

    def __init__(self, weights: _Weights, config: Mapping[str, Any], *, int8: bool) -> None:
        self.weights, self.config, self.int8 = weights, config, int8
        self.nodes: list[bytes] = []
        self.constants: list[bytes] = []

    def build(self) -> bytes:
        x = self.norm("embedded", "embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            x = self.layer(x, f"encoder.layer.{layer}")
        inputs = {"embedded": "float32", "lengths": "int64"}
        graph = onnx_file.graph(self.nodes, inputs, x, self.constants)
        self.constants.clear()
        return onnx_file.model(graph, {"": 17, CONTRIB: 1})

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        mixed = self.attention(self.linear(x, *parts))
        mixed = self.linear(mixed, f"{name}.attention.output.dense")
        x = self.norm(self.op("Add", mixed, x), f"{name}.attention.output")
        wide = self.op("Gelu", self.linear(x, f"{name}.intermediate.dense"), domain=CONTRIB)
        narrow = self.linear(wide, f"{name}.output.dense", zero=LOW)
        return self.norm(self.op("Add", narrow, x), f"{name}.output")

    def attention(self, x: str) -> str:
        """Within each text, from its queries, keys and values side by side."""
        text, mixed, *parts = (f"{x}.{name}" for name in ("text", "mixed", "q", "k", "v"))
        heads = self.config["num_attention_heads"]
        steps = [
            onnx_file.node("Split", [text], parts, axis=2),
            onnx_file.node("MultiHeadAttention", parts, [mixed], CONTRIB, num_heads=heads),
        ]
        each = onnx_file.graph(steps, {text: "float32"}, mixed)
        first = np.zeros(1, np.int64)
        texts = self.op("SplitToSequence", self.op("Unsqueeze", x, first), "lengths", axis=1)
        joined = self.op("ConcatFromSequence", self.op("SequenceMap", texts, body=each), axis=1)
        return self.op("Squeeze", joined, first)

    def norm(self, x: str, name: str) -> str:
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = float(self.config["layer_norm_eps"])
        return self.op("LayerNormalization", x, gain, bias, epsilon=epsilon)

    def linear(self, x: str, *names: str, zero: int = MIDDLE) -> str:
        """One or more linear layers on the same input, their outputs side by side."""
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in names])
        bias = np.concatenate([self.weights[f"{name}.bias"] for name in names])
        if not self.int8:
            return self.op("Add", self.op("MatMul", x, weight.T), bias)
        rounded, steps = quantised(weight)
        above = 255 - zero
        if zero == MIDDLE:
            peak = self.op("ReduceMax", self.op("Abs", x), axes=[1])
        else:  # at least so high that the levels below zero reach the dip
            least = np.float32(GELU_DIP * above / zero)
            peak = self.op("Max", self.op("ReduceMax", x, axes=[1]), least)
        step, level = np.float32(1 / above), np.uint8(zero)
        small = self.op("QuantizeLinear", self.op("Div", x, peak), step, level)
        y = self.op("MatMulIntegerToFloat", small, rounded.T, step, steps, level, domain=CONTRIB)
        return self.op("Add", self.op("Mul", y, peak), bias)

    def op(self, kind: str, *inputs: str | NDArray[Any] | np.generic, **attributes: Any) -> str:
        """Add a node, whose inputs are earlier outputs by name or constants. Return its output."""
        names = []
        for value in inputs:
            if isinstance(value, str):
                names.append(value)
            else:
                names.append(f"constant{len(self.constants)}")
                self.constants.append(onnx_file.constant(names[-1], value))
        output = f"node{len(self.nodes)}"
        self.nodes.append(onnx_file.node(kind, names, [output], **attributes))
        return output
