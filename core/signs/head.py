"""From token vectors to each sentence's concepts and statuses.

One linear layer gives every token seven numbers a concept: an attention score, a logit that the
concept is stated, and a logit for each status. A sentence's logits are its tokens' logits,
averaged under that concept's attention, so the words about one concept do not decide another's.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats32
from .concepts import STATUSES
from .scan import Scan

OUTPUTS = 2 + len(STATUSES)
NEVER = -30.0
DETAIL = "detail."
"""How the names start of the layer that tells a suicide sign's detail. A reader may lack it."""


@dataclass(frozen=True, slots=True)
class Logits:
    stated: Floats32
    """Shape (sentences, concepts)."""
    statuses: Floats32
    """Shape (sentences, concepts, statuses)."""
    attention: Floats32
    """Shape (tokens, concepts). Each sentence's tokens sum to one."""


class Head:
    """The reader and each ranker hold a copy. Equal copies share one result for each scan."""

    def __init__(self, weights: Mapping[str, Floats32], prefix: str = "") -> None:
        weight, bias = weights[f"{prefix}weight"], weights[f"{prefix}bias"]
        self.weights: dict[str, Any] = {"weight": weight.astype(np.float64), "bias": bias}
        self.concepts = len(bias) // OUTPUTS
        self.key = hashlib.sha256(weight.tobytes() + bias.tobytes()).digest()

    def __call__(self, scan: Scan) -> Logits:
        return scan.once(self.key, lambda: apply_head(self.weights, scan))


def apply_head(weights: Mapping[str, Floats32], scan: Scan) -> Logits:
    """``weight`` has the shape (width, concepts × OUTPUTS)."""
    concepts = len(weights["bias"]) // OUTPUTS
    # In single precision, the product's last digits would depend on the number of threads.
    products = (scan.vectors @ np.asarray(weights["weight"], np.float64)).astype(np.float32)
    outputs = (products + weights["bias"]).reshape(-1, concepts, OUTPUTS)
    pooled = np.full((len(scan.sentences), concepts, OUTPUTS - 1), NEVER, np.float32)
    sentences, firsts, places = np.unique(
        scan.token_sentences, return_index=True, return_inverse=True
    )
    scores = outputs[:, :, 0]
    raised = np.exp(scores - np.maximum.reduceat(scores, firsts)[places])
    attention = raised / np.add.reduceat(raised, firsts)[places]
    pooled[sentences] = np.add.reduceat(attention[:, :, None] * outputs[:, :, 1:], firsts)
    return Logits(pooled[:, :, 0], pooled[:, :, 1:], attention)


def detail_of(weights: Mapping[str, Floats32], vectors: Floats32, attention: Floats32) -> int:
    """An index into ``DETAILS``, from one sentence's tokens and the suicide concept's attention."""
    logits = attention @ vectors @ weights[f"{DETAIL}weight"] + weights[f"{DETAIL}bias"]
    return int(logits.argmax())
