"""Every attention experiment, on people whom the weights have not seen."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..facts.figures import binary_facts
from .early import early_detection
from .erasure import erasure
from .paper import agreement, nth_weights, top_n
from .person import Person
from .swaps import swaps

POST_COUNTS = (1, 5, 20, 100, 500)
WORD_COUNTS = (1, 30, 60, 120)


def experiments(people: Sequence[Person]) -> dict[str, Any]:
    """Aggregate figures only: nothing here names a person or holds a post."""
    rng = np.random.default_rng(0)
    groups = {
        "number of posts": [_band(len(p.words), POST_COUNTS, "posts") for p in people],
        "mean post length": [_band(p.words.mean(), WORD_COUNTS, "words") for p in people],
    }
    several = [person for person in people if len(person.words) > 1]
    calls = {
        "all": several,
        "called_positive": [person for person in several if person.called],
        "called_negative": [person for person in several if not person.called],
    }
    return {
        "posts": sum(len(person.words) for person in people),
        "facts": binary_facts([p.label for p in people], [p.score for p in people], groups),
        "agreement": agreement(people, rng),
        "top_n": top_n(people, rng),
        "nth_weights": nth_weights(people),
        "faithfulness": {
            name: {"people": len(some), "swaps": swaps(some, rng), "erasure": erasure(some, rng)}
            for name, some in calls.items()
            if some
        },
        "early_detection": early_detection(people),
    }


def _band(value: float, starts: Sequence[int], unit: str) -> str:
    place = max(1, bisect_right(starts, value))
    if place == len(starts):
        return f"{starts[-1]} {unit} or more"
    return f"{starts[place - 1]} to {starts[place] - 1} {unit}"
