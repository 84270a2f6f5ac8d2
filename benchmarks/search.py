"""How near the tree search comes to the optimum.

python -m benchmarks.search [quality] [plain] [words]
"""

import csv
import random
import sys
from dataclasses import replace
from time import process_time

import numpy as np

import phraselens as pl
from benchmarks.dreaddit import SHARED, papers_posts
from phraselens.core.phrases.constraints import PLAIN
from phraselens.core.phrases.explain import Explainer

KINDS = ("dependent", "independent")
WORDS = pl.Constraints(boundaries="words")
AUTHORS_MLP = (-7.18, 11.21)
"""The mean rewards of the authors' program with an MLP. Those for mnb are read post by post."""


def rewards(posts: list[str], model: str, limits: pl.Constraints, search: str) -> np.ndarray:
    results = (pl.explain(post, model, limits, search=search, signs=False) for post in posts)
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
    """The page's settings with the transformer, before and after two sliders have moved."""
    model, settings = pl.load_model(contexts="stressors"), replace(PLAIN, signs=False)
    moved = replace(settings, constraints=replace(PLAIN.constraints, max_phrases=5, min_share=0.2))
    optimal, spent = [], []
    for post in posts:
        started, explainer = process_time(), Explainer(post, model)
        for each in (settings, moved):
            found = explainer.explain(each)
            spent.append(process_time() - started)
            best = explainer.best_possible(found)
            gap = sum(getattr(best, kind).reward - getattr(found, kind).reward for kind in KINDS)
            optimal.append(abs(gap) < 1e-9)
            started = process_time()
    print(f"plain: median {np.median(spent[::2]):.3f} s, and then {np.median(spent[1::2]):.3f} s")
    print(f"plain: optimal on {np.mean(optimal[::2]):.1%}, and then {np.mean(optimal[1::2]):.1%}")


def words(posts: list[str]) -> None:
    """The transformer with word boundaries, against the exact search, which scores every span."""
    sample = random.Random(0).sample([p for p in posts if 70 <= len(p.split()) <= 90], 4)
    ours, best = (rewards(sample, "transformer", WORDS, search) for search in ("mcts", "exact"))
    print("words: mean reward below the optimum", *(best - ours).mean(0).round(3))


if __name__ == "__main__":
    for part in (quality, plain, words):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(papers_posts())
