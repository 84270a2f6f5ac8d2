"""A ranking, with everything that a renderer needs."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

import numpy as np

from ..histories.history import Post, Skipped
from ..notebook import Drawable
from .pooling import sigmoid, weights_of, without_each

FORMAT = "phraselens-ranking"
VERSION = 1

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Reading:
    """What a ranker makes of one post, whatever else is in the history."""

    attention: float
    """Before the softmax."""
    logit: float
    """Above zero the post points towards the label, and below zero away from it."""
    key_words: Spans
    """Start and end, in the text, of the words that did most to give the logit its sign."""


@dataclass(frozen=True, slots=True)
class RankedPost:
    """One post and its part in the score."""

    index: int
    """Into ``history.posts``."""
    text: str
    date: datetime | None
    weight: float
    """Its share of the attention. The shares sum to 1, so a share is no measure of risk."""
    contribution: float
    """``weight * logit``."""
    score_without: float | None
    """The history's score without this post. None for the only post."""
    attention: float
    logit: float
    marks: Spans
    """The released name of ``key_words``. Everywhere else, a mark is a clinician's."""

    @property
    def key_words(self) -> Spans:
        return self.marks


@dataclass(frozen=True)
class RankerSettings:
    """How a ranker reads and pools."""

    network: str
    pooling: str
    encoder: str
    engine: str


@dataclass(frozen=True)
class Ranking(Drawable):
    """One person's posts, highest weight first. ``logit == bias + sum of contributions``."""

    person: str
    score: float
    logit: float
    bias: float
    posts: tuple[RankedPost, ...]
    skipped: tuple[Skipped, ...]
    model: str
    checksum: str
    settings: RankerSettings
    meaning: str
    """What the training label really was, to be shown beside the score."""

    def __repr__(self) -> str:
        return f"Ranking({self.person!r}, {len(self.posts):,} posts, score={self.score:.3f})"

    def to_dict(self) -> dict[str, Any]:
        """The ranking as plain values that ``json.dumps`` accepts."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "person": self.person,
            "score": self.score,
            "logit": self.logit,
            "bias": self.bias,
            "meaning": self.meaning,
            "model": self.model,
            "checksum": self.checksum,
            "settings": asdict(self.settings),
            "post_count": len(self.posts),
            "posts": [
                {
                    "index": post.index,
                    "date": post.date and post.date.isoformat(),
                    "weight": post.weight,
                    "contribution": post.contribution,
                    "score_without": post.score_without,
                    "attention": post.attention,
                    "logit": post.logit,
                    "text": post.text,
                    "marks": [list(span) for span in post.key_words],
                }
                for post in self.posts
            ],
            "skipped": [asdict(skip) for skip in self.skipped],
        }


Entry = tuple[int, Post | RankedPost, Reading | RankedPost]
"""A post's index, its text and date, and what the ranker made of it."""


def weigh(entries: Sequence[Entry], bias: float) -> dict[str, Any]:
    """The fields of a ``Ranking`` that depend on which posts are in it."""
    attention = np.array([read.attention for _, _, read in entries])
    logits = np.array([read.logit for _, _, read in entries])
    weights = weights_of(attention)
    logit = bias + math.fsum(weights * logits)
    scores = sigmoid(bias + without_each(attention, logits)).tolist() if entries[1:] else [None]
    posts = [
        RankedPost(
            index=index,
            text=post.text,
            date=post.date,
            weight=weight,
            contribution=weight * read.logit,
            score_without=score,
            attention=read.attention,
            logit=read.logit,
            marks=read.key_words,
        )
        for (index, post, read), weight, score in zip(
            entries, weights.tolist(), scores, strict=True
        )
    ]
    posts.sort(key=lambda post: (-post.attention, -post.logit, post.text, post.index))
    return {"score": float(sigmoid(logit)), "logit": logit, "posts": tuple(posts)}
