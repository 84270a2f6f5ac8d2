"""A BERT encoder as an ONNX Runtime graph, built at load time from its safetensors.

Building it here keeps one copy of the weights, in Hugging Face's layout, and allows a kind of
int8 that the stock quantiser lacks: activations are scaled token by token, not batch by batch, so
a text's vectors do not depend on what it was batched with.
"""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from ..arrays import Floats32, Ints

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported

import onnxruntime
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

CONTRIB = "com.microsoft"
PROVIDERS = ["CPUExecutionProvider"]
STEP, ZERO = np.float32(1 / 127), np.uint8(128)


def supports(config: Mapping[str, Any]) -> bool:
    """Whether the graph computes what this Hugging Face configuration describes."""
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not config.get("is_decoder")
    )


def read_weights(folder: Path) -> dict[str, Floats32]:
    return {
        # Older checkpoints, such as bert-base-uncased, are saved under their first names.
        name.replace(".gamma", ".weight").replace(".beta", ".bias"): value.astype(np.float32)
        for shard in sorted(folder.glob("model*.safetensors"))
        for name, value in load_file(shard).items()
    }


def quantised(weight: Floats32) -> tuple[NDArray[np.int8], Floats32]:
    """A linear layer's matrix in steps of each output's peak, and those peaks as a column."""
    peaks = np.maximum(np.abs(weight).max(axis=1, keepdims=True), 1e-12)
    return np.round(weight / (peaks * STEP)).astype(np.int8), peaks


def load(
    weights: Mapping[str, Floats32], config: Mapping[str, Any], *, int8: bool
) -> Callable[[Ints], Floats32]:
    """A function from token ids (texts, tokens), unpadded, to vectors (texts, tokens, width)."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches are small, so it pays to run several at once
    if _products_overflow():
        options.add_session_config_entry("session.x64quantprecision", "1")
    graph = _Graph(weights, config, int8=int8).build()
    session = onnxruntime.InferenceSession(graph, options, providers=PROVIDERS)

    def forward(ids: Ints) -> Floats32:
        return np.asarray(session.run(None, {"ids": ids, "places": np.arange(ids.shape[1])})[0])

    return forward


def _products_overflow() -> bool:
    """The quickest int8 products overflow on processors that have AVX2 but not VNNI."""
    left, right = np.full((16, 64), 255, np.uint8), np.full((64, 64), 127, np.int8)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["left", "right"], ["product"])],
        "trial",
        [helper.make_tensor_value_info("left", TensorProto.UINT8, left.shape)],
        [helper.make_tensor_value_info("product", TensorProto.INT32, None)],
        [numpy_helper.from_array(right, "right")],
    )
    session = onnxruntime.InferenceSession(_serialised(graph), providers=PROVIDERS)
    return bool((session.run(None, {"left": left})[0] != 255 * 127 * len(right)).any())


def _serialised(graph: GraphProto) -> bytes:
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
    return bytes(helper.make_model(graph, ir_version=9, opset_imports=opsets).SerializeToString())


class _Graph:
    def __init__(
        self, weights: Mapping[str, Floats32], config: Mapping[str, Any], *, int8: bool
    ) -> None:
        self.weights, self.config, self.int8 = weights, config, int8
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def build(self) -> bytes:
        table = {
            kind: self.weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        }
        places = self.op("Gather", table["position"] + table["token_type"][0], "places")
        x = self.norm(self.op("Gather", table["word"], "ids"), places, "embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            x = self.layer(x, f"encoder.layer.{layer}")
        graph = helper.make_graph(
            self.nodes,
            "bert",
            [
                helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "tokens"]),
                helper.make_tensor_value_info("places", TensorProto.INT64, ["tokens"]),
            ],
            [helper.make_tensor_value_info(x, TensorProto.FLOAT, None)],
            self.constants,
        )
        return _serialised(graph)

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [self.linear(x, *parts)], parts, axis=-1))
        heads = self.config["num_attention_heads"]
        mixed = self.op("MultiHeadAttention", *parts, domain=CONTRIB, num_heads=heads)
        mixed = self.linear(mixed, f"{name}.attention.output.dense")
        x = self.norm(x, mixed, f"{name}.attention.output")
        wide = self.op("Gelu", self.linear(x, f"{name}.intermediate.dense"), domain=CONTRIB)
        return self.norm(x, self.linear(wide, f"{name}.output.dense"), f"{name}.output")

    def norm(self, x: str, residual: str, name: str) -> str:
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        return self.op(
            "LayerNormalization", self.op("Add", x, residual), gain, bias, epsilon=epsilon
        )

    def linear(self, x: str, *names: str) -> str:
        """One or more linear layers on the same input, their outputs side by side."""
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in names])
        bias = np.concatenate([self.weights[f"{name}.bias"] for name in names])
        if not self.int8:
            return self.op("Add", self.op("MatMul", x, weight.T), bias)
        rounded, peaks = quantised(weight)
        peak = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        small = self.op("QuantizeLinear", self.op("Div", x, peak), STEP, ZERO)
        scale = peaks.ravel() * STEP
        y = self.op("MatMulIntegerToFloat", small, rounded.T, STEP, scale, ZERO, domain=CONTRIB)
        return self.op("Add", self.op("Mul", y, peak), bias)

    def op(self, kind: str, *inputs: str | NDArray[Any] | np.generic, **attributes: Any) -> str:
        """Add a node, whose inputs are earlier outputs by name or constants. Return its output."""
        names = []
        for value in inputs:
            if isinstance(value, str):
                names.append(value)
            else:
                names.append(f"constant{len(self.constants)}")
                self.constants.append(numpy_helper.from_array(np.asarray(value), names[-1]))
        output = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output
