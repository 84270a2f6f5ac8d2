"""Fitting the word weights that give a sign reader its second opinion."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from ...arrays import Floats32
from ...signs.decision import OWN
from ...signs.words import SLOTS, WORDS, features
from .examples import Asker
from .labelled import LabelledText

LOOSENESS = 4.0
"""The inverse of the penalty on the weights."""


def fit_words(
    asker: Asker, items: Sequence[LabelledText], concepts: Sequence[str]
) -> dict[str, Floats32]:
    """A logistic regression for each concept, on every sentence. A doubtful label counts half.

    Each bias is raised to that of the commonest concept, or a rare one would always be doubted.
    """
    examples = asker.examples(items, (), 0)
    ids, sentences, count = [], [], 0
    for tokens, places, size in (example.question for example in examples):
        ids.append(tokens[places >= 0])
        sentences.append(places[places >= 0].astype(np.int64) + count)
        count += size
    rows, columns, values = features(np.concatenate(ids), np.concatenate(sentences))
    matrix = csr_matrix((values, (rows, columns)), (count, SLOTS))
    own = np.concatenate([x.chances[: x.question.size, :, :OWN].sum(-1) for x in examples])
    own = own[:, [asker.concepts.index(concept) for concept in concepts]].astype(np.float64)
    tables = {}
    for concept, chances in zip(concepts, own.T, strict=True):
        model = LogisticRegression(
            C=LOOSENESS, solver="liblinear", dual=True, tol=0.1, random_state=0
        ).fit(matrix, chances > 0, sample_weight=np.where(chances > 0, chances, 1.0))
        bias = model.intercept_ + np.log(own.sum(0).max() / chances.sum())
        tables[WORDS + concept] = np.append(model.coef_[0], bias).astype(np.float32)
    return tables
