"""A control with no transformer: it learns from word counts which clauses people mark."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from ...arrays import Bools, Floats
from ...errors import InputError
from ...training.posts.causes import MarkedPost, clause_slices

RIDGE = 3


class ClausePicker:
    """A ridge regression from a clause's TF-IDF vector to the share of it that is marked."""

    def __init__(self, posts: Sequence[MarkedPost]) -> None:
        rows = [clause for post in posts if post.marked.any() for clause in post.clauses()]
        if not rows:
            raise InputError("No post that the control learns from holds one of its quotations.")
        counts = TfidfVectorizer(token_pattern=r"\w+|\S", sublinear_tf=True)
        self._model = make_pipeline(counts, Ridge(RIDGE)).fit(*zip(*rows, strict=True))

    def pick(self, text: str, characters: int) -> Bools:
        return best_clauses(text, self._model.predict, characters)


def best_clauses(text: str, score: Callable[[list[str]], Floats], characters: int) -> Bools:
    """The best clauses, however many and however short, until they hold these characters."""
    clauses, picked = clause_slices(text), np.zeros(len(text), dtype=bool)
    for index in np.argsort(-score([text[clause] for clause in clauses])):
        if picked.sum() < characters:
            picked[clauses[index]] = True
    return picked
