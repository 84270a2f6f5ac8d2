"""A held-out person, as the two numbers a post that every experiment starts from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints, sigmoid
from ...ranking.pooling import pooled_logit, weights_of


@dataclass(frozen=True)
class RankedPerson:
    """The arrays have one entry a post, oldest first."""

    label: bool
    attention: Floats
    logits: Floats
    """Each post's logit with the bias added, so that their weighted mean is the person's."""
    words: Ints
    post_labels: Floats
    """1, 0, or NaN for none."""
    dated: bool = False

    @cached_property
    def weights(self) -> Floats:
        return weights_of(self.attention)

    @cached_property
    def score(self) -> float:
        return float(sigmoid(pooled_logit(self.attention, self.logits)))

    @property
    def called(self) -> bool:
        return self.score >= 0.5

    def order(self, by: Floats | Ints, rng: np.random.Generator) -> Ints:
        """Highest first. Ties fall at random, so that the file's order gives nothing away."""
        return np.lexsort((rng.random(len(by)), -by))
