"""A ranking with its contact details hidden."""

from dataclasses import replace

from ...histories.history import Skipped
from ...ranking.result import Ranking
from ..shared.masking import mask


def masked_ranking(ranking: Ranking) -> Ranking:
    """The person's name is usually a handle, and a file's name often holds it, so both go."""
    return replace(
        ranking,
        person="Name hidden",
        posts=tuple(replace(post, text=mask(post.text)) for post in ranking.posts),
        skipped=tuple(Skipped(skip.reason) for skip in ranking.skipped),
    )
