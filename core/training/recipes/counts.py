"""The four count-based models."""

from functools import partial
from pathlib import Path

from ..posts.counts import train_counts
from ..posts.tables import read_labelled
from .data import DREADDIT_TEST, DREADDIT_TRAIN
from .dreaddit import CONTEXT_SET, FORUMS, TEST
from .recipe import ModelRecipe


def _train(kind: str, data: Path, work: Path, out: Path) -> None:
    posts = read_labelled(data / DREADDIT_TRAIN)
    train_counts(kind, posts, CONTEXT_SET, FORUMS, out)


def _recipe(kind: str, *more_evidence: str) -> ModelRecipe:
    evidence = (f"classifier {TEST}", *more_evidence)
    return ModelRecipe((DREADDIT_TRAIN, DREADDIT_TEST), partial(_train, kind), evidence)


RECIPES = {
    "bnb": _recipe("bnb"),
    "mnb": _recipe("mnb", f"explanations {TEST}", f"comparison {TEST} --alpha 10 0.5"),
    "svm": _recipe("svm"),
    "mlp": _recipe("mlp", f"explanations {TEST}"),
}
