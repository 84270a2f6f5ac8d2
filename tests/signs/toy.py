"""Labelled sentences over the tiny encoder's words. "The" makes a sign someone else's."""

import random
from pathlib import Path

from tests.samples import MOODS, TOPICS

STORED = Path(__file__).parents[1] / "fixtures" / "signs-v1"
HEADER = ("text", "concept", "status")
THINGS = [word for words in TOPICS.values() for word in words]
CONCEPTS = {"panic": "Panic attacks", "crying": "tears"}


def sentences(count=300, seed=0):
    rng, rows = random.Random(seed), []
    for _ in range(count):
        owner, word = rng.choice(["my", "the"]), rng.choice([*CONCEPTS, *MOODS[0][:2]])
        text = " ".join([owner, *rng.sample(THINGS, 2), "is", word])
        status = "present" if owner == "my" else "other"
        rows.append((text, CONCEPTS[word], status) if word in CONCEPTS else (text, "none", ""))
    return rows
