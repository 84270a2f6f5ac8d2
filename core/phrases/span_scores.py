"""The scores of a passage's spans. No setting changes them, so each is computed at most once."""

import numpy as np

from ..arrays import Floats, Ints, entropy
from ..classifiers.scores import SpanScorer
from ..progress import Progress

SPANS_PER_REPORT = 128


class SpanScores:
    """Tables indexed [first, last], filled on demand."""

    def __init__(self, scorer: SpanScorer, size: int, contexts: int) -> None:
        self._scorer = scorer
        self._known = np.zeros((size + 1, size + 1), dtype=bool)
        self.stress = np.zeros((size + 1, size + 1))
        self.entropy = np.zeros((size + 1, size + 1))
        self.context = np.zeros((size + 1, size + 1, contexts))

    def fill(self, first: Ints, last: Ints, progress: Progress | None = None) -> None:
        """Score those of these spans that have no score yet, shortest first."""
        new = np.unique((first * len(self._known) + last)[~self._known[first, last]])
        first, last = np.divmod(new, len(self._known))
        order = np.argsort(last - first, kind="stable")
        work = np.cumsum((last - first)[order])
        step = SPANS_PER_REPORT if progress else max(1, len(order))
        for done in range(0, len(order), step):
            part = order[done : done + step]
            where = first[part], last[part]
            scores = self._scorer(*where)
            self.stress[where], self.context[where] = scores.stress, scores.context
            self.entropy[where] = entropy(scores.context)
            self._known[where] = True
            if progress:
                progress(float(work[done + len(part) - 1] / work[-1]))

    def rewards(self, first: Ints, last: Ints, weight: float) -> Floats:
        """Each span's stress + weight × entropy. An explanation's reward is the mean of these.

        ``weight`` is −α for the context-dependent explanation, and α for the independent one.
        """
        if not self._known[first, last].all():
            self.fill(first, last)
        return np.asarray(self.stress[first, last] + weight * self.entropy[first, last])
