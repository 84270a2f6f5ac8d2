"""The heads on a transformer's encoder. Each reads the mean of a text's token vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Floats32, softmax
from ..encoders.encoder import Encoder


@dataclass(frozen=True)
class Pooled:
    """For each text, its mean token vector and its tokens' ids."""

    vectors: Floats
    ids: Sequence[Sequence[int]]

    def mean_rows(self, table: Floats32) -> Floats:
        """For each text, the mean of its tokens' rows in a table of (vocabulary, anything)."""
        return np.array([table[ids].mean(0, dtype=float) for ids in self.ids])


def pool(encoder: Encoder, texts: Sequence[str]) -> Pooled:
    """Over every window of each text."""
    sums = np.zeros((len(texts), encoder.width))
    ids: list[list[int]] = [[] for _ in texts]
    for window in encoder.encode(texts):
        sums[window.text] += window.output.sum(0)
        ids[window.text] += window.tokens.ids
    return Pooled(sums / np.array([len(each) for each in ids])[:, None], ids)


def probabilities(weights: Mapping[str, Floats32], head: str, pooled: Pooled) -> Floats:
    """A head may have a gate: the chance that the text names any of its classes.

    What the gate holds back is spread evenly over the classes.
    """
    found = softmax(logits_of(weights, head, pooled))
    if f"{head}.gate.weight" not in weights:
        return found
    gate = 0.5 + np.tanh(logits_of(weights, f"{head}.gate", pooled) / 2) / 2
    return np.asarray(gate * found + (1 - gate) / found.shape[1])


def logits_of(weights: Mapping[str, Floats32], name: str, pooled: Pooled) -> Floats:
    """A refitted head also reads a hidden layer, and a table of what each token adds."""
    logits = pooled.vectors @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
    if f"{name}.hidden" in weights:
        units = pooled.vectors @ weights["shared.hidden.weight"].T + weights["shared.hidden.bias"]
        logits += np.maximum(units, 0) @ weights[f"{name}.hidden"].T
        logits += pooled.mean_rows(weights[f"{name}.tokens"])
    return logits
