"""Every attention experiment, on people whom the weights have not seen."""

from collections.abc import Sequence

import numpy as np

from ...ranking.ranker import Ranker
from ..facts.figures import band, binary_facts
from .checks import STATEMENTS, check_ranker
from .early import early_detection
from .erasure import erasure
from .paper import (
    against_mean_pooling,
    against_random_posts,
    agreement,
    curves_of,
    nth_weights,
    top_n,
)
from .person import RankedPerson
from .records import AttentionEvidence, Call, Faithfulness
from .swaps import swaps

POST_COUNTS = (1, 5, 20, 100, 500)
WORD_COUNTS = (1, 30, 60, 120)


def experiments(
    ranker: Ranker,
    people: Sequence[RankedPerson],
    mean_pooled: Sequence[RankedPerson] = (),
    *,
    folds: int | None = None,
    topic: str = "",
) -> AttentionEvidence:
    """``mean_pooled`` is the same people as the control scores them. ``topic`` is the checks'."""
    rng = np.random.default_rng(0)
    groups = {
        "number of posts": [band(len(p.words), POST_COUNTS, "posts") for p in people],
        "mean post length": [band(p.words.mean(), WORD_COUNTS, "words") for p in people],
    }
    several = [person for person in people if len(person.words) > 1]
    calls: dict[Call, list[RankedPerson]] = {
        "all": several,
        "called_positive": [person for person in several if person.called],
        "called_negative": [person for person in several if not person.called],
    }
    order, curves = agreement(people), curves_of(people, rng)
    return AttentionEvidence(
        model=ranker.name,
        model_checksum=ranker.folder.checksum,
        settings=ranker.settings,
        meaning=ranker.meaning,
        folds=folds,
        posts=sum(len(person.words) for person in people),
        facts=binary_facts([p.label for p in people], [p.score for p in people], groups),
        agreement=order,
        top_n=top_n(people, curves),
        nth_weights=nth_weights(people),
        faithfulness={
            name: Faithfulness(len(some), swaps(some, rng), erasure(some, rng))
            for name, some in calls.items()
            if some
        },
        early_detection=early_detection(people),
        checks=check_ranker(ranker, topic) if topic in STATEMENTS else (),
        against_random_posts=against_random_posts(people, curves),
        against_mean_pooling=against_mean_pooling(people, mean_pooled) if mean_pooled else None,
    )
