"""Do the phrases tied to the situation fall on the words that people marked as the cause?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Bools
from ...classifiers.classifier import Classifier
from ...errors import InputError
from ...phrases.constraints import Settings
from ...phrases.explain import Explainer
from ...phrases.result import Explanation
from ...progress import Progress
from ...signs.result import NOT_READ
from ...statistics import bootstrap, interval
from ...training.posts.causes import MarkedPost
from .charts import SOURCES
from .clause_picker import ClausePicker
from .records import CauseEvidence, Coverage, Sizes

METHODS = (
    SOURCES["dependent"],
    SOURCES["independent"],
    "The most stressed phrases (α = 0)",
    "The opening words",
    "A TF-IDF clause picker",
)


def evaluate_causes(
    model: Classifier,
    posts: Sequence[MarkedPost],
    settings: Settings,
    progress: Progress,
    picker: ClausePicker | None = None,
) -> CauseEvidence:
    """Characters are pooled over the posts in which a quotation is found and phrases fit."""
    counts = []  # [post, method]: marked and highlighted, marked, highlighted, all
    for done, post in enumerate(posts, 1):
        if (marked := post.marked).any() and (masks := _highlights(post.text, model, settings)):
            masks += [picker.pick(post.text, int(masks[0].sum()))] if picker else []
            counts.append([[(m & marked).sum(), marked.sum(), m.sum(), m.size] for m in masks])
        progress(done / len(posts))
    if not counts:
        raise InputError("No post both holds one of its quotations and admits an explanation.")
    table = np.array(counts)
    draws = bootstrap(len(table), lambda drawn: table[drawn].sum(0))
    both, marks, shown, size = np.stack([table.sum(0), *draws]).T
    lifts = both / marks / (shown / size)  # [method, the real posts and then each draw]
    return CauseEvidence(
        model=model.name,
        model_checksum=model.checksum,
        context_set=model.context_set,
        posts=len(counts),
        alpha=settings.alpha,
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
    """Each method's characters. The opening words are as many as the first method's."""
    explainer, places = Explainer(text, model, NOT_READ), np.arange(len(text))
    result, stressed = (explainer.explain(each) for each in (settings, replace(settings, alpha=0)))

    def covered(found: Explanation) -> Bools:
        return np.asarray(
            np.any([(p.start <= places) & (places < p.end) for p in found.phrases], 0)
        )

    sets = (result.dependent, result.independent, stressed.dependent)
    masks = [covered(found) for found in sets if found]
    return masks and [*masks, places < masks[0].sum()]
