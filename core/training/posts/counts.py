"""Fit the paper's count-based models with scikit-learn, and store their weights."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from scipy.sparse import csc_array, csr_array
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC

from ...classifiers.classifier import NO_CONTEXTS
from ...errors import InputError
from ...label import STRESS
from ...registry import folders
from ...registry.seen import seen_json
from ...text.language import ENGLISH, all_english
from ..provenance import provenance
from .averaging import average
from .examples import LabelledPost
from .labels import Labelling

CALIBRATION_FOLDS = 5
AVERAGED = 10
"""The largest group that cost under 0.01 of accuracy, cross-validated on Dreaddit."""
MANY_WRITERS = 5
TITLES = {
    "bnb": "Bernoulli naive Bayes",
    "mnb": "Multinomial naive Bayes",
    "svm": "Support vector machine",
    "mlp": "Multilayer perceptron",
}


def pipeline(kind: str, seed: int = 0) -> Pipeline:
    """The paper's model of this kind, unfitted."""
    estimators = {
        "bnb": BernoulliNB(),
        "mnb": MultinomialNB(),
        "svm": CalibratedClassifierCV(SVC(), ensemble=False, cv=CALIBRATION_FOLDS),
        "mlp": MLPClassifier(random_state=seed, max_iter=1000),
    }
    return make_pipeline(CountVectorizer(), estimators[kind])


def train_counts(
    kind: str,
    posts: Sequence[LabelledPost],
    context_set: str,
    contexts: Sequence[str],
    out: Path,
    seed: int = 0,
    averaged: int = AVERAGED,
    labelling: Labelling | None = None,
) -> None:
    """Write a model folder. Stress learns from every labelled post, context from those in one.

    An svm holds only means of ``averaged`` posts or more, unless that is 0. A user's model has a
    ``labelling``. It keeps the digests of its posts, and no word that only one writer used.
    """
    folders.check_target(out)
    tasks = {
        "stress": [(post.text, int(post.stressed)) for post in posts if post.stressed is not None],
        "context": [(p.text, contexts.index(p.context)) for p in posts if p.context in contexts],
    }
    if not contexts:
        del tasks["context"]
    context_sets = [[context_set, list(contexts)] if contexts else NO_CONTEXTS]
    settings: dict[str, Any] = {"context_sets": context_sets, "seed": seed}
    settings |= labelling.settings if labelling else {}
    if averaged and kind == "svm":
        settings["averaged"] = averaged
    if labelling:
        settings[ENGLISH] = all_english([post.text for post in posts])
    label, and_context = labelling.label if labelling else STRESS, ""
    if contexts:
        and_context = f", and context on {len(tasks['context']):,} ({', '.join(contexts)})"
    card = (
        f"# {TITLES[kind]} on word counts\n\n"
        f"{label.say('Stress')} was trained on {len(tasks['stress']):,} posts{and_context}.\n\n"
        "## Labels, data and limits\n\n"
        "Say here what the labels meant, who gave them, and the data's terms.\n"
    )
    seen = seen_json(post.text for post in posts) if labelling else ""
    private = _one_writers_words(posts) if labelling else None
    with folders.write_folder(out, kind, settings, card, provenance(tasks), seen) as folder:
        for task, rows in tasks.items():
            texts, labels = zip(*rows, strict=True)
            if kind == "svm" and min(Counter(labels).values()) < CALIBRATION_FOLDS:
                raise InputError(f"An svm needs {CALIBRATION_FOLDS} posts of each label.")
            unfitted = pipeline(kind, seed).set_params(countvectorizer__stop_words=private)
            if not any(map(unfitted[0].build_analyzer(), texts)):
                raise InputError("The labelled posts hold no words in common. Check the columns.")
            vectoriser, estimator = unfitted.fit(texts, labels)
            words = vectoriser.get_feature_names_out().tolist()
            (folder / f"{task}.json").write_text(json.dumps(words), encoding="utf-8")
            if kind == "svm":
                weights = _svm_weights(estimator, vectoriser.transform(texts), labels, averaged)
            else:
                weights = _weights(kind, estimator)
            weights = {name: np.ascontiguousarray(value) for name, value in weights.items()}
            save_file(weights, folder / f"{task}.safetensors")


def _one_writers_words(posts: Sequence[LabelledPost]) -> list[str]:
    """Names, handles and numbers are among them. With few writers, each post stands for one."""
    words_in, by_writer = CountVectorizer().build_analyzer(), defaultdict[object, set[str]](set)
    many = len({post.group for post in posts}) >= MANY_WRITERS
    for place, post in enumerate(posts):
        by_writer[post.group if many and post.group else place].update(words_in(post.text))
    writers = Counter(word for words in by_writer.values() for word in words)
    return [word for word, count in writers.items() if count == 1]


def _weights(kind: str, fitted: Any) -> dict[str, NDArray[Any]]:
    """What ``classifiers.count_heads`` needs of a fitted estimator."""
    if kind == "mnb":
        return {"words": fitted.feature_log_prob_.T, "bias": fitted.class_log_prior_}
    if kind == "bnb":
        absent = np.log1p(-np.exp(fitted.feature_log_prob_))
        bias = fitted.class_log_prior_ + absent.sum(1)
        return {"words": (fitted.feature_log_prob_ - absent).T, "bias": bias}
    # An mlp. Two classes have one logistic output, which is a softmax against a constant 0.
    lacking = len(fitted.classes_) - fitted.n_outputs_
    return {
        "words": fitted.coefs_[0].astype(np.float32),
        "hidden_bias": fitted.intercepts_[0],
        "output": np.pad(fitted.coefs_[1], ((0, 0), (lacking, 0))),
        "bias": np.pad(fitted.intercepts_[1], (lacking, 0)),
    }


def _svm_weights(
    fitted: Any, posts: Any, labels: Sequence[int], averaged: int
) -> dict[str, NDArray[Any]]:
    calibrated = fitted.calibrated_classifiers_[0]
    machine = calibrated.estimator
    duals = csr_array(machine.dual_coef_).toarray()
    owner = np.repeat(machine.classes_, machine.n_support_)
    pairs = np.column_stack(
        [
            duals[other - 1] * (owner == one) + duals[one] * (owner == other)
            for one, other in combinations(machine.classes_, 2)
        ]
    )
    vectors, bias = csr_array(machine.support_vectors_), machine.intercept_
    if averaged:
        vectors, pairs, shift = average(
            vectors, owner, pairs, machine._gamma, csr_array(posts), np.array(labels), averaged
        )
        bias = bias + shift
    vectors = csc_array(vectors)
    return {
        "word_starts": vectors.indptr.astype(np.int32),
        "vector_numbers": vectors.indices.astype(np.int32),
        "vector_counts": vectors.data.astype(np.float32),
        "norms": vectors.power(2).sum(axis=1),
        "gamma": np.array([machine._gamma]),
        "pairs": pairs,
        "bias": bias,
        "platt": np.array([(platt.a_, platt.b_) for platt in calibrated.calibrators]).T,
    }
