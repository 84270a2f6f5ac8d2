"""The transformer's processor time: with clauses, with words, on each engine, and by length.

Usage: python benchmarks/transformer.py [PART...] [N]
The parts are clauses, words, estimate, thrift, engines, growth and sparing.
N is the most posts that a part may use. Only ``engines`` counts the sign reader's time.
"""

import random
import sys
import time
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import numpy as np
from dreaddit import FORUMS, papers_posts, rows
from search import KINDS, WORDS, seconds

import phraselens as pl
from phraselens.core.classifiers.transformer import TransformerClassifier
from phraselens.core.phrases import screening
from phraselens.core.phrases.constraints import Settings
from phraselens.core.phrases.explain import Explainer
from phraselens.core.phrases.space import Space
from phraselens.core.registry import folders
from phraselens.core.signs.result import NOT_READ
from phraselens.core.text.words import find_words
from phraselens.core.training.posts.examples import LabelledPost, split

MOST = next((int(word) for word in sys.argv[1:] if word.isdigit()), None)
SAMPLE = MOST or 20
READINGS = (35, 26)


def explain(post: str, settings: Settings) -> pl.Result:
    return Explainer(post, pl.load_model(), NOT_READ).explain(settings)


def clauses(posts: list[str]) -> None:
    model, usual = pl.load_model(), Settings()
    moves = {
        "α to 1": replace(usual, alpha=1),
        "2 phrases": Settings(pl.Constraints(max_phrases=2)),
        "length 3": Settings(pl.Constraints(min_length=3)),
        "share up to 70%": Settings(pl.Constraints(max_share=0.7)),
    }
    times: dict[str, list[float]] = {name: [] for name in ("forward pass", "explain", *moves)}
    for post in random.Random(0).sample(posts, MOST or len(posts)):
        times["forward pass"].append(seconds(partial(model.predict, [post])))
        started = time.process_time()
        (explainer := Explainer(post, model, NOT_READ)).explain(usual)
        times["explain"].append(time.process_time() - started)
        for name, settings in moves.items():
            times[name].append(seconds(partial(explainer.explain, settings)))
    for name, spent in times.items():
        print(f"clauses, {name}: median {np.median(spent):.3f} s, slowest {max(spent):.2f} s")


def words(posts: list[str]) -> None:
    spent, found = {"mcts": 0.0, "exact": 0.0}, {"mcts": [], "exact": []}
    pl.load_model()
    for post in random.Random(0).sample(posts, SAMPLE):
        for search in spent:  # the exact search scores every legal span, in batches
            started = time.process_time()
            result = explain(post, Settings(WORDS, search=search))
            spent[search] += time.process_time() - started
            found[search].append([getattr(result, kind).reward for kind in KINDS])
    ours, every = spent["mcts"] / SAMPLE, spent["exact"] / SAMPLE
    print(f"words: {ours:.2f} s a post, every span {every:.2f} s, {every / ours:.1f} times faster")
    gaps = np.mean(found["exact"], axis=0) - np.mean(found["mcts"], axis=0)
    print(
        "words, mean reward below the optimum:",
        dict(zip(KINDS, gaps.round(3).tolist(), strict=True)),
    )


def estimate(posts: list[str]) -> None:
    """As ``words``, in far less time: every span's cost is scaled up from a thirtieth of them."""
    model, ours, every = pl.load_model(), 0.0, 0.0
    for post in random.Random(0).sample(posts, SAMPLE):
        ours += seconds(partial(explain, post, Settings(WORDS)))
        found = find_words(post)
        first, last = (space := Space(found, WORDS)).spans
        cost = screening.costs(space, found.starts, found.ends)
        some = np.argsort(cost)[np.arange(len(cost)) // 16 % 30 == 15]  # in runs, to fill batches
        scorer = model.span_scorer(post, found.starts, found.ends)
        every += seconds(partial(scorer, first[some], last[some])) * cost.sum() / cost[some].sum()
    print(
        f"words: {ours / SAMPLE:.2f} s a post, every span about {every / SAMPLE:.1f} s, "
        f"{every / ours:.1f} times faster"
    )


def thrift(_: list[str]) -> None:
    """What smaller budgets for words lose. On training posts, since it decides a choice."""
    stressed = [r["text"] for r in rows("train") if r["label"] == "1" and r["subreddit"] in FORUMS]
    rewards = []
    for post in random.Random(0).sample(stressed, SAMPLE):
        explainer = Explainer(post, pl.load_model(), NOT_READ)
        for most in READINGS:
            with patch.object(screening, "WORDS", screening.WORDS._replace(least=most, most=most)):
                result = explainer.explain(Settings(WORDS))
            rewards.append([getattr(result, kind).reward for kind in KINDS])
    found = np.reshape(rewards, (SAMPLE, len(READINGS), len(KINDS)))
    for place, most in enumerate(READINGS[1:], 1):
        for kind, change in zip(KINDS, (found[:, place] - found[:, 0]).T, strict=True):
            print(
                f"{most} readings against {READINGS[0]}, {kind}: reward {change.mean():+.3f}, "
                f"standard error {change.std(ddof=1) / np.sqrt(SAMPLE):.3f}"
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
    explain(posts[0], Settings())
    for size in (32, 86, 160, 320):
        samples = (" ".join(text[start:][:size]) for start in range(0, 3000, 1000))
        spent = np.median([seconds(partial(explain, sample, Settings())) for sample in samples])
        print(f"{size} words: {spent:.2f} s, {1000 * spent / size:.1f} ms a word")


def sparing(posts: list[str]) -> None:
    """With clauses: what scoring only some spans costs in reward, and saves in time."""
    model, text = pl.load_model(), " ".join(posts).split()
    joined = [" ".join(text[start:][:320]) for start in (0, 1000)]
    for name, sample in (("posts", random.Random(0).sample(posts, SAMPLE)), ("320 words", joined)):
        gaps, ours, rest = [], 0.0, 0.0
        for post in sample:
            explainer = Explainer(post, model, NOT_READ)  # the exact search scores only the rest
            started = time.process_time()
            found, halfway = explainer.explain(Settings()), time.process_time()
            best = explainer.explain(Settings(search="exact"))
            ours, rest = ours + halfway - started, rest + time.process_time() - halfway
            gaps += [getattr(best, kind).reward - getattr(found, kind).reward for kind in KINDS]
        print(
            f"{name}: optimal on {np.mean(np.less(gaps, 1e-9)):.0%}, mean reward short "
            f"{np.mean(gaps):.3f}, in {ours / (ours + rest):.0%} of the time of every span"
        )


if __name__ == "__main__":
    parts = (clauses, words, estimate, thrift, engines, growth, sparing)
    for part in [part for part in parts if part.__name__ in sys.argv[1:]] or parts:
        part(papers_posts())
