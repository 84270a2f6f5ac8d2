"""The few parts of the ONNX file format that a graph needs, as protocol buffers.

The ``onnx`` package writes the same bytes, but importing it takes longer than loading a model.
The numbers of fields and types are those of onnx.proto, which never changes one.
"""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

Attribute = float | int | list[int] | bytes
"""Bytes are a graph. No whole number is negative."""
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}


def model(graph: bytes, opsets: Mapping[str, int]) -> bytes:
    """A whole file. ``opsets`` gives the version of each domain's operators."""
    imports = [_message({1: domain, 2: version}) for domain, version in opsets.items()]
    return _message({1: 9, 7: graph, 8: imports})


def graph(
    nodes: list[bytes], inputs: Mapping[str, str], output: str, constants: Sequence[bytes] = ()
) -> bytes:
    """``inputs`` gives each one's NumPy type by name. The output is float32."""
    given = [_value(name, kind) for name, kind in inputs.items()]
    return _message(
        {1: nodes, 2: output, 5: [*constants], 11: given, 12: _value(output, "float32")}
    )


def node(
    kind: str, inputs: list[str], outputs: list[str], domain: str = "", **attributes: Attribute
) -> bytes:
    """One operator, which takes and gives values by name."""
    settings = [_attribute(name, value) for name, value in attributes.items()]
    return _message({1: inputs, 2: outputs, 4: kind, 5: settings, 7: domain})


def constant(name: str, value: np.ndarray[Any, Any] | np.generic) -> bytes:
    """A tensor that nodes can take by this name."""
    return _message({1: [*value.shape], 2: _TYPES[value.dtype.name], 8: name, 9: value.tobytes()})


def _value(name: str, kind: str) -> bytes:
    return _message({1: name, 2: _message({1: _message({1: _TYPES[kind]})})})


def _attribute(name: str, value: Attribute) -> bytes:
    field, kind = {float: (2, 1), int: (3, 2), bytes: (6, 5), list: (8, 7)}[type(value)]
    return _message({1: name, field: value, 20: kind})


def _message(fields: Mapping[int, Any]) -> bytes:
    """Values by their field's number. A list repeats its field."""
    parts = []
    for number, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                parts += [_varint(number << 3), _varint(value)]
            elif isinstance(value, float):
                parts += [_varint(number << 3 | 5), struct.pack("<f", value)]
            else:
                data = value.encode() if isinstance(value, str) else value
                parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
