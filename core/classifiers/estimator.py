"""What scikit-learn and SHAP ask of a fitted classifier."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError


class Estimator(ABC):
    """A frozen estimator: ``fit`` changes nothing. scikit-learn is imported only if it calls."""

    @abstractmethod
    def predict(self, texts: Iterable[str]) -> Any: ...

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """(texts, 2): the probability of no stress, then of stress.

        ``texts`` is a list, an array, a Series, or a table of one column.
        """
        if getattr(texts, "shape", ())[1:] == (1,):
            texts = np.asarray(texts, dtype=object)[:, 0]
        elif len(getattr(texts, "shape", ())) > 1:
            raise InputError("predict_proba takes one column of texts. Select it first.")
        stress = self.predict(texts).stress
        return np.column_stack([1 - stress, stress])

    @property
    def classes_(self) -> Ints:
        return np.array([0, 1])

    def fit(self, texts: object, labels: object = None) -> Self:
        """Does nothing. ``phraselens.train`` makes a new model."""
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {}

    def __sklearn_clone__(self) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=False),
            classifier_tags=ClassifierTags(multi_class=False),
            input_tags=InputTags(string=True, one_d_array=True),
        )
