"""Swanson et al.'s experiment: the stress and entropy of posts and of their two explanations."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import wilcoxon

from ...arrays import Floats, entropy
from ...classifiers.classifier import Classifier
from ...errors import InputError
from ...phrases.constraints import Settings
from ...phrases.explain import Explainer
from ...phrases.result import PHRASE_SETS, STRESSED, Result
from ...progress import Progress
from ...training.posts.examples import LabelledPost

SOURCES = ("original", *PHRASE_SETS)
BINS = 10


def stressed_posts(model: Classifier, posts: Sequence[LabelledPost]) -> list[str]:
    """As in the paper: those labelled stressed, in one of the model's contexts or in none given."""
    texts = [
        post.text for post in posts if post.stressed and post.context in (*model.contexts, None)
    ]
    if not texts:
        raise InputError(
            f"No post is labelled as stressed in the contexts ({', '.join(model.contexts)})."
        )
    return texts


def evaluate_explanations(
    model: Classifier, texts: Sequence[str], grid: Sequence[Settings], progress: Progress
) -> dict[str, Any]:
    """One run for each of the settings. Only aggregates are kept, never a post."""
    measured: defaultdict[Settings, list[dict[str, float]]] = defaultdict(list)
    for done, text in enumerate(texts, 1):
        explainer = Explainer(text, model)
        for settings in grid:
            result = explainer.explain(settings)
            if result.dependent:
                measured[settings].append(_measure(result))
        progress(done / len(texts))
    if not measured:
        raise InputError("The constraints admit no explanation of any of these posts.")
    most_entropy = float(np.log(len(model.contexts)))
    limits = vars(grid[0].constraints)
    return {
        "model": model.name,
        "model_checksum": model.checksum,
        "context_set": model.context_set,
        "posts": len(texts),
        "constraints": {name: value for name, value in limits.items() if name != "boundaries"},
        "seed": grid[0].seed,
        "most_entropy": most_entropy,
        "runs": [_summarise(settings, rows, most_entropy) for settings, rows in measured.items()],
    }


def _measure(result: Result) -> dict[str, float]:
    row = {
        "flagged": float(result.stressed),
        "relaxed": float(result.boundaries != result.settings.constraints.boundaries),
        "original stress": result.stress,
        "original entropy": float(entropy(np.array(list(result.context.values())))),
    }
    for kind in PHRASE_SETS:
        found = getattr(result, kind)
        row |= {f"{kind} {name}": getattr(found, name) for name in ("stress", "entropy", "reward")}
        row[f"{kind} phrases"] = len(found.phrases)
        row[f"{kind} stressed"] = sum(phrase.stress >= STRESSED for phrase in found.phrases)
    return row


def _summarise(settings: Settings, rows: list[dict[str, float]], most: float) -> dict[str, Any]:
    column = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    run: dict[str, Any] = {
        "boundaries": settings.constraints.boundaries,
        "search": settings.search,
        "alpha": settings.alpha,
        "explained": len(rows),
        "flagged": int(column["flagged"].sum()),
        "relaxed": int(column["relaxed"].sum()),
    }
    for source in SOURCES:
        run[source] = {}
        for name, top in (("stress", 1.0), ("entropy", most)):
            values = np.minimum(column[f"{source} {name}"], top)
            run[source] |= {
                name: float(values.mean()),
                f"{name}_sd": float(values.std()),
                f"{name}_histogram": np.histogram(values, BINS, (0, top))[0].tolist(),
            }
    for kind in PHRASE_SETS:
        # The page shows phrases only for the posts that the model flags, so those count here.
        shown = column[f"{kind} phrases"] @ column["flagged"]
        stressed = column[f"{kind} stressed"] @ column["flagged"]
        run[kind]["reward"] = float(column[f"{kind} reward"].mean())
        run[kind]["stressed_phrases"] = float(stressed / shown) if shown else None
    run["wilcoxon"] = [
        {"measure": name, "between": pair, "p": _p(*(column[f"{side} {name}"] for side in pair))}
        for name in ("stress", "entropy")
        for pair in (list(PHRASE_SETS), *([kind, "original"] for kind in PHRASE_SETS))
    ]
    return run


def _p(one: Floats, other: Floats) -> float:
    """Two-sided, by the signed-rank test."""
    return float(wilcoxon(one, other).pvalue) if (one != other).any() else 1.0
