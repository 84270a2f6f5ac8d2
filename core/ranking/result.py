"""A ranking, with everything that a renderer needs."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import sigmoid
from ..histories.history import Post, Skipped
from ..notebook import Drawable
from ..text.language import READABLE, plain_words
from .pooling import weights_of, without_each

if TYPE_CHECKING:
    import pandas as pd

FORMAT = "phraselens-ranking"
VERSION = 1

UNREADABLE = "The model knows too few of these words, so this score and order mean nothing."

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class RankerReading:
    """What a ranker makes of one post, whatever else is in the history."""

    attention: float
    """Before the softmax."""
    logit: float
    """Above zero the model counts the post towards the label."""
    marks: Spans
    """Start and end, in the text, of the sentences that the logit rests on, if it is above zero."""
    readable: bool = True
    """False where the model knows too few of the words."""
    quotations: Spans = ()
    """Start and end of someone else's words, which were not scored."""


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
    readable: bool = True
    quotations: Spans = ()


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
    readable: bool = True
    """False where most of the text could not be read, so that the score means nothing."""

    @property
    def unread(self) -> int:
        """How many posts could not be read."""
        return sum(not post.readable for post in self.posts)

    def __repr__(self) -> str:
        score = f"score={self.score:.3f}" if self.readable else "readable=False"
        return f"Ranking({self.person!r}, {len(self.posts):,} posts, {score})"

    def to_frame(self) -> "pd.DataFrame":
        """A row a post, highest weight first."""
        import pandas as pd

        frame = pd.DataFrame(self.to_dict()["posts"]).drop(columns="marks")
        frame.insert(0, "person", self.person)
        return frame.assign(date=pd.to_datetime([post.date for post in self.posts], utc=True))

    def to_dict(self) -> dict[str, Any]:
        """The ranking as plain values that ``json.dumps`` accepts."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "person": self.person,
            "score": self.score,
            "readable": self.readable,
            "logit": self.logit,
            "bias": self.bias,
            "meaning": self.meaning,
            "model": self.model,
            "checksum": self.checksum,
            "settings": asdict(self.settings),
            "post_count": len(self.posts),
            "unread_count": self.unread,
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
                    "marks": [list(span) for span in post.marks],
                    "readable": post.readable,
                    "quotations": [list(span) for span in post.quotations],
                }
                for post in self.posts
            ],
            "skipped": [asdict(skip) for skip in self.skipped],
        }


Entry = tuple[int, Post | RankedPost, RankerReading | RankedPost]
"""A post's index, its text and date, and what the ranker made of it."""


def weigh(entries: Sequence[Entry], bias: float, meaning: str) -> dict[str, Any]:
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
            marks=read.marks,
            readable=read.readable,
            quotations=read.quotations,
        )
        for (index, post, read), weight, score in zip(
            entries, weights.tolist(), scores, strict=True
        )
    ]
    posts.sort(key=lambda post: (-post.attention, -post.logit, post.text, post.index))
    known, meaning = _mostly_read(posts), meaning.removeprefix(f"{UNREADABLE} ")
    return {
        "score": float(sigmoid(logit)),
        "logit": logit,
        "posts": tuple(posts),
        "readable": known,
        "meaning": meaning if known else f"{UNREADABLE} {meaning}",
    }


def _mostly_read(posts: Sequence[RankedPost]) -> bool:
    if all(post.readable for post in posts):
        return True
    letters = np.array([sum(map(len, plain_words(post.text))) for post in posts])
    read = letters[[post.readable for post in posts]].sum()
    return bool(read and read >= READABLE * letters.sum())
