"""Swanson et al.'s experiment: the stress and entropy of posts and of their two explanations."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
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
    """As in the paper: those labelled stressed, in one of the model's contexts or in none given."""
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


def _summarise(settings: Settings, rows: list[dict[str, float]], most: float) -> Run:
    column = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    return Run(
        boundaries=settings.constraints.boundaries,
        search=settings.search,
        alpha=settings.alpha,
        explained=len(rows),
        flagged=int(column["flagged"].sum()),
        relaxed=int(column["relaxed"].sum()),
        original=_spread(column, "original", most),
        dependent=_phrase_spread(column, "dependent", most),
        independent=_phrase_spread(column, "independent", most),
        wilcoxon=tuple(
            SignedRankTest(name, pair, _p(*(column[f"{side} {name}"] for side in pair)))
            for name in ("stress", "entropy")
            for pair in PAIRS
        ),
    )


def _spread(column: Mapping[str, Floats], source: str, most_entropy: float) -> Spread:
    return Spread(
        *_distribution(column[f"{source} stress"], 1.0),
        *_distribution(column[f"{source} entropy"], most_entropy),
    )


def _phrase_spread(column: Mapping[str, Floats], kind: str, most_entropy: float) -> Spread:
    # The page shows phrases only for the posts that the model flags, so those count here.
    shown = column[f"{kind} phrases"] @ column["flagged"]
    stressed = column[f"{kind} stressed"] @ column["flagged"]
    return replace(
        _spread(column, kind, most_entropy),
        reward=float(column[f"{kind} reward"].mean()),
        stressed_phrases=float(stressed / shown) if shown else None,
    )


def _distribution(values: Floats, top: float) -> tuple[float, float, tuple[int, ...]]:
    values = np.minimum(values, top)
    counts = np.histogram(values, BINS, (0, top))[0]
    return float(values.mean()), float(values.std()), tuple(counts.tolist())


def _p(one: Floats, other: Floats) -> float:
    """Two-sided, by the signed-rank test."""
    return float(wilcoxon(one, other).pvalue) if (one != other).any() else 1.0
