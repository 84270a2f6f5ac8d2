"""Did the marked words drive the post? Then deleting them lowers its logit, more than chance."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...ranking.key_words import without
from ...ranking.ranker import Ranker


@dataclass(frozen=True)
class Deletion:
    """Over the posts with marks. Chance deletes as many words, at random."""

    posts: int
    lowered: float
    """The share of posts whose logit falls."""
    fall: float
    """The mean fall of the logit."""
    lowered_by_chance: float
    fall_by_chance: float


def deletion(ranker: Ranker, texts: Sequence[str], rng: random.Random) -> Deletion:
    """At least one of the texts must be counted by the ranker."""
    marked = [pair for pair in zip(texts, ranker.read(texts), strict=True) if pair[1].key_words]
    cut = []
    for text, reading in marked:
        words = [word.span() for word in re.finditer(r"\S+", text)]
        drawn = rng.sample(words, min(len(words), len(reading.key_words)))
        cut += [without(text, reading.key_words), without(text, drawn)]
    after = np.array([reading.logit for reading in ranker.read(cut)]).reshape(-1, 2)
    ours, chance = np.array([reading.logit for _, reading in marked]) - after.T
    figures = np.mean([ours > 0, ours, chance > 0, chance], axis=1)
    return Deletion(len(marked), *figures.tolist())
