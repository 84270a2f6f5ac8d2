"""Trained networks, in NumPy: from one post's tokens to its attention score and its own logit.

Both are a post encoder with two linear layers on top, stored as the two columns of one matrix.
Column 0 is the attention score, and column 1 the logit.
"""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from ..arrays import Floats32, Ints
from .tokens import Tokens

Weights = Mapping[str, Floats32]


class PostNetwork(Protocol):
    def __call__(self, weights: Weights, post: Tokens) -> tuple[Floats32, Floats32]:
        """The two outputs, and each token's share of the logit apart from a constant."""


def crelu_max(values: Floats32) -> tuple[Floats32, Ints]:
    """CReLU, then max pooling: (tokens, n) to 2n features, and the token behind each."""
    behind = np.concatenate([values.argmax(axis=0), values.argmin(axis=0)])
    peaks = values[behind.reshape(2, -1), np.arange(values.shape[1])]
    peaks[1] *= -1
    return np.maximum(peaks, 0).ravel(), behind


def paper(weights: Weights, post: Tokens) -> tuple[Floats32, Floats32]:
    """Amini and Kosseim's unigram and bigram filters. A bigram is credited to its first token."""
    vectors, layers = post.vectors, weights["layers"]
    pairs = vectors @ weights["bigram.first"] + weights["bigram.bias"]
    pairs[:-1] += vectors[1:] @ weights["bigram.second"]
    singles = vectors @ weights["unigram"] + weights["unigram.bias"]
    features, behind = crelu_max(np.hstack([singles, pairs]))
    shares = np.bincount(behind, features * layers[:, 1], len(vectors))
    return features @ layers + weights.get("offset", 0), shares.astype(np.float32)


def pooled(vectors: Floats32) -> tuple[Floats32, Ints, float]:
    """The blend's dense features: the direction of the mean vector, its peaks, and log length.

    Also gives the token behind each peak, and the length of the vectors' sum.
    """
    total = vectors.sum(axis=0)
    norm = max(float(np.linalg.norm(total)), 1e-12)
    peaks, behind = crelu_max(vectors)
    length = np.log([len(vectors)], dtype=np.float32)
    return np.concatenate([total / norm, peaks, length]), behind, norm


def blend(weights: Weights, post: Tokens) -> tuple[Floats32, Floats32]:
    """The pooled vectors beside the TF-IDF of the encoder's own tokens."""
    count, width = post.vectors.shape
    dense, centre = weights["dense"], weights["centre"]
    features, behind, norm = pooled(post.vectors)
    features -= centre
    shares = post.vectors @ dense[:width, 1] / norm - centre[:width] @ dense[:width, 1] / count
    shares += np.bincount(behind, features[width:-1] * dense[width:-1, 1], count)

    written = post.words >= 0
    ids, places, counts = np.unique(post.ids[written], return_inverse=True, return_counts=True)
    values = (1 + np.log(counts, dtype=np.float32)) * weights["idf"][ids]
    values /= max(float(np.linalg.norm(values)), 1e-12)
    lexical = weights["lexical"][ids]
    shares[written] += (values * lexical[:, 1] / counts)[places]
    return features @ dense + values @ lexical + weights["offset"], shares


NETWORKS: Mapping[str, PostNetwork] = {"blend": blend, "paper": paper}
