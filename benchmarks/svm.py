"""What averaging the svm's support vectors costs, cross-validated on Dreaddit's training set.

Usage: python benchmarks/svm.py
"""

import tempfile
from pathlib import Path

import numpy as np
from dreaddit import FORUMS, SHARED
from sklearn.model_selection import GroupKFold

import phraselens as pl
from phraselens.core.training.posts.counts import train_counts
from phraselens.core.training.posts.tables import read_labelled

SIZES = (0, 10, 20)


def answers(posts: list, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Each post's stress and forum, by a model that saw no part of it."""
    stress, forum = np.zeros((2, len(posts)), int)
    for train, test in GroupKFold(5).split(posts, groups=[post.group for post in posts]):
        with tempfile.TemporaryDirectory() as out:
            seen = [posts[i] for i in train]
            train_counts("svm", seen, "subreddits", FORUMS, Path(out), averaged=size)
            scores = pl.load_model(out).predict([posts[i].text for i in test])
        stress[test], forum[test] = scores.stress >= 0.5, scores.context.argmax(1)
    return stress, forum


if __name__ == "__main__":
    posts = read_labelled(SHARED / "data/dreaddit/dreaddit-train.csv")
    stressed, forums = np.array([p.stressed for p in posts]), np.array([p.context for p in posts])
    for size in SIZES:
        stress, forum = answers(posts, size)
        right = (np.array(FORUMS)[forum] == forums)[np.isin(forums, FORUMS)]
        print(
            f"groups of {size}: stress {np.mean(stress == stressed):.3f}, forum {right.mean():.3f}"
        )
