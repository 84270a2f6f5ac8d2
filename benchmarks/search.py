"""How good and how fast the tree search is. Times are CPU time, without the sign reader.

Usage: python benchmarks/search.py [quality] [plain] [words]
"""

import csv
import random
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from dreaddit import SHARED, papers_posts

import phraselens as pl
from phraselens.core.phrases.constraints import PLAIN
from phraselens.core.phrases.explain import Explainer

explain = partial(pl.explain, signs=False)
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
    results = (explain(post, model, limits, search=search) for post in posts)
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


def plain(posts: list[str]) -> None:
    """The page's settings with the transformer: a first search, and then a slider's."""
    model, settings = pl.load_model(contexts="stressors"), replace(PLAIN, signs=False)
    moved = replace(settings, constraints=replace(PLAIN.constraints, max_phrases=5, min_share=0.2))
    times, optimal = [], []
    for post in posts:
        started = time.process_time()
        (explainer := Explainer(post, model)).explain(settings)
        times.append((time.process_time() - started, seconds(partial(explainer.explain, moved))))
        for each in (settings, moved):
            best = explainer.best_possible(found := explainer.explain(each))
            gap = sum(getattr(best, kind).reward - getattr(found, kind).reward for kind in KINDS)
            optimal.append(abs(gap) < 1e-9)
    first, slider = np.median(times, axis=0)
    usual, other = np.reshape(optimal, (-1, 2)).mean(0)
    print(f"plain: median {first:.2f} s, optimal on {usual:.1%}")
    print(f"then 5 phrases and at least 20%: median {slider:.3f} s, optimal on {other:.1%}")


def words(posts: list[str]) -> None:
    """The transformer with word boundaries, against the exact search, which scores every span."""
    sample = random.Random(0).sample([p for p in posts if 70 <= len(p.split()) <= 90], 4)
    explain(sample[0])
    spent, found = [], []
    for search in ("mcts", "exact"):
        started = time.process_time()
        found.append(rewards(sample, "transformer", WORDS, search).mean(0))
        spent.append((time.process_time() - started) / len(sample))
    print(f"words: {spent[0]:.2f} s a post, {spent[1] / spent[0]:.1f} times faster than every span")
    print("mean reward below the optimum:", *(found[1] - found[0]).round(3))


if __name__ == "__main__":
    for part in (quality, plain, words):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(papers_posts())
