"""The heads on a transformer's encoder. Each reads the mean of a text's token vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Floats32, softmax
from ..encoders.encoder import Encoder

NONE_CLOSES = 0.5
"""How far a cause that is in no context, such as despair, closes a gated head. Stored heads
depend on it. At a half, such a text can still be chosen, but never has a clear context."""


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
    """A linear head, or a gated one, which also has a table of what each token adds."""
    logits = pooled.vectors @ weights[f"{head}.weight"].T + weights[f"{head}.bias"]
    if (table := weights.get(f"{head}.tokens")) is None:
        return softmax(logits)
    return _gated(logits + pooled.mean_rows(table))


def _gated(logits: Floats) -> Floats:
    """The logits are of each context, of none, and of the gate: whether a cause is named at all.

    What the gate holds back is spread evenly over the contexts.
    """
    gate = 0.5 + np.tanh(logits[:, -1:] / 2) / 2
    gate *= 1 - NONE_CLOSES * softmax(logits[:, :-1])[:, -1:]
    contexts = softmax(logits[:, :-2])
    return np.asarray(gate * contexts + (1 - gate) / contexts.shape[1])
