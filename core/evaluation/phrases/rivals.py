"""Other ways to choose a post's words: SHAP, LIME and chance. They need the benchmark extra.

Each returns an importance for every whitespace-separated word. SHAP and LIME run at their own
defaults, but for splitting words as we do, and for the number of LIME's samples.
"""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...classifiers.classifier import Classifier
from ...errors import InputError

try:
    import shap
    from lime.lime_text import LimeTextExplainer
except ImportError:
    raise InputError(
        'This needs SHAP and LIME: pip install ".[benchmark]" in a checkout.'
    ) from None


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


def by_chance(model: Classifier, words: Sequence[str], seed: int) -> Floats:
    """Any words."""
    return np.random.default_rng([seed, len(words)]).random(len(words))
