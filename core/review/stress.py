"""Stress and areas of life. They need a pass of their own, so a long history's is rationed."""

from collections.abc import Sequence

import numpy as np

from ..classifiers.classifier import Classifier
from .findings import STRESSED, SURE_AREA, Findings, Stress

ALWAYS = 30_000
"""A history of up to this many characters is read whole."""
SHARE = 0.1
"""Of a longer one, the stress model reads that much, or this share if it is more."""


def likeliest(texts: Sequence[str], screen: Classifier) -> list[str]:
    """The texts to read for stress: those that the count model puts first, whatever their dates."""
    size = sum(map(len, texts))
    if size <= ALWAYS:
        return list(texts)
    room, chosen = max(ALWAYS, SHARE * size), []
    for _, text in sorted(zip(-screen.predict(texts).stress, texts, strict=True)):
        if len(text) <= room:
            room -= len(text)
            chosen.append(text)
    return chosen


def read_stress(
    texts: Sequence[str], findings: Findings, model: Classifier, screen: Classifier
) -> dict[str, Stress]:
    """Of texts that are among the findings, and have a sentence."""
    scores, found = model.predict(texts), {}
    for text, score, areas in zip(texts, scores.stress.tolist(), scores.context, strict=True):
        sentences, best = findings.posts[text].sentences, 0
        if score >= STRESSED and sentences[1:]:
            best = int(np.argmax(screen.predict(text[a:b] for a, b in sentences).stress))
        area = model.contexts[int(areas.argmax())] if areas.max() >= SURE_AREA else None
        found[text] = Stress(score, area, sentences[best])
    return found
