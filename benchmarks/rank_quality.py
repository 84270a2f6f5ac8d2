"""The published network and the baselines, on the people that the shipped rankers are tested on.

    python benchmarks/rank_quality.py WORK

WORK is what `phraselens rebuild tables DATA --work WORK` wrote.
`phraselens evaluate attention` measures the shipped rankers.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import Pipeline, make_pipeline

from phraselens.core.evaluation.ranking.held_out import cross_validated, held_out, people_of
from phraselens.core.evaluation.ranking.paper import agreement
from phraselens.core.evaluation.ranking.person import Person
from phraselens.core.histories.read import read_histories
from phraselens.core.ranking.load import load_ranker
from phraselens.core.ranking.rank import rank
from phraselens.core.training.rankers.cohort import Cohort, RankerRecipe, gather
from phraselens.core.training.rankers.train import train_ranker

PAPER = RankerRecipe(network="paper")
MOST_POSTS = 20
"""The published network trains on the shorter composed histories, to take minutes on a CPU."""


def tfidf() -> Pipeline:
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    return make_pipeline(words, LogisticRegression(C=10, max_iter=1000))


def report(name: str, people: Sequence[Person], scores: Sequence[float] = ()) -> None:
    labels = [person.label for person in people]
    order = agreement(people, np.random.default_rng(0)).attention
    line = f"  {name}: AUC {roc_auc_score(labels, scores or [p.score for p in people]):.3f}"
    if not scores:
        line += f" ({roc_auc_score(labels, [p.logits.mean() for p in people]):.3f} mean-pooled)"
    print(f"{line}, agreement {order.auc:.3f}, first {order.first:.1%}", flush=True)


def by_post(name: str, cohort: Cohort, scores: np.ndarray) -> None:
    """A person's score is that of their highest post."""
    people = people_of(cohort, cohort.people, np.column_stack([scores, scores]))
    report(name, people, [person.logits.max() for person in people])


def eating(data: Path) -> None:
    print("eating-disorder: composed histories of 20 held-out posts")
    parts = [read_histories(data / f"eating-train-{part}") for part in range(1, 5)]
    train, test = gather(parts), gather([read_histories(data / "eating-test")])
    by_post("longest post first", test, np.array([len(text.split()) for text in test.texts]))
    by_post(
        "TF-IDF", test, tfidf().fit(train.texts, train.post_labels).decision_function(test.texts)
    )
    short = gather(
        [[history for part in parts for history in part if not history.posts[MOST_POSTS:]]]
    )
    with tempfile.TemporaryDirectory() as scratch:
        train_ranker(short, PAPER, Path(scratch) / "paper", share_encoder=True)
        report("published network", held_out(load_ranker(Path(scratch) / "paper"), test))


def suicide(data: Path) -> None:
    print("suicide-risk: the 500 C-SSRS users in five folds")
    cohort = gather([read_histories(data / "cssrs")])
    by_post("longest post first", cohort, np.array([len(text.split()) for text in cohort.texts]))
    whole = np.array([" ".join(cohort.texts[i] for i in posts) for posts in cohort.members], object)
    people, scores = [], []
    for test in cohort.folds(cohort.people, 5, seed=0):
        train = np.setdiff1d(cohort.people, test)
        model = tfidf().fit(whole[train], cohort.labels[train])
        posts = model.decision_function(cohort.texts)
        people += people_of(cohort, test, np.column_stack([posts, posts]))
        scores += model.decision_function(whole[test]).tolist()
    report("TF-IDF", people, scores)
    report("published network", cross_validated(load_ranker(), PAPER, cohort, 5))


def everyday(data: Path) -> None:
    print("Composed histories of 10 held-out everyday and diet posts, scored 0.5 or more")
    histories = read_histories(data / "everyday-test")
    for name in ("eating-disorder", "suicide-risk"):
        flagged = sum(rank(history, name).score >= 0.5 for history in histories)
        print(f"  {name}: {flagged} of {len(histories)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, start = parser.parse_args().data, time.perf_counter()
    for part in (everyday, eating, suicide):
        part(data)
    print(f"{time.perf_counter() - start:.0f} s, {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
