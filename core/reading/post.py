"""Explaining one post: the phrases behind its stress, beside its signs."""

from pathlib import Path

from ..classifiers.classifier import Classifier
from ..phrases.constraints import Constraints, Settings, preset_settings
from ..phrases.explain import Explainer, model_for
from ..phrases.result import Result
from ..signs.result import NOT_READ
from ..text.limits import EXPLAINED_CHARACTERS, check_post
from .pipeline import find_signs


def explain(
    text: str,
    model: Classifier | str | Path | None = None,
    constraints: Constraints | None = None,
    alpha: float = 10.0,
    search: str = "mcts",
    seed: int = 0,
    *,
    budget: int | None = None,
    passage: int | None = None,
    contexts: str | None = None,
    preset: str | None = None,
    signs: bool = True,
) -> Result:
    """Find the context-dependent and context-independent phrases that explain a post's stress.

    ``alpha`` weighs context against stress. ``search`` is ``"mcts"``, ``"exact"`` or ``"paper"``,
    and ``budget`` its rollouts. Of a long post, the most stressed passage is explained, or the
    one with the index ``passage``. ``contexts`` picks one of the model's context sets.

    ``preset="plain"`` gives the page's settings, which the other arguments override: two sets of
    whole clauses that share no word, by areas of life, in every stressed passage. With
    ``signs=False`` the post is not read for signs.
    """
    usual = preset_settings(preset)
    limits = usual.constraints if constraints is None else constraints
    settings = Settings(limits, alpha, search, seed, budget, usual.relax, None, preset, bool(signs))
    check_post(text, EXPLAINED_CHARACTERS)
    explainer = explainer_of(text, model_for(model, contexts, preset), settings)
    whole = preset and passage is None
    return (explainer.explain_all if whole else explainer.explain)(settings, passage)


def explainer_of(text: str, model: Classifier, settings: Settings) -> Explainer:
    """The post, scored, and read for signs if the settings ask for them."""
    return Explainer(text, model, find_signs(text) if settings.signs else NOT_READ)
