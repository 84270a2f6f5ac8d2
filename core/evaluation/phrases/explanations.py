"""Swanson et al.'s experiment: the stress and entropy of posts and of their two explanations."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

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
from .records import ExplanationEvidence, Run, SignedRankTest, Sizes, Source, Spread

PAIRS: tuple[tuple[Source, Source], ...] = (
    ("dependent", "independent"),
    ("dependent", "original"),
    ("independent", "original"),
)
BINS = 10


def stressed_posts(model: Classifier, posts: Sequence[LabelledPost]) -> list[str]:
    """The posts that the paper explains: labelled stressed, with a known context or none."""
    if len(model.contexts) == 1:
        raise InputError(f"This experiment is about contexts, and {model.name} has none.")
    known = {None, *(name for names in model.context_sets.values() for name in names)}
    texts = [post.text for post in posts if post.stressed and post.context in known]
    if not texts:
        raise InputError(
            f"No post is labelled as stressed in the contexts ({', '.join(model.contexts)})."
        )
    return texts


def evaluate_explanations(
    model: Classifier, texts: Sequence[str], grid: Sequence[Settings], progress: Progress
) -> ExplanationEvidence:
    """One run for each of the settings. Only aggregates are kept, never a post."""
    measured: defaultdict[Settings, list[Result]] = defaultdict(list)
    for done, text in enumerate(texts, 1):
        explainer = Explainer(text, model)
        for settings in grid:
            result = explainer.explain(settings)
            if result.dependent:
                measured[settings].append(result)
        progress(done / len(texts))
    if not measured:
        raise InputError("The constraints admit no explanation of any of these posts.")
    most_entropy = float(np.log(len(model.contexts)))
    return ExplanationEvidence(
        model=model.name,
        model_checksum=model.checksum,
        context_set=model.context_set,
        posts=len(texts),
        constraints=Sizes.of(grid[0].constraints),
        seed=grid[0].seed,
        most_entropy=most_entropy,
        runs=tuple(_summarise(settings, rows, most_entropy) for settings, rows in measured.items()),
    )


def _summarise(settings: Settings, results: Sequence[Result], most_entropy: float) -> Run:
    whole = [(r.stress, float(entropy(np.array([*r.context.values()])))) for r in results]
    figures = {"original": np.array(whole).T}  # by source: [stress or entropy, post]
    spreads = {"original": _spread(figures["original"], most_entropy)}
    for kind in PHRASE_SETS:
        found = [getattr(result, kind) for result in results]
        figures[kind] = np.array([(each.stress, each.entropy) for each in found]).T
        # The page shows phrases only for the posts that the model flags, so those count here.
        shown = [p.stress for r in results if r.stressed for p in getattr(r, kind).phrases]
        spreads[kind] = replace(
            _spread(figures[kind], most_entropy),
            reward=float(np.mean([each.reward for each in found])),
            stressed_phrases=float(np.mean(np.array(shown) >= STRESSED)) if shown else None,
        )
    return Run(
        boundaries=settings.constraints.boundaries,
        search=settings.search,
        alpha=settings.alpha,
        explained=len(results),
        flagged=sum(bool(result.stressed) for result in results),
        relaxed=sum(result.boundaries != settings.constraints.boundaries for result in results),
        **spreads,
        wilcoxon=tuple(
            SignedRankTest(name, pair, _p(*(figures[side][row] for side in pair)))
            for row, name in enumerate(("stress", "entropy"))
            for pair in PAIRS
        ),
    )


def _spread(figures: Floats, most_entropy: float) -> Spread:
    def distribution(values: Floats, top: float) -> tuple[float, float, tuple[int, ...]]:
        values = np.minimum(values, top)
        counts = np.histogram(values, BINS, (0, top))[0]
        return float(values.mean()), float(values.std()), tuple(counts.tolist())

    return Spread(*distribution(figures[0], 1.0), *distribution(figures[1], most_entropy))


def _p(one: Floats, other: Floats) -> float:
    """The two-sided p-value of the signed-rank test."""
    return float(wilcoxon(one, other).pvalue) if (one != other).any() else 1.0
