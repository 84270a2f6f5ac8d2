"""A stress and context model against labelled posts."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from ...arrays import Floats
from ...classifiers.classifier import Classifier
from ...errors import InputError
from ...progress import Progress
from ...statistics import bootstrap, interval
from ...training.posts.examples import LabelledPost
from ..checks import check_classifier
from ..facts import BinaryFacts, band, binary_facts
from .records import ClassifierEvidence, ContextClass, ContextFacts

POSTS_AT_ONCE = 256
MOST_GROUPS = 30
LENGTHS = (0, 60, 90, 120)


def evaluate_classifier(
    model: Classifier, posts: Sequence[LabelledPost], progress: Progress
) -> ClassifierEvidence:
    """The figures of a facts label."""
    posts = [post for post in posts if post.stressed is not None or post.context in model.contexts]
    if not posts:
        raise InputError(
            f"No post has a stress label, or one of the contexts ({', '.join(model.contexts)})."
        )
    scores = []
    for start in range(0, len(posts), POSTS_AT_ONCE):
        scores.append(model.predict([post.text for post in posts[start : start + POSTS_AT_ONCE]]))
        progress(min(1, (start + POSTS_AT_ONCE) / len(posts)))
    return ClassifierEvidence(
        model=model.name,
        model_checksum=model.checksum,
        context_set=model.context_set,
        stress=_stress(posts, np.concatenate([part.stress for part in scores])),
        context=_context(posts, np.concatenate([part.context for part in scores]), model.contexts),
        checks=check_classifier(model) if model.label.is_stress else (),
    )


def _stress(posts: Sequence[LabelledPost], scores: Floats) -> BinaryFacts | None:
    rows = [row for row, post in enumerate(posts) if post.stressed is not None]
    if not rows:
        return None
    labelled = [posts[row] for row in rows]
    groups = {"length": [band(len(post.text.split()), LENGTHS, "words") for post in labelled]}
    forums = [post.context or "none given" for post in labelled]
    if 1 < len(set(forums)) <= MOST_GROUPS:
        groups = {"context": forums, **groups}
    return binary_facts([bool(post.stressed) for post in labelled], scores[rows], groups)


def _context(
    posts: Sequence[LabelledPost], scores: Floats, names: Sequence[str]
) -> ContextFacts | None:
    rows = [row for row, post in enumerate(posts) if post.context in names]
    if not rows:
        return None
    truth = np.array([names.index(posts[row].context) for row in rows])
    answers = scores[rows].argmax(1)
    *by_class, counts = precision_recall_fscore_support(
        truth, answers, labels=range(len(names)), zero_division=0
    )
    precision, recall, f1 = (float(values[counts > 0].mean()) for values in by_class)
    draws = bootstrap(len(rows), lambda drawn: np.mean(truth[drawn] == answers[drawn]))
    return ContextFacts(
        count=len(rows),
        accuracy=float(np.mean(truth == answers)),
        average="macro",
        precision=precision,
        recall=recall,
        f1=f1,
        intervals={"accuracy": interval(draws)},
        classes=tuple(
            ContextClass(name, int(counts[i]), *(float(values[i]) for values in by_class))
            for i, name in enumerate(names)
        ),
    )
