"""The contract that every stress and context model meets."""

import copy
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from ..label import STRESS, ScoreLabel
from ..registry.folders import SHIPPED, ModelFolder
from ..registry.kinds import Role
from ..registry.load import load
from ..registry.seen import count_seen
from ..text.language import ENGLISH, readable
from ..text.limits import check_text
from ..text.rules import AS_WRITTEN
from .estimator import Estimator
from .scores import Scores, SpanScorer

__all__ = ["NO_CONTEXTS", "Classifier", "Scores", "SpanScorer"]

NO_CONTEXTS = ("none", ("any",))
"""The context set of a model that was trained without contexts."""


class Classifier(Estimator):
    """A stress model and a context model, scored together. Safe to share between threads."""

    costly = True
    """Whether scoring every span of a post is too slow for someone who is waiting."""
    folder: ModelFolder | None = None
    spelling = AS_WRITTEN
    """The rules by which a text is respelled before the model reads it."""

    def __init__(self, name: str, checksum: str, context_sets: Mapping[str, Sequence[str]]) -> None:
        self.name = name
        self.checksum = checksum
        self.context_sets = {key: tuple(names) for key, names in context_sets.items()}
        self.context_set = next(iter(self.context_sets))

    @property
    def contexts(self) -> tuple[str, ...]:
        """The names of the columns of ``Scores.context``."""
        return self.context_sets[self.context_set]

    @property
    def labelling(self) -> Mapping[str, Any] | None:
        """How its training labels were read, unless they were plain labels of stress."""
        return self.folder.settings.get("label") if self.folder else None

    @property
    def label(self) -> ScoreLabel:
        """What ``Scores.stress`` is the probability of."""
        return (
            ScoreLabel(self.labelling["name"], self.labelling["rule"]) if self.labelling else STRESS
        )

    def count_seen(self, texts: Iterable[str]) -> int | None:
        """How many of these it was trained on. ``None`` where it keeps no record."""
        return count_seen(self.folder.path, texts) if self.folder else None

    def using(self, context_set: str | None) -> Self:
        """The same model, answering with another of its context sets."""
        if context_set is None or context_set == self.context_set:
            return self
        if not isinstance(context_set, str) or context_set not in self.context_sets:
            raise InputError(
                f"The model {self.name} has no context set '{context_set}'. "
                f"It has: {', '.join(self.context_sets)}."
            )
        other = copy.copy(self)
        other.context_set = context_set
        return other

    def predict(self, texts: Iterable[str]) -> Scores:
        """Score each text, whole."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise InputError("predict takes a list of texts.")
        listed = [check_text(text) for text in texts]
        if not listed:
            return Scores(np.zeros(0), np.zeros((0, len(self.contexts))))
        return self._predict(listed)

    def spell(self, text: str) -> str:
        """What the model is given to read."""
        return self.spelling.spell(text)

    def can_read(self, text: str) -> bool:
        """If not, the text's score is only the model's prior."""
        folder = self.folder
        english = bool(folder and folder.settings.get(ENGLISH, folder.path.parent == SHIPPED))
        return readable(self.spell(text), self.knows, english=english)

    def span_scorer(self, text: str, starts: Ints, ends: Ints) -> SpanScorer:
        """A scorer for runs of the words of ``text``, which lie at these character offsets."""
        return lambda first, last: self._predict(
            [text[start:end] for start, end in zip(starts[first], ends[last - 1], strict=True)]
        )

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        """A model goes to another process as the path of its folder."""
        if self.folder is None:
            raise TypeError("Only a model with a folder of its own can be pickled.")
        return _reopened, (self.folder.path, self.context_set)

    def __repr__(self) -> str:
        return f"<PhraseLens model {self.name}: {', '.join(self.contexts)}>"

    @abstractmethod
    def _predict(self, texts: Sequence[str]) -> Scores: ...

    @abstractmethod
    def knows(self, word: str) -> bool:
        """Whether this lower-case word means anything to the model."""


def _reopened(folder: Path, context_set: str) -> Classifier:
    model: Classifier = load(folder, Role.STRESS)
    return model.using(context_set)
