"""The transformer's speed: with clauses, with words, on each engine, and by length.

Usage: python benchmarks/transformer.py [clauses] [words] [engines] [growth]
"""

import random
import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np
from dreaddit import FORUMS, papers_posts, rows
from search import KINDS, WORDS, seconds

import phraselens as pl
from phraselens.core.classifiers.transformer import TransformerClassifier
from phraselens.core.phrases.constraints import Settings
from phraselens.core.phrases.explain import Explainer
from phraselens.core.registry import folders
from phraselens.core.training.posts.examples import LabelledPost, split

SAMPLE = 20


def clauses(posts: list[str]) -> None:
    model, usual = pl.load_model(), Settings()
    moves = {
        "α to 1": replace(usual, alpha=1),
        "2 phrases": Settings(pl.Constraints(max_phrases=2)),
        "length 3": Settings(pl.Constraints(min_length=3)),
        "share up to 70%": Settings(pl.Constraints(max_share=0.7)),
    }
    times: dict[str, list[float]] = {name: [] for name in ("forward pass", "explain", *moves)}
    for post in posts:
        times["forward pass"].append(seconds(partial(model.predict, [post])))
        started = time.perf_counter()
        (explainer := Explainer(post, model)).explain(usual)
        times["explain"].append(time.perf_counter() - started)
        for name, settings in moves.items():
            times[name].append(seconds(partial(explainer.explain, settings)))
    for name, spent in times.items():
        print(f"clauses, {name}: median {np.median(spent):.3f} s, slowest {max(spent):.2f} s")


def words(posts: list[str]) -> None:
    spent, found = {"mcts": 0.0, "exact": 0.0}, {"mcts": [], "exact": []}
    pl.load_model()
    for post in random.Random(0).sample(posts, SAMPLE):
        for search in spent:  # the exact search scores every legal span, in batches
            started = time.perf_counter()
            result = pl.explain(post, constraints=WORDS, search=search)
            spent[search] += time.perf_counter() - started
            found[search].append([getattr(result, kind).reward for kind in KINDS])
    ours, every = spent["mcts"] / SAMPLE, spent["exact"] / SAMPLE
    print(f"words: {ours:.2f} s a post, every span {every:.2f} s, {every / ours:.1f} times faster")
    gaps = np.mean(found["exact"], axis=0) - np.mean(found["mcts"], axis=0)
    print(
        "words, mean reward below the optimum:",
        dict(zip(KINDS, gaps.round(3).tolist(), strict=True)),
    )


def engines(posts: list[str]) -> None:
    """Accuracy is on the part of the training set that was held out, since it decides a choice."""
    table = [
        LabelledPost(row["text"], row["label"] == "1", row["subreddit"], row["post_id"])
        for row in rows("train")
    ]
    held_out = split(table)[1]
    folder = folders.open_folder(folders.SHIPPED / "transformer", ["transformer"])
    reference = None
    for engine in ("torch", "onnx-float32", "onnx-int8"):
        model = TransformerClassifier("transformer", folder, engine)
        scores = model.predict([post.text for post in held_out])
        reference = reference or scores
        answers = zip(held_out, scores.context.argmax(1), strict=True)
        spent = [seconds(partial(pl.explain, post, model)) for post in posts[:40]]
        print(
            f"{engine}: median {np.median(spent):.3f} s a post; stress accuracy "
            f"{np.mean((scores.stress >= 0.5) == [p.stressed for p in held_out]):.3f}, context "
            f"{np.mean([FORUMS[i] == p.context for p, i in answers if p.context in FORUMS]):.3f}; "
            f"mean change in stress {np.abs(scores.stress - reference.stress).mean():.4f}"
        )


def growth(posts: list[str]) -> None:
    text = " ".join(posts).split()
    for size in (32, 86, 320, 860, 3200):
        samples = (" ".join(text[start:][:size]) for start in range(0, 5000, 1000))
        print(
            f"{size} words: {np.median([seconds(partial(pl.explain, s)) for s in samples]):.2f} s"
        )


if __name__ == "__main__":
    for part in (clauses, words, engines, growth):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(papers_posts())
