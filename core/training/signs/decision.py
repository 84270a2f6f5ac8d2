"""Choosing a trained reader's threshold and lean on texts that it was not trained on."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from ...arrays import Floats32
from ...encoders.encoder import Encoder
from ...signs.concepts import STATUSES
from ...signs.head import apply_head, decide
from ...signs.result import SignSettings
from ...signs.scan import scan
from ...text.rules import SIGNS_1
from .labelled import LabelledText

THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
LEANS = (0.0, 0.5, 1.0, 1.5)
ENOUGH_TEXTS = 100
BETA = 1.5
"""A missed sign counts this many times as much as a wrong one."""


def choose_settings(
    encoder: Encoder,
    weights: Mapping[str, Floats32],
    concepts: Sequence[str],
    texts: Sequence[LabelledText],
) -> SignSettings:
    """The best mean F-score over all signs and over present ones. Few texts choose nothing."""
    if len(texts) < ENOUGH_TEXTS:
        return SignSettings()
    posts = scan(encoder, [item.text for item in texts], SIGNS_1)
    logits = [apply_head(weights, post) for post in posts]
    stated = np.concatenate([each.stated for each in logits])
    statuses = np.concatenate([each.statuses for each in logits])
    owners = np.repeat(np.arange(len(texts)), [len(each.stated) for each in logits])
    truth = np.zeros((len(texts), len(concepts), len(STATUSES)), bool)
    for row, item in enumerate(texts):
        for label in item.labels:
            truth[row, concepts.index(label.concept), STATUSES.index(label.status)] = True

    def worth(settings: SignSettings) -> float:
        decided = decide(stated, statuses, settings)[1]
        sentences, columns = np.nonzero(decided >= 0)
        found = np.zeros_like(truth)
        found[owners[sentences], columns, decided[sentences, columns]] = True
        return sum(
            (1 + BETA**2) * (a & b).sum() / max(BETA**2 * a.sum() + b.sum(), 1)
            for a, b in ((truth, found), (truth[..., 0], found[..., 0]))
        )

    return max((SignSettings(*pair) for pair in product(THRESHOLDS, LEANS)), key=worth)
