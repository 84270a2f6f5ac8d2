"""Array types and the few formulas that every model shares."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def sigmoid(logits: Floats | Floats32 | float) -> Floats:
    """Scores from logits, without overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -np.asarray(logits))))


def softmax(logits: Floats) -> Floats:
    """Probabilities along the last axis."""
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def entropy(probabilities: Floats) -> Floats:
    """Entropy in nats along the last axis."""
    logs = np.log(np.maximum(probabilities, np.finfo(np.float64).tiny))
    return np.asarray(np.abs((probabilities * logs).sum(axis=-1)))
