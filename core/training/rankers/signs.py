"""Fitting the ``signs`` network: the blend's two layers, on the sign reader's features."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from tqdm import tqdm

from ...arrays import Ints
from ...encoders.encoder import Encoder
from ...ranking.networks import Weights
from ...ranking.sign_network import HEAD, sign_features, sign_shape
from ...ranking.tokens import scans
from ...signs.head import Head
from ...text.rules import Spelling
from .blend import BlendTrainer
from .cohort import Cohort, RankerRecipe

SIGN_SIZE, LEANING_SIZE, EVEN_SIZE, LENGTH_SIZE = 2.0, 1.2, 2.0, 0.3
"""Of a sure sign, and the typical norms of the other three, where the TF-IDF has norm 1."""


class SignTrainer(BlendTrainer):
    """The signs are not standardised, which would blow up those that are rarely stated."""

    head_penalties = (1.0, 15.0)
    attention_penalty = 6.0

    def __init__(
        self,
        encoder: Encoder,
        cohort: Cohort,
        recipe: RankerRecipe,
        head: Weights,
        spelling: Spelling,
    ) -> None:
        self.cohort, self.recipe, self.head = cohort, recipe, head
        count, width, signs = len(cohort.texts), encoder.width, Head(head, HEAD)
        self.unscaled = math.prod(sign_shape(signs))
        self.sizes = np.repeat(
            [SIGN_SIZE, LEANING_SIZE / width**0.5, EVEN_SIZE / width**0.5, LENGTH_SIZE],
            [self.unscaled, width, width, 1],
        )
        self.dense = np.empty((count, len(self.sizes)), np.float32)
        ids, presence = [], []
        posts = tqdm(scans(encoder, cohort.texts, spelling), "Encoding", count, disable=None)
        for index, post in enumerate(posts):
            found = sign_features(signs, post)
            self.dense[index] = found.dense
            ids.append(found.ids)
            presence.append(found.presence)
        ends = np.cumsum([0, *map(len, ids)])
        shape = (count, encoder.tokenizer.get_vocab_size())
        self.counts = sparse.csr_array((np.concatenate(presence), np.concatenate(ids), ends), shape)

    def fit(self, folds: Sequence[Ints]) -> Weights:
        return {**super().fit(folds), **self.head}
