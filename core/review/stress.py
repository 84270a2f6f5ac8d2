"""Stress and areas of life. They need a pass of their own, so a long history's is rationed."""

from collections.abc import Sequence

import numpy as np

from ..classifiers.classifier import Classifier
from .findings import STRESSED, SURE_AREA, Findings, Stress

ALWAYS = 30_000
"""A history of up to this many characters is read whole."""
SHARE = 0.1
"""Of a longer one, the stress model reads that much, or this share if it is more."""
TINY = 1e-15


def likeliest(texts: Sequence[str], screen: Classifier) -> list[str]:
    """The texts to read for stress, whatever their dates.

    The count model's log-odds grow with a text's length, and so does the cost of reading it, so
    the texts are taken by log-odds a character.
    """
    size = sum(map(len, texts))
    if size <= ALWAYS:
        return list(texts)
    room, chosen = max(ALWAYS, SHARE * size), []
    chances = np.clip(screen.predict(texts).stress, TINY, 1 - TINY)
    density = np.log(chances / (1 - chances)) / [len(text) for text in texts]
    for _, text in sorted(zip(-density, texts, strict=True)):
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
