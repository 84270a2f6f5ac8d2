"""Calibrating a trained reader on texts that it was not trained on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from ...arrays import Bools, Floats, Floats32
from ...signs.concepts import STATUSES
from ...signs.decision import OWN, chances_of, evidence, weighed
from ...signs.head import apply_head
from ...signs.result import SignSettings
from ...signs.scan import Scan
from ...signs.words import word_logits
from .examples import DOUBTFUL
from .labelled import LabelledText

UNCALIBRATED = SignSettings(threshold=0.4, lean=0.5, calibration=(1.0, 0.0, 0.0))
"""For a reader whose table is too small to hold anything out. Its chances stand as they are."""
ENOUGH = 30
"""Sentences that state a sign, and as many near misses, to fit the calibration on."""
IN_QUESTION = 0.02
"""The calibration is fitted where the reader gives at least this chance. Less is never shown."""


@dataclass(frozen=True)
class Reading:
    """For each sentence of one text and each concept: is it the writer's own sign?"""

    chances: Floats
    truth: Floats


def readings(
    posts: Iterable[Scan],
    items: Sequence[LabelledText],
    weights: Mapping[str, Floats32],
    concepts: Sequence[str],
) -> Iterable[Reading]:
    """A label that several sentences share is given to the one that the reader finds likeliest."""
    for post, item in zip(posts, items, strict=True):
        logits = apply_head(weights, post)
        own = chances_of(logits.stated, logits.statuses)[..., :OWN].sum(-1)
        own = weighed(own, word_logits(weights, concepts, post, logits.stated))
        own[[sentence.quoted for sentence in post.sentences]] = 0
        truth = np.zeros_like(own)
        for label in item.labels:
            inside = [x.start < label.end and label.start < x.end for x in post.sentences]
            if label.status in STATUSES[:OWN] and any(inside):
                column = concepts.index(label.concept)
                row = np.where(inside, own[:, column], -1).argmax()
                truth[row, column] = DOUBTFUL if label.doubtful else 1
        yield Reading(own, truth)


def calibrated(found: Iterable[Reading], urgent: Bools, settings: SignSettings) -> SignSettings:
    """The settings with a logistic regression of the urgent labels on ``decision.evidence``."""
    rows = [
        np.dstack([evidence(each.chances), each.truth])[urgent & (each.chances >= IN_QUESTION)]
        for each in found
    ]
    table = np.concatenate(rows or [np.zeros((0, 1))])
    features, truth = table[:, :-1], table[:, -1]
    if min(truth.sum(), (1 - truth).sum()) < ENOUGH:
        return settings
    fitted = LogisticRegression(fit_intercept=False).fit(
        np.vstack([features, features]),
        np.repeat([1, 0], len(truth)),
        sample_weight=np.concatenate([truth, 1 - truth]),
    )
    return replace(settings, calibration=tuple(fitted.coef_[0].round(4).tolist()))
