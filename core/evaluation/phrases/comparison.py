"""Our phrases against SHAP, LIME and chance: same posts, model and number of words.

Sufficiency is the fall in stress when only the highlighted words are kept (lower is better), and
comprehensiveness the fall when they are removed (higher is better), as in DeYoung et al. 2020.

Each rival gives an importance to every whitespace-separated word. SHAP and LIME run at their own
defaults, but for splitting words as we do, and for the number of LIME's samples.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from itertools import compress
from typing import Any

import numpy as np

from ...arrays import Bools, Floats
from ...classifiers.classifier import Classifier
from ...errors import InputError
from ...phrases.constraints import DRIVER_SHARE, Boundaries, Settings
from ...phrases.drivers import find_drivers
from ...phrases.explain import Explainer
from ...phrases.post import ScoredPost
from ...phrases.result import PHRASE_SETS, Drivers, Explanation
from ...progress import Progress
from ...statistics import bootstrap, interval
from ...text.words import find_words
from .records import MEASURES, ComparisonEvidence, MethodRow

try:
    import shap
    from lime.lime_text import LimeTextExplainer
except ImportError:
    raise InputError(
        'This needs SHAP and LIME: pip install ".[benchmark]" in a checkout.'
    ) from None

OURS = "PhraseLens"
Contest = tuple[float, Boundaries, Any]
"""α, boundaries, and the kind of phrases."""
Attempt = tuple[Contest, list[Explanation | Drivers], float]
"""Our phrases with each of two seeds, and the time that one search took."""


def compare(
    model: Classifier,
    texts: Sequence[str],
    grid: Sequence[Settings],
    lime_samples: int,
    progress: Progress,
    driver_share: float = DRIVER_SHARE,
) -> ComparisonEvidence:
    """Each method runs with two seeds. A rival highlights its top words, as many as we do."""
    seeds = (grid[0].seed, grid[0].seed + 1)
    by_shap(model, ["warm", "up", "the", "compiler"], 0)
    measured: defaultdict[tuple[Contest, str], list[list[float]]] = defaultdict(list)
    for done, text in enumerate(texts, 1):
        passage = (whole := ScoredPost(text, model)).passages[whole.most_stressed]
        post = text[passage.start : passage.end]
        found = find_words(post)
        words = [post[start:end] for start, end in zip(found.starts, found.ends, strict=True)]
        entries = list(_ours(post, model, grid, driver_share, seeds))
        theirs = _theirs(model, words, seeds, lime_samples) if entries else {}
        for contest, ours, seconds in entries:
            masks = [_highlighted(post, each) for each in ours]
            measured[contest, OURS].append([*_measure(model, words, *masks), seconds])
            for name, (weights, spent) in theirs.items():
                tops = [_top(each, int(masks[0].sum())) for each in weights]
                measured[contest, name].append([*_measure(model, words, *tops), spent])
        progress(done / len(texts))
    if not measured:
        raise InputError("The constraints admit no explanation of any of these posts.")
    return ComparisonEvidence(
        model=model.name,
        model_checksum=model.checksum,
        context_set=model.context_set,
        posts=len(texts),
        lime_samples=lime_samples,
        driver_share=driver_share,
        versions={name: version(name) for name in ("shap", "lime")},
        rows=tuple(
            _row(contest, name, np.array(rows), np.array(measured[contest, OURS]))
            for (contest, name), rows in measured.items()
        ),
    )


def by_shap(model: Classifier, words: Sequence[str], seed: int) -> Floats:
    """The partition explainer, which is what ``shap.Explainer`` picks for text."""
    masker = shap.maskers.Text(r"\s+")
    explainer = shap.Explainer(
        lambda texts: model.predict(map(str, texts)).stress, masker, seed=seed
    )
    return np.asarray(explainer([" ".join(words)], silent=True).values[0], dtype=float)


def by_lime(model: Classifier, words: Sequence[str], seed: int, samples: int) -> Floats:
    """Each word counts by its position, and is removed rather than replaced."""

    def probabilities(texts: Sequence[str]) -> Floats:
        stress = model.predict(texts).stress
        return np.column_stack([1 - stress, stress])

    explainer = LimeTextExplainer(
        split_expression=r"\s+",
        bow=False,
        mask_string="",
        feature_selection="none",
        random_state=seed,
    )
    found = explainer.explain_instance(" ".join(words), probabilities, num_samples=samples)
    weights = dict(found.as_map()[1])
    return np.array([weights[place] for place in range(len(words))])


def _ours(
    post: str, model: Classifier, grid: Sequence[Settings], share: float, seeds: Sequence[int]
) -> Iterator[Attempt]:
    drivers, seconds = _timed(partial(find_drivers, post, model, share), seeds)
    if drivers[0].phrases:
        yield (0.0, "words", "drivers"), drivers, seconds
    for settings in grid:
        results, seconds = _timed(partial(_explain, post, model, settings), seeds)
        for kind in PHRASE_SETS if results[0].dependent else ():
            contest = (settings.alpha, settings.constraints.boundaries, kind)
            yield contest, [getattr(result, kind) for result in results], seconds


def _theirs(
    model: Classifier, words: Sequence[str], seeds: Sequence[int], lime_samples: int
) -> dict[str, tuple[list[Floats], float]]:
    """SHAP's partition explainer draws nothing at random, so one run stands for both seeds."""

    def chance(seed: int) -> Floats:
        return np.random.default_rng([seed, len(words)]).random(len(words))

    weights, seconds = _timed(partial(by_shap, model, words), seeds[:1])
    return {
        "SHAP": (weights * len(seeds), seconds),
        "LIME": _timed(partial(by_lime, model, words, samples=lime_samples), seeds),
        "Random": _timed(chance, seeds),
    }


def _explain(post: str, model: Classifier, settings: Settings, seed: int) -> Any:
    return Explainer(post, model).explain(replace(settings, seed=seed))


def _timed(method: Callable[[int], Any], seeds: Sequence[int]) -> tuple[list[Any], float]:
    """Processor seconds, which other work on the machine disturbs less than the clock's."""
    started = time.process_time()
    return [method(seed) for seed in seeds], (time.process_time() - started) / len(seeds)


def _highlighted(post: str, found: Explanation | Drivers) -> Bools:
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


def _row(contest: Contest, method: str, rows: Floats, ours: Floats) -> MethodRow:
    """Means, and for each a paired bootstrap interval of the difference from ours."""
    gaps = bootstrap(len(rows), lambda drawn: (rows - ours)[drawn].mean(axis=0))
    return MethodRow(
        *contest,
        method,
        **dict(zip(MEASURES, rows.mean(axis=0).tolist(), strict=True)),
        difference={name: interval(gaps[:, i]) for i, name in enumerate(MEASURES)},
    )
