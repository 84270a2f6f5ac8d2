"""How good and how fast the tree search is with the count models.

Usage: python benchmarks/search.py [quality] [speed] [growth] [budget]
"""

import csv
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from dreaddit import FORUMS, SHARED, papers_posts, rows

import phraselens as pl
from phraselens.core.training.posts.counts import pipeline

SCORINGS = 29_000
KINDS = ("dependent", "independent")
WORDS = pl.Constraints(boundaries="words")
AUTHORS_MLP = (-7.18, 11.21)
"""The mean rewards of the authors' program with an MLP. Those for mnb are read post by post."""


def seconds(work: Callable[[], object]) -> float:
    """Processor time, which other work on the machine disturbs less than the clock's."""
    started = time.process_time()
    work()
    return time.process_time() - started


def rewards(posts: list[str], model: str, limits: pl.Constraints, search: str) -> np.ndarray:
    results = (pl.explain(post, model, limits, search=search) for post in posts)
    return np.array([[getattr(result, kind).reward for kind in KINDS] for result in results])


def quality(posts: list[str]) -> None:
    with (SHARED / "reference/mnb-rewards.csv").open() as file:
        reference = list(csv.DictReader(file))
    mnb = [
        np.mean([float(r["authors_reward"]) for r in reference if r["kind"] == k]) for k in KINDS
    ]
    for model, authors in (("mnb", mnb), ("mlp", AUTHORS_MLP)):
        ours, best = (rewards(posts, model, WORDS, search) for search in ("mcts", "exact"))
        clauses = [rewards(posts, model, pl.Constraints(), search) for search in ("mcts", "exact")]
        for i, kind in enumerate(KINDS):
            mean, optimum = ours[:, i].mean(), best[:, i].mean()
            print(
                f"{model} {kind}: authors {authors[i]:.2f}, mcts {mean:.3f}, best {optimum:.3f}, "
                f"gap closed {(mean - authors[i]) / (optimum - authors[i]):.1%}, optimal on "
                f"{np.mean(best[:, i] - ours[:, i] < 1e-9):.1%}; with clauses on "
                f"{np.mean(clauses[1][:, i] - clauses[0][:, i] < 1e-9):.1%}"
            )


def speed(posts: list[str]) -> None:
    """One scoring is one phrase through the stress pipeline and the context pipeline."""
    train = rows("train")
    forums = [row for row in train if row["subreddit"] in FORUMS]
    stress = pipeline("mnb").fit([r["text"] for r in train], [r["label"] for r in train])
    context = pipeline("mnb").fit([r["text"] for r in forums], [r["subreddit"] for r in forums])
    phrases = [" ".join(posts[i % len(posts)].split()[: 5 + i % 30]) for i in range(SCORINGS)]
    theirs = seconds(
        lambda: [(stress.predict_proba([p]), context.predict_proba([p])) for p in phrases]
    )
    print(f"{SCORINGS:,} one-phrase scikit-learn scorings (mnb): {theirs:.1f} s")
    for model in ("mnb", "mlp"):
        ours = np.mean([seconds(partial(pl.explain, post, model, WORDS)) for post in posts])
        print(f"{model}: {ours * 1000:.1f} ms a post, {theirs / ours:.0f} times faster")


def growth(posts: list[str]) -> None:
    words = " ".join(posts).split()
    for size in (32, 86, 320, 1400):
        short, long = (
            np.median(
                [
                    seconds(partial(pl.explain, " ".join(words[i * 40 :][:length]), "mnb", WORDS))
                    for i in range(9)
                ]
            )
            for length in (size, 10 * size)
        )
        print(f"{size} words {short * 1000:.0f} ms; ten times as long: {long / short:.1f} times")


def budget(posts: list[str]) -> None:
    text = " ".join(" ".join(posts).split()[:86])
    pl.explain(text, "mnb", WORDS)
    for rollouts in (1000, 10_000, 100_000):
        spent = seconds(partial(pl.explain, text, "mnb", WORDS, budget=rollouts))
        print(f"{rollouts:,} rollouts: {spent:.2f} s")


if __name__ == "__main__":
    for part in (quality, speed, growth, budget):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(papers_posts())
