"""Encoders that an earlier release shipped, kept for the rankers that name them by checksum.

Only the tensors that training changed are kept, with the matrices in the int8 that they are run
in. Laid over the successor's tensors, they give the same vectors in a third of the space.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from ..arrays import Floats32
from . import bert_graph

FOLDER = "retired"
PEAKS = ".peaks"


def file_of(checksum: str, successor: Path) -> Path:
    """Where a model folder keeps the encoder of a model that it replaced."""
    return successor / FOLDER / f"{checksum}.safetensors"


def retire(old: Path, new: Path, file: Path) -> None:
    """Store what the encoder in ``old`` has that the one in ``new`` lacks."""
    successor = bert_graph.read_weights(new)
    kept: dict[str, NDArray[Any]] = {}
    for name, value in bert_graph.read_weights(old).items():
        if np.array_equal(value, successor[name]):
            continue
        if value.ndim == 2 and not name.startswith("embeddings"):
            kept[name], kept[name + PEAKS] = bert_graph.quantised(value)
        else:
            kept[name] = value
    file.parent.mkdir(exist_ok=True)
    save_file(kept, file)


def restored(file: Path) -> Mapping[str, Floats32]:
    """The tensors to lay over the successor's. Quantising them again changes nothing."""
    kept = load_file(file)
    return {
        name: value / np.float32(127) * kept[name + PEAKS] if value.dtype == np.int8 else value
        for name, value in kept.items()
        if not name.endswith(PEAKS)
    }
