"""The arithmetic of user-level attention.

The head is linear, so a history's logit is ``bias + Σ weightᵢ · logitᵢ``, with the weights a
softmax of the posts' attention scores. Every "what if" follows from those two numbers a post.
"""

import math

import numpy as np

from ..arrays import Floats

_FLOOR = -600.0
"""An attention score this far below the highest still has a weight above zero."""


def weights_of(attention: Floats) -> Floats:
    """A softmax that gives the same bits in any order of the posts."""
    raised = _raised(attention)
    return raised / math.fsum(raised)


def pooled_logit(attention: Floats, logits: Floats) -> float:
    """The posts' weighted mean logit, without the bias."""
    return math.fsum(weights_of(attention) * logits)


def without_each(attention: Floats, logits: Floats) -> Floats:
    """The pooled logit with each post left out in turn. Needs two posts or more."""
    weights = weights_of(attention)
    top = int(weights.argmax())
    rest = 1 - np.minimum(weights, 0.5)
    found = (math.fsum(weights * logits) - weights * logits) / rest
    if weights[top] > 0.5:  # 1 − weight would lose its digits
        found[top] = pooled_logit(np.delete(attention, top), np.delete(logits, top))
    return np.asarray(found)


def running(attention: Floats, logits: Floats) -> Floats:
    """The pooled logit of the first 1, 2, 3, ... posts in the order given."""
    raised = _raised(attention)
    return np.cumsum(raised * logits) / np.cumsum(raised)


def running_mean(logits: Floats) -> Floats:
    """As ``running``, with mean pooling in place of the attention: the paper's ablation."""
    return running(np.zeros_like(logits), logits)


def _raised(attention: Floats) -> Floats:
    return np.asarray(np.exp(np.maximum(attention - attention.max(), _FLOOR)))
