"""Histories composed of real posts from several sources, for want of real ones with labels."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .corpus import TEST, TRAIN
from .histories import Row, write
from .ranker_posts import Pools, lessons, pools

SHORTEST, LONGEST = 20, 1000
PAPER_POSTS, PAPER_PEOPLE = 350, 275
"""About the posts of a person in eRisk, and the people who train the published network."""
ONE_IN = 11
"""One person in this many is positive, as in eRisk's test set."""
REAL_WRITERS = 0.15
"""The share of the histories whose background is one real writer's messages."""
MIX = 0.2
"""The Dirichlet parameter of a person's sources. At this value, a few make most of a history."""


def lengths(count: int, rng: np.random.Generator) -> list[int]:
    """Spread evenly on a log scale."""
    return [round(size) for size in SHORTEST * (LONGEST / SHORTEST) ** rng.random(count)]


def ordinary(posts: Pools, size: int, rng: np.random.Generator) -> list[str]:
    """One person's background: a real writer's messages, or a mix of sources. None repeats."""
    writer = posts.writers[rng.integers(len(posts.writers))]
    if rng.random() < REAL_WRITERS and size <= len(writer):
        return [writer[place] for place in rng.permutation(len(writer))[:size]]
    texts = [text for source in posts.sources for text in source]
    sizes = np.array([len(source) for source in posts.sources])
    chances = np.repeat((rng.dirichlet(np.full(len(sizes), MIX)) + 1e-9) / sizes, sizes)
    turns = rng.exponential(size=len(texts)) / chances
    return [texts[place] for place in np.argsort(turns)[:size]]


def compose(posts: Pools, sizes: list[int], rng: np.random.Generator) -> Iterator[Row]:
    """A history of each size. A positive one has from 1 to 4 planted posts, and more if long."""
    for number, size in enumerate(sizes):
        positive = number % ONE_IN == 0
        count = positive * int(rng.integers(1, 5 + size // 40))
        rows = [(posts.planted[place], 1) for place in rng.permutation(len(posts.planted))[:count]]
        rows += [(text, 0) for text in ordinary(posts, size - count, rng)]
        for place in rng.permutation(len(rows)):
            text, label = rows[place]
            yield f"person-{number}", int(positive), text, label


def write_training(data: Path, work: Path, subject: str) -> None:
    """The histories, and as one more person every labelled post, whether in them or not."""
    posts, rng = pools(data, subject, TRAIN), np.random.default_rng(0)
    write(compose(posts, lengths(80 * ONE_IN, rng), rng), work / f"{subject}-train")
    labels = lessons(data, subject) | posts.labels
    rows = [("labelled", 1, text, label) for text, label in labels.items() if label is not None]
    write(rows, work / f"{subject}-posts")


def write_evidence(data: Path, work: Path, subject: str) -> None:
    """The long test histories, and both sides of the paper's setting."""
    train, test = pools(data, subject, TRAIN), pools(data, subject, TEST)
    rng = np.random.default_rng(1)
    write(compose(test, lengths(40 * ONE_IN, rng), rng), work / f"{subject}-long")
    write(compose(test, [PAPER_POSTS] * 40 * ONE_IN, rng), work / f"{subject}-paper")
    write(compose(train, [PAPER_POSTS] * PAPER_PEOPLE, rng), work / f"{subject}-paper-train")
