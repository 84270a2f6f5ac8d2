"""Do the phrases tied to the situation fall on the words that people marked as the cause?"""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from ...arrays import Bools, Floats
from ...classifiers.classifier import Classifier
from ...errors import InputError
from ...phrases.constraints import Settings
from ...phrases.explain import Explainer
from ...progress import Progress
from ...statistics import bootstrap, interval
from ...training.posts.causes import MarkedPost, clause_slices
from .records import SOURCES, CauseEvidence, Coverage, Sizes

METHODS = (
    SOURCES["dependent"],
    SOURCES["independent"],
    "The most stressed clauses",
    "The opening words",
    "A TF-IDF clause picker",
)
RIDGE = 3


class ClausePicker:
    """A control with no transformer, which learns from word counts which clauses people mark.

    It is a ridge regression from a clause's TF-IDF vector to the share of it that is marked.
    """

    def __init__(self, posts: Sequence[MarkedPost]) -> None:
        rows = [clause for post in posts if post.marked.any() for clause in post.clauses()]
        if not rows:
            raise InputError("No post that the control learns from holds one of its quotations.")
        counts = TfidfVectorizer(token_pattern=r"\w+|\S", sublinear_tf=True)
        self._model = make_pipeline(counts, Ridge(RIDGE)).fit(*zip(*rows, strict=True))

    def pick(self, text: str, characters: int) -> Bools:
        return best_clauses(text, self._model.predict, characters)


def evaluate_causes(
    model: Classifier,
    posts: Sequence[MarkedPost],
    settings: Settings,
    progress: Progress,
    picker: ClausePicker | None = None,
) -> CauseEvidence:
    """Characters are pooled over the posts in which a quotation is found and phrases fit.

    A post with an empty set counts, with none of its marks covered.
    """
    sharing = 0
    counts = []  # [post, method]: marked and highlighted, marked, highlighted, all
    for done, post in enumerate(posts, 1):
        if (marked := post.marked).any() and (masks := _highlights(post.text, model, settings)):
            masks += [picker.pick(post.text, int(masks[0].sum()))] if picker else []
            sharing += bool((masks[0] & masks[1]).any())
            counts.append([[(m & marked).sum(), marked.sum(), m.sum(), m.size] for m in masks])
        progress(done / len(posts))
    if not counts:
        raise InputError("No post both holds one of its quotations and admits an explanation.")
    table = np.array(counts)
    draws = bootstrap(len(table), lambda drawn: table[drawn].sum(0))
    both, marks, shown, size = np.stack([table.sum(0), *draws]).T
    lifts = both / marks / (np.maximum(shown, 1) / size)  # [method, real posts and then each draw]
    return CauseEvidence(
        model=model.name,
        model_checksum=model.checksum,
        context_set=model.context_set,
        posts=len(counts),
        alpha=settings.alpha,
        preset=settings.preset,
        sharing=sharing,
        constraints=Sizes.of(settings.constraints),
        rows=tuple(
            Coverage(
                method,
                float(both[row, 0] / marks[row, 0]),
                float(shown[row, 0] / size[row, 0]),
                float(lifts[row, 0]),
                interval(lifts[row, 1:]),
                interval(lifts[0, 1:] - lifts[row, 1:]),
            )
            for row, method in enumerate(METHODS[: len(lifts)])
        ),
    )


def _highlights(text: str, model: Classifier, settings: Settings) -> list[Bools]:
    """Each method's characters. The controls get as many as the first method has."""
    result = Explainer(text, model).explain(settings)
    if not (result.dependent and result.independent):
        return []
    masks = [np.zeros(len(text), dtype=bool) for _ in range(2)]
    for mask, found in zip(masks, (result.dependent, result.independent), strict=True):
        for phrase in found.phrases:
            mask[phrase.start : phrase.end] = True
    size = int(masks[0].sum())
    stressed = best_clauses(text, lambda clauses: model.predict(clauses).stress, size)
    return [*masks, stressed, np.arange(len(text)) < size]


def best_clauses(text: str, score: Callable[[list[str]], Floats], characters: int) -> Bools:
    """The best clauses, however many and however short, until they hold these characters."""
    clauses, picked = clause_slices(text), np.zeros(len(text), dtype=bool)
    for index in np.argsort(-score([text[clause] for clause in clauses])):
        if picked.sum() < characters:
            picked[clauses[index]] = True
    return picked
