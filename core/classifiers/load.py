"""Finding a model by name or folder."""

from pathlib import Path

from ..registry.kinds import Role
from ..registry.load import load
from .classifier import Classifier


def load_model(name: str | Path | None = None, *, contexts: str | None = None) -> Classifier:
    """A shipped model (transformer, bnb, mnb, svm, mlp) or a model folder.

    A folder that holds two Hugging Face sequence classifiers, in ``stress`` and ``context``, is a
    model too. ``contexts`` picks a context set, such as the transformer's ``"stressors"``.
    """
    model: Classifier = load(name, Role.STRESS)
    return model.using(contexts)


def load_pair(
    stress: str | Path, context: str | Path, *, stress_label: str | None = None
) -> Classifier:
    """Two Hugging Face sequence classifiers, by name or folder, as one model.

    ``stress_label`` names the first model's label for stress, where that is not obvious.
    """
    from .pair import PairClassifier

    return PairClassifier(stress, context, stress_label)


def as_model(model: Classifier | str | Path | None, contexts: str | None = None) -> Classifier:
    """A model, from either a model or its name."""
    return (model if isinstance(model, Classifier) else load_model(model)).using(contexts)
