"""Models against a table's labels, against each other, and against always giving one answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..classifiers.classifier import Classifier
from ..phrases.result import STRESSED
from ..progress import Progress, part_of
from ..registry.seen import overlap_warning
from ..statistics import bootstrap_people, numbered
from ..training.posts.examples import LabelledPost
from ..training.posts.tables import LabelledTable
from .figures import FEW_PEOPLE, Draws, Ratios, of_ratios
from .results import MAJORITY, Disagreement, Evaluation

POSTS_AT_ONCE = 256
ACCURACY, AUC = "accuracy", "AUC"


def compare_models(
    models: Sequence[Classifier], table: LabelledTable, progress: Progress | None = None
) -> Evaluation:
    """If any post has a label, those without one are left out."""
    named = _named(models)
    rows = [row for row, post in enumerate(table.posts) if post.stressed is not None]
    rows = rows or list(range(len(table.posts)))
    posts = [table.posts[row] for row in rows]
    texts = [post.text for post in posts]
    scores = {
        name: score(model, texts, part_of(progress, done, len(named)))
        for done, (name, model) in enumerate(named.items())
    }
    result = measure(scores, posts)

    overlap = {name: model.count_seen(texts) for name, model in named.items()}
    warnings = [overlap_warning(name, count, len(texts)) for name, count in overlap.items()]
    if left := len(table.posts) - len(rows):
        warnings.append(f"{left:,} posts have no label, and were left out.")
    if len({model.label for model in models}) > 1:
        said = (f"{name}: {m.label.name} {m.label.rule}".strip() for name, m in named.items())
        warnings.append(f"The models were trained on different labels ({'; '.join(said)}).")
    every = np.array(list(scores.values()))
    split = np.flatnonzero((every.min(0) < STRESSED) & (every.max(0) >= STRESSED))
    disagreements = tuple(
        Disagreement(
            table.records[rows[at]].where,
            posts[at].group,
            posts[at].stressed,
            dict(zip(named, every[:, at].tolist(), strict=True)),
            texts[at],
        )
        for at in split[np.argsort(-np.ptp(every, axis=0)[split], kind="stable")]
    )
    return replace(
        result,
        models={name: model.checksum for name, model in named.items()},
        disagreements=disagreements,
        overlap=overlap,
        warnings=(*filter(None, warnings), *result.warnings),
    )


def labelled_like(models: Sequence[Classifier]) -> Classifier:
    """The model whose way of reading labels applies: the first that has one of its own."""
    return next((model for model in models if model.labelling), models[0])


def score(model: Classifier, texts: Sequence[str], progress: Progress | None = None) -> Floats:
    """Each whole text's score."""
    parts = []
    for start in range(0, len(texts), POSTS_AT_ONCE):
        parts.append(model.predict(texts[start : start + POSTS_AT_ONCE]).stress)
        if progress:
            progress(min(1, (start + POSTS_AT_ONCE) / len(texts)))
    return np.concatenate(parts)


def measure(scores: Mapping[str, Floats], posts: Sequence[LabelledPost]) -> Evaluation:
    """The figures and differences. Every post has a label, or none has."""
    people, truth = numbered([p.group for p in posts]), np.array([bool(p.stressed) for p in posts])
    labelled, count = posts[0].stressed is not None, int(people.max()) + 1
    measured = [_draws(name, scores[name], truth if labelled else None, people) for name in scores]
    figures = [draws.figure() for model in measured for draws in model.values()]
    differences = [model[name].less(measured[0][name]) for model in measured[1:] for name in model]
    warnings = []
    if count < FEW_PEOPLE:
        warnings.append(f"Under {FEW_PEOPLE} people or posts were tested: trust intervals less.")
    if labelled:
        right = truth == (truth.mean() > 0.5)
        majority = of_ratios(MAJORITY, {ACCURACY: (right, np.ones_like(right))}, people)[ACCURACY]
        figures.append(majority.figure())
        gains = [model[ACCURACY].less(majority) for model in measured]
        differences += gains
        warnings += [
            f"{gain.subject} is not clearly more accurate than always giving the commoner label."
            for gain in gains
            if gain.low is None or gain.low <= 0
        ]
    return Evaluation(
        models={},
        posts=len(posts),
        people=count,
        positives=int(truth.sum()) if labelled else None,
        figures=tuple(figures),
        differences=tuple(differences),
        disagreements=(),
        overlap={},
        warnings=tuple(warnings),
    )


def _draws(model: str, scores: Floats, truth: Bools | None, people: Ints) -> dict[str, Draws]:
    """By measure. A score of 0.5 or more is a positive call."""
    called, ones = scores >= STRESSED, np.ones(len(scores))
    if truth is None:
        return of_ratios(
            model, {"mean score": (scores, ones), "share flagged": (called, ones)}, people
        )
    ratios: Ratios = {
        ACCURACY: (called == truth, ones),
        "F1": (2 * (called & truth).astype(float), called.astype(float) + truth),
        "precision": (called & truth, called),
        "recall": (called & truth, truth),
        "specificity": (~called & ~truth, ~truth),
    }
    return {AUC: _auc(model, scores, truth, people), **of_ratios(model, ratios, people)}


def _auc(model: str, scores: Floats, truth: Bools, people: Ints) -> Draws:
    ranks = np.unique(scores, return_inverse=True)[1]

    def auc(weights: Floats) -> Floats:
        positive, negative = (np.bincount(ranks, weights * side) for side in (truth, ~truth))
        in_order = positive @ (negative.cumsum() - negative / 2)
        return np.array([in_order / (positive.sum() * negative.sum())])

    (value,), (draws,) = bootstrap_people(people, auc)
    fewest = min(len(np.unique(people[side])) for side in (truth, ~truth))
    return Draws(model, AUC, value, draws, fewest)


def _named(models: Sequence[Classifier]) -> dict[str, Classifier]:
    """Namesakes are numbered in the order given."""
    names = [model.name for model in models]
    return {
        f"{name} ({place})" if [*names, MAJORITY].count(name) > 1 else name: model
        for place, (name, model) in enumerate(zip(names, models, strict=True), 1)
    }
