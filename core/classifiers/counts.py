"""Models that read a text as a bag of words."""

import json
import re
from collections.abc import Callable, Sequence

import numpy as np
from safetensors.numpy import load_file

from ..arrays import Floats, Ints
from ..registry.folders import ModelFolder
from .classifier import Classifier, Scores, SpanScorer
from .count_heads import FROM_SUMS, HEADS

_TOKEN = re.compile(r"\b\w\w+\b")  # CountVectorizer's default
_TEXTS_AT_ONCE = 64
_SPANS_AT_ONCE = 1024


class _Task:
    """One classifier, with the vocabulary that was fitted for it."""

    def __init__(self, folder: ModelFolder, task: str) -> None:
        words = json.loads((folder.path / f"{task}.json").read_bytes())
        self.vocabulary = {word: index for index, word in enumerate(words)}
        self.weights = load_file(folder.path / f"{task}.safetensors")
        self.head = HEADS[folder.kind]
        self.from_sums = FROM_SUMS.get(folder.kind)

    def count(self, texts: Sequence[str]) -> tuple[Floats, Ints]:
        """Counts (texts, words that occur), and those words' places in the vocabulary."""
        found = [
            (row, self.vocabulary[token])
            for row, text in enumerate(texts)
            for token in _TOKEN.findall(text.lower())
            if token in self.vocabulary
        ]
        rows, words = np.array(found, dtype=np.int64).reshape(-1, 2).T
        columns, places = np.unique(words, return_inverse=True)
        counts = np.zeros((len(texts), len(columns)))
        np.add.at(counts, (rows, places), 1)
        return counts, columns

    def predict(self, texts: Sequence[str]) -> Floats:
        parts = (texts[i : i + _TEXTS_AT_ONCE] for i in range(0, len(texts), _TEXTS_AT_ONCE))
        return np.concatenate([self.head(self.weights, *self.count(part)) for part in parts])

    def span_scorer(self, words: Sequence[str]) -> Callable[[Ints, Ints], Floats]:
        """A span's counts, or its sums, are the difference of two running totals over the words."""
        counts, columns = self.count(["", *words])
        totals = (counts @ self.weights["words"][columns] if self.from_sums else counts).cumsum(0)

        def score(first: Ints, last: Ints) -> Floats:
            spans = totals[last] - totals[first]
            if self.from_sums:
                return self.from_sums(self.weights, spans)
            return self.head(self.weights, spans, columns)

        return lambda first, last: np.concatenate(
            [
                score(first[i : i + _SPANS_AT_ONCE], last[i : i + _SPANS_AT_ONCE])
                for i in range(0, len(first), _SPANS_AT_ONCE)
            ]
        )


class _OneContext:
    """In place of the context task, for a model that was trained without contexts."""

    def predict(self, texts: Sequence[str]) -> Floats:
        return np.ones((len(texts), 1))

    def span_scorer(self, words: Sequence[str]) -> Callable[[Ints, Ints], Floats]:
        return lambda first, last: np.ones((len(first), 1))


class CountClassifier(Classifier):
    """A bnb, mnb, svm or mlp model folder."""

    costly = False

    def __init__(self, name: str, folder: ModelFolder) -> None:
        super().__init__(name, folder.checksum, dict(folder.settings["context_sets"]))
        self.folder, self._stress = folder, _Task(folder, "stress")
        self._context = _Task(folder, "context") if self.contexts[1:] else _OneContext()

    def span_scorer(self, text: str, starts: Ints, ends: Ints) -> SpanScorer:
        """Quicker than reading each span's text, and equal to it."""
        words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        stress, context = (task.span_scorer(words) for task in (self._stress, self._context))
        return lambda first, last: Scores(stress(first, last)[:, 1], context(first, last))

    def _predict(self, texts: Sequence[str]) -> Scores:
        return Scores(self._stress.predict(texts)[:, 1], self._context.predict(texts))

    def can_read(self, text: str) -> bool:
        """It also needs one word that it counts, or its score would be its prior."""
        return any(map(self.knows, _TOKEN.findall(text.lower()))) and super().can_read(text)

    def knows(self, word: str) -> bool:
        return word in self._stress.vocabulary
