"""The ``signs`` network: a post as what the sign reader makes of the writer's own sentences.

Each sign's strength is its peak over the sentences, so one telling sentence counts in full. The
post's mean vector and its tokens lean on the sentences that state a sign, for the same reason.
"""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats32, Ints, sigmoid
from ..signs.concepts import STATUSES
from ..signs.head import Head
from ..signs.scan import Scan
from .networks import Weights

Number = TypeVar("Number", np.float32, np.float64)

SIGNS = "signs"
HEAD = "signs."
"""The sign reader's head is stored with the network, under names that start so."""
STEP = "step"
"""A network that learned from post labels has these weights too. ``stepped`` applies them."""
FAINT = 8.0
"""A sign's graded strength falls from 1 to 0 as its log-probability falls by this much."""
QUIET = 0.1
"""The weight of a sentence that states no sign, beside 1 more for one that surely does."""


@dataclass(frozen=True, slots=True)
class SignFeatures:
    """A post's vector, and what is needed to share its logit among the tokens."""

    signs: Floats32
    """Shape (2, concepts, statuses): each sign's probability, and its graded strength."""
    behind: Ints
    """The sentence behind each of those."""
    attention: Floats32
    """Shape (tokens, concepts), from the sign reader."""
    emphasis: Floats32
    """Shape (2, tokens): each token's weight in two mean vectors, scaled to give them length 1.

    The first leans on the sentences that state a sign, and the second is even. Zero if quoted.
    """
    dense: Floats32
    """``signs``, the two mean vectors and the log of the length."""
    ids: Ints
    """The distinct tokens."""
    presence: Floats32
    """For each of ``ids``: the weight of the weightiest sentence that has it."""


def sign_features(head: Head, post: Scan) -> SignFeatures:
    """Quoted sentences add nothing. Rankers with the same head share the result."""
    return post.once((SIGNS, head.key), lambda: _features(head, post))


def _features(head: Head, post: Scan) -> SignFeatures:
    sentences = post.token_sentences
    quoted = np.array([sentence.quoted for sentence in post.sentences], bool)
    own = ~quoted[sentences]
    if not own.any():
        return _nothing(head, post)
    logits = head(post)
    stated = sigmoid(logits.stated) * ~quoted[:, None]
    raised = np.exp(logits.statuses - logits.statuses.max(-1, keepdims=True))
    chances = stated[..., None] * raised / raised.sum(-1, keepdims=True)
    graded = 1 + np.log(np.maximum(chances, np.exp(-FAINT))) / FAINT
    both = np.stack([chances, graded], axis=1)
    signs = both.max(axis=0)

    emphasis = (QUIET + stated.max(axis=1))[sentences] * own
    ids, places = np.unique(post.ids[own], return_inverse=True)
    presence = np.zeros(len(ids), np.float32)
    np.maximum.at(presence, places, emphasis[own])
    emphasis = np.stack([emphasis, own])
    emphasis /= np.maximum(np.linalg.norm(emphasis @ post.vectors, axis=1, keepdims=True), 1e-12)
    means = (emphasis @ post.vectors).ravel()
    dense = np.concatenate([signs.ravel(), means, [np.log(own.sum())]], dtype=np.float32)
    behind = both.argmax(axis=0)
    return SignFeatures(signs, behind, logits.attention, emphasis, dense, ids, presence)


def sign_shape(head: Head) -> tuple[int, int, int]:
    """That of ``SignFeatures.signs``."""
    return 2, head.concepts, len(STATUSES)


def _nothing(head: Head, post: Scan) -> SignFeatures:
    signs, (tokens, width) = np.zeros(sign_shape(head), np.float32), post.vectors.shape
    return SignFeatures(
        signs=signs,
        behind=signs.astype(np.int64),
        attention=np.zeros((tokens, signs.shape[1]), np.float32),
        emphasis=np.zeros((2, tokens), np.float32),
        dense=np.zeros(signs.size + 2 * width + 1, np.float32),
        ids=np.zeros(0, np.int64),
        presence=np.zeros(0, np.float32),
    )


def apply_network(weights: Weights, found: SignFeatures) -> Floats32:
    """The attention score and the logit."""
    lexical = _tfidf(weights, found) @ weights["lexical"][found.ids]
    outputs = (found.dense - weights["centre"]) @ weights["dense"] + lexical
    return stepped(weights, outputs + weights["offset"])


def token_pushes(weights: Weights, found: SignFeatures, post: Scan) -> Floats32:
    """How far each token pushes the logit up."""
    of_signs, of_means = np.split(weights["dense"][:-1, 1], [found.signs.size])
    pushes = np.zeros((len(post.sentences) + 1, found.signs.shape[1]))
    concepts = np.indices(found.signs.shape)[1]
    np.add.at(pushes, (found.behind, concepts), found.signs * of_signs.reshape(concepts.shape))
    shares: Floats32 = (pushes[post.token_sentences] * found.attention).sum(axis=1)
    shares += (found.emphasis * (of_means.reshape(2, -1) @ post.vectors.T)).sum(axis=0)
    own = found.emphasis[0] > 0
    places = np.searchsorted(found.ids, post.ids[own])
    lexical = _tfidf(weights, found) * weights["lexical"][found.ids, 1]
    shares[own] += (lexical / np.bincount(places))[places]
    return np.asarray(shares * own)


def _tfidf(weights: Weights, found: SignFeatures) -> Floats32:
    values = found.presence * weights["idf"][found.ids]
    return np.asarray(values / max(float(np.linalg.norm(values)), 1e-12))


def stepped(weights: Weights, outputs: NDArray[Number]) -> NDArray[Number]:
    """One more feature for both layers: a smooth step, from 0 to 1, in the logit so far."""
    if STEP not in weights:
        return outputs
    heights, (steepness, start) = weights[STEP]
    return np.asarray(
        outputs + heights * sigmoid(steepness * outputs[..., 1:] + start), outputs.dtype
    )
