"""From token vectors to each sentence's concepts and statuses.

One linear layer gives every token seven numbers a concept: an attention score, a logit that the
concept is stated, and a logit for each status. A sentence's logits are its tokens' logits,
averaged under that concept's attention, so the words about one concept do not decide another's.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats32, Ints
from .concepts import STATUSES
from .result import SignSettings
from .scan import Scan

OUTPUTS = 2 + len(STATUSES)
NEVER = -30.0


@dataclass(frozen=True, slots=True)
class Logits:
    stated: Floats32
    """Shape (sentences, concepts)."""
    statuses: Floats32
    """Shape (sentences, concepts, statuses)."""
    attention: Floats32
    """Shape (tokens, concepts). Each sentence's tokens sum to one."""


def apply_head(weights: Mapping[str, Floats32], scan: Scan) -> Logits:
    """``weight`` has the shape (width, concepts × OUTPUTS)."""
    concepts = len(weights["bias"]) // OUTPUTS
    outputs = (scan.vectors @ weights["weight"] + weights["bias"]).reshape(-1, concepts, OUTPUTS)
    pooled = np.full((len(scan.sentences), concepts, OUTPUTS - 1), NEVER, np.float32)
    sentences, firsts, places = np.unique(
        scan.token_sentences, return_index=True, return_inverse=True
    )
    scores = outputs[:, :, 0]
    raised = np.exp(scores - np.maximum.reduceat(scores, firsts)[places])
    attention = raised / np.add.reduceat(raised, firsts)[places]
    pooled[sentences] = np.add.reduceat(attention[:, :, None] * outputs[:, :, 1:], firsts)
    return Logits(pooled[:, :, 0], pooled[:, :, 1:], attention)


def decide(stated: Floats32, statuses: Floats32, settings: SignSettings) -> tuple[Floats32, Ints]:
    """For each sentence and concept: the confidence, and the status or -1 for no sign."""
    confidence = np.exp(-np.logaddexp(0, -stated))
    leaning = statuses + settings.lean * (np.arange(len(STATUSES)) == 0)
    return confidence, np.where(confidence >= settings.threshold, leaning.argmax(-1), -1)
