"""Other views of a ranking. None needs the model."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from ..arrays import Floats, sigmoid
from ..errors import InputError
from ..histories.history import Skipped
from .pooling import running, running_mean
from .result import RankedPost, Ranking, weigh

LEFT_OUT, OUTSIDE = "left out by the reader", "outside the dates"


def leave_out(ranking: Ranking, indices: Collection[int]) -> Ranking:
    """The ranking without these posts, which are recorded as skipped. The rest keep their index."""
    gone = sorted(post.index for post in ranking.posts if post.index in indices)
    if not gone:
        return ranking
    kept = [(post.index, post, post) for post in ranking.posts if post.index not in indices]
    if not kept:
        raise InputError("With every post left out there is no score.")
    skipped = (*ranking.skipped, *(Skipped(LEFT_OUT, f"post {index + 1}") for index in gone))
    return replace(ranking, skipped=skipped, **weigh(kept, ranking.bias, ranking.meaning))


def within(ranking: Ranking, indices: Collection[int]) -> Ranking:
    """The ranking of only these posts, which are those within some dates. They keep their index."""
    kept = [(post.index, post, post) for post in ranking.posts if post.index in indices]
    skipped = (*ranking.skipped, *[Skipped(OUTSIDE)] * (len(ranking.posts) - len(kept)))
    return replace(ranking, skipped=skipped, **weigh(kept, ranking.bias, ranking.meaning))


def top_scores(ranking: Ranking) -> tuple[Floats, Floats]:
    """The score from only the top 1, 2, 3, ... posts: with attention, and with mean pooling."""
    mean = running_mean(np.array([post.logit for post in ranking.posts]))
    return scores_so_far(ranking.posts, ranking.bias), sigmoid(ranking.bias + mean)


def scores_so_far(posts: Sequence[RankedPost], bias: float) -> Floats:
    """The score after each of these posts, in the order given."""
    attention = np.array([post.attention for post in posts])
    return sigmoid(bias + running(attention, np.array([post.logit for post in posts])))


def in_time_order(posts: Sequence[RankedPost]) -> list[RankedPost]:
    """Oldest first, then the undated ones as the history has them."""
    return sorted(posts, key=lambda post: (moment(post.date), post.index))


def moment(date: datetime | None) -> float:
    """Seconds since 1970. A date with no zone is in UTC, and no date comes last."""
    return date.replace(tzinfo=date.tzinfo or UTC).timestamp() if date else np.inf
