"""A BERT encoder as an ONNX Runtime graph, built at load time from its safetensors.

Building it here keeps one copy of the weights, in Hugging Face's layout, and allows a kind of
int8 that the stock quantiser lacks: activations are scaled token by token, not batch by batch.
A batch's texts lie end to end, with no padding, and only attention takes them one at a time.
So a text's vectors do not depend on what it was batched with.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ..arrays import Floats32
from .windows import Forward

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported

import onnxruntime

Constant = NDArray[Any] | np.generic
TOKENS, WIDTH = 1, 2
"""The axes of an activation."""
CONTRIB = "com.microsoft"
MIDDLE, LOW = 128, 16
"""Which of the 256 levels stands for zero: in most activations, and in those after a GELU."""
GELU_DIP = 0.17
"""How far below zero a GELU can go."""


def _messages() -> Any:
    """The onnx package's protocol buffers alone. The whole package takes a second to import."""
    package = find_spec("onnx")
    spec = package and PathFinder.find_spec("onnx_ml_pb2", package.submodule_search_locations)
    if not (spec and spec.loader):
        raise ModuleNotFoundError("No module named 'onnx'", name="onnx")
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


onnx = _messages()
ATTRIBUTES = {int: ("INT", "i"), float: ("FLOAT", "f"), onnx.GraphProto: ("GRAPH", "g")}
"""For each type of a node's setting, its name in ONNX and the field that holds it."""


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
        (vectors,) = session.run(None, {"embedded": embedded[None], "lengths": lengths})
        return np.split(vectors[0], lengths.cumsum()[:-1])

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
    """Activations have the shape (1, tokens, width), through all the texts of a batch."""

    def __init__(self, weights: _Weights, config: Mapping[str, Any], *, int8: bool) -> None:
        self.weights, self.config, self.int8 = weights, config, int8
        opsets = [{"domain": "", "version": 23}, {"domain": CONTRIB, "version": 1}]
        self.model = onnx.ModelProto(ir_version=10, opset_import=opsets)
        self.names = (f"value{number}" for number in count())

    def build(self) -> bytes:
        x = self.norm("embedded", "embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            x = self.layer(x, f"encoder.layer.{layer}")
        self.model.graph.MergeFrom(_ends_of_graph({"embedded": "FLOAT", "lengths": "INT64"}, x))
        return bytes(self.model.SerializeToString())

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        mixed = self.attention([self.op("Add", *part) for part in self.linear(x, *parts)])
        x = self.output(mixed, x, f"{name}.attention.output")
        (wide,) = self.linear(x, f"{name}.intermediate.dense")
        # The quick GELU is out by less than a twentieth of an int8 step.
        bent = self.op("FastGelu" if self.int8 else "BiasGelu", *wide, domain=CONTRIB)
        return self.output(bent, x, f"{name}.output", LOW)

    def attention(self, parts: Sequence[str]) -> str:
        """Within each text, from the batch's queries, keys and values."""
        heads, own = self.config["num_attention_heads"], [next(self.names) for _ in parts]
        step = self.node("Attention", own, q_num_heads=heads, kv_num_heads=heads)
        each = _ends_of_graph(dict.fromkeys(own, "FLOAT"), step.output[0])
        each.node.append(step)
        split = (self.op("SplitToSequence", part, "lengths", axis=TOKENS) for part in parts)
        texts = self.op("SequenceMap", *split, body=each)
        return self.op("ConcatFromSequence", texts, axis=TOKENS)

    def output(self, x: str, skipped: str, name: str, zero: int = MIDDLE) -> str:
        """The end of either half of a layer."""
        (narrow,) = self.linear(x, f"{name}.dense", zero=zero)
        return self.norm(self.op("Add", self.op("Add", *narrow), skipped), name)

    def norm(self, x: str, name: str) -> str:
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = float(self.config["layer_norm_eps"])
        return self.op("LayerNormalization", x, gain, bias, epsilon=epsilon)

    def linear(self, x: str, *names: str, zero: int = MIDDLE) -> Iterator[tuple[str, Floats32]]:
        """Each of these layers' product with ``x``, and the bias that is yet to be added."""
        if self.int8:
            small, step = self.rounded(x, zero)
        for name in names:
            weight = self.weights[f"{name}.weight"]
            if self.int8:
                whole, steps = quantised(weight)
                factors = small, whole.T, step, steps, np.uint8(zero)
                y = self.op("MatMulIntegerToFloat", *factors, domain=CONTRIB)
            else:
                y = self.op("MatMul", x, weight.T)
            yield y, self.weights[f"{name}.bias"]

    def rounded(self, x: str, zero: int) -> tuple[str, str]:
        """``x`` as levels from 0 to 255, and each token's step from one level to the next."""
        sizes = self.op("Abs", x) if zero == MIDDLE else x
        peak = self.op("ReduceMax", sizes, np.array([WIDTH], np.int64))
        step = self.op("Div", peak, np.float32(255 - zero))
        if zero == LOW:  # at least so large that the levels below zero reach the dip
            step = self.op("Max", step, np.float32(GELU_DIP / zero))
        steps = self.op("Reshape", step, np.array([-1], np.int64))
        zeros = self.op("Expand", np.uint8(zero), self.op("Shape", steps))
        return self.op("QuantizeLinear", x, steps, zeros, axis=TOKENS, domain=CONTRIB), step

    def op(self, kind: str, *inputs: str | Constant, **attributes: Any) -> str:
        """Add a node, whose inputs are earlier outputs by name or constants. Return its output."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.model.graph.node.append(node := self.node(kind, names, **attributes))
        return str(node.output[0])

    def node(self, kind: str, inputs: list[str], domain: str = "", **attributes: Any) -> Any:
        node = onnx.NodeProto(op_type=kind, domain=domain, input=inputs, output=[next(self.names)])
        for name, value in attributes.items():
            sort, field = ATTRIBUTES[type(value)]
            node.attribute.add(name=name, type=sort, **{field: value})
        return node

    def constant(self, value: Constant) -> str:
        name, kind = next(self.names), value.dtype.name.upper().replace("FLOAT32", "FLOAT")
        self.model.graph.initializer.add(
            name=name,
            dims=value.shape,
            data_type=onnx.TensorProto.DataType.Value(kind),
            raw_data=value.tobytes(),
        )
        return name


def _ends_of_graph(inputs: Mapping[str, str], output: str) -> Any:
    """A graph with no nodes yet. ``inputs`` gives each one's type by name."""
    graph = onnx.GraphProto(name=output)
    for values, kinds in (graph.input, inputs), (graph.output, {output: "FLOAT"}):
        for name, kind in kinds.items():
            values.add(name=name).type.tensor_type.elem_type = onnx.TensorProto.DataType.Value(kind)
    return graph
