"""Our phrases against SHAP, LIME and chance: same posts, model and number of words.

Sufficiency is the fall in stress when only the highlighted words are kept (lower is better), and
comprehensiveness the fall when they are removed (higher is better), as in DeYoung et al. 2020.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from itertools import compress
from typing import Any

import numpy as np

from ...arrays import Bools, Floats
from ...classifiers.classifier import Classifier
from ...errors import InputError
from ...phrases.constraints import Settings
from ...phrases.explain import Explainer
from ...phrases.result import PHRASE_SETS, Explanation
from ...progress import Progress
from ...words import find_words
from ..facts.figures import RESAMPLES, interval
from . import rivals
from .records import MEASURES, ComparisonEvidence, MethodRow

OURS = "PhraseLens"


def compare(
    model: Classifier,
    texts: Sequence[str],
    grid: Sequence[Settings],
    lime_samples: int,
    progress: Progress,
) -> ComparisonEvidence:
    """Each method runs with two seeds. A rival highlights its top words, as many as we do."""
    methods: dict[str, Callable[[Classifier, Sequence[str], int], Floats]] = {
        "SHAP": rivals.by_shap,
        "LIME": partial(rivals.by_lime, samples=lime_samples),
        "Random": rivals.by_chance,
    }
    seeds = (grid[0].seed, grid[0].seed + 1)
    rivals.by_shap(model, ["warm", "up", "the", "compiler"], 0)
    measured: defaultdict[tuple[Settings, str, str], list[list[float]]] = defaultdict(list)
    for done, text in enumerate(texts, 1):
        passage = (whole := Explainer(text, model)).passages[whole.most_stressed]
        post = text[passage.start : passage.end]
        words = post.split()
        theirs: dict[str, tuple[list[Floats], float]] = {}
        for settings in grid:
            ours, seconds = _timed(partial(_explain, post, model, settings), seeds)
            if not ours[0].dependent:
                continue
            theirs = theirs or {
                name: _timed(partial(method, model, words), seeds)
                for name, method in methods.items()
            }
            for kind in PHRASE_SETS:
                masks = [_highlighted(post, getattr(result, kind)) for result in ours]
                measured[settings, kind, OURS].append([*_measure(model, words, *masks), seconds])
                for name, (weights, spent) in theirs.items():
                    tops = [_top(each, int(masks[0].sum())) for each in weights]
                    measured[settings, kind, name].append([*_measure(model, words, *tops), spent])
        progress(done / len(texts))
    if not measured:
        raise InputError("The constraints admit no explanation of any of these posts.")
    return ComparisonEvidence(
        model=model.name,
        model_checksum=model.checksum,
        context_set=model.context_set,
        posts=len(texts),
        lime_samples=lime_samples,
        versions={name: version(name) for name in ("shap", "lime")},
        rows=tuple(
            _row(settings, kind, name, np.array(rows), np.array(measured[settings, kind, OURS]))
            for (settings, kind, name), rows in measured.items()
        ),
    )


def _explain(post: str, model: Classifier, settings: Settings, seed: int) -> Any:
    return Explainer(post, model).explain(replace(settings, seed=seed))


def _timed(method: Callable[[int], Any], seeds: Sequence[int]) -> tuple[list[Any], float]:
    """Processor seconds, which other work on the machine disturbs less than the clock's."""
    started = time.process_time()
    return [method(seed) for seed in seeds], (time.process_time() - started) / len(seeds)


def _highlighted(post: str, found: Explanation) -> Bools:
    starts = find_words(post).starts
    return np.asarray(
        np.any([(p.start <= starts) & (starts < p.end) for p in found.phrases], axis=0)
    )


def _top(importance: Floats, count: int) -> Bools:
    return np.isin(np.arange(len(importance)), np.argsort(-importance, kind="stable")[:count])


def _measure(model: Classifier, words: Sequence[str], mask: Bools, again: Bools) -> list[float]:
    """All of ``MEASURES`` but the time. Stability is the two seeds' Jaccard overlap."""
    picks = (np.ones_like(mask), mask, ~mask)
    whole, kept, rest = model.predict([" ".join(compress(words, pick)) for pick in picks]).stress
    fragments = (np.diff(mask.astype(int), prepend=0) == 1).sum()
    return [whole - kept, whole - rest, (mask & again).sum() / (mask | again).sum(), fragments]


def _row(settings: Settings, kind: Any, method: str, rows: Floats, ours: Floats) -> MethodRow:
    """Means, and for each a paired bootstrap interval of the difference from ours."""
    draws = np.random.default_rng(0).integers(len(rows), size=(RESAMPLES, len(rows)))
    gaps = (rows - ours)[draws].mean(axis=1)
    return MethodRow(
        alpha=settings.alpha,
        boundaries=settings.constraints.boundaries,
        kind=kind,
        method=method,
        **dict(zip(MEASURES, rows.mean(axis=0).tolist(), strict=True)),
        difference={name: interval(gaps[:, i]) for i, name in enumerate(MEASURES)},
    )
