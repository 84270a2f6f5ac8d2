"""The search for a few runs of words that hold a score when alone, and take it when deleted.

A Bayesian linear model of this one passage gives each word an effect on the log-odds. Each round
draws effects from it (Thompson sampling), finds the best runs for them exactly, has the real model
read the passage without those runs, and learns from the answer.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..progress import Progress
from .runs import RunLimits, best_runs
from .space import State

Reader = Callable[[Bools], Floats]
"""The score of the passage cut down to the words of each row of (texts, words)."""

WORDS_READ = 3000
"""The model reads about this many words in all."""
READINGS = (20, 45)
"""But no fewer and no more than this many passages' worth."""
WINDOWS = (3, 7)
"""First it reads the passage in pieces of these lengths."""
WINDOW, ALONE, WITHOUT = range(3)
NOISE = (0.5, 0.4, 0.12)
"""In log-odds: how far the linear model is trusted to miss each of those kinds of reading."""
SPREAD = 2.5
"""The size of a word's effect, before anything is read."""
NEIGHBOURS = 1.2
"""In words: how far one word's effect tells of another's."""
BOLDNESS = 0.4
"""The share of the model's doubt that a draw explores. It shrinks as the readings run out."""
DRAWS = 12
"""The search ends early if this many draws in a row propose nothing new."""
CLOSE = 0.04
"""Runs are also read alone only if deleting them comes this close to the best so far."""


@dataclass(frozen=True)
class Found:
    """Runs, with the real scores of the passage with only them and without them."""

    state: State
    alone: float
    without: float


class _Effects:
    """Log-odds as a sum of word effects over √length, plus an intercept for each kind of text."""

    def __init__(self, size: int) -> None:
        places, self.size = np.arange(size), size
        alike = 0.7 * np.exp(-np.abs(places[:, None] - places) / NEIGHBOURS) + 0.3 * np.eye(size)
        self.covariance = 10 * np.eye(size + len(NOISE))
        self.covariance[:size, :size] = SPREAD**2 * alike
        self.mean = np.zeros(len(self.covariance))

    def learn(self, kept: Bools, score: float, kind: int) -> None:
        row = np.append(kept / np.sqrt(max(kept.sum(), 1)), np.eye(len(NOISE))[kind])
        score = min(max(score, 1e-6), 1 - 1e-6)
        reach = self.covariance @ row
        gain = reach / (row @ reach + NOISE[kind] ** 2)
        self.mean += gain * (np.log(score / (1 - score)) - row @ self.mean)
        self.covariance -= np.outer(gain, reach)

    def doubts(self, rng: np.random.Generator) -> Floats:
        """(``DRAWS``, words): draws of how far the effects may lie from their mean."""
        spread = np.linalg.cholesky(self.covariance[: self.size, : self.size])
        return rng.normal(size=(DRAWS, self.size)) @ spread.T


def search(
    read: Reader, whole: float, limits: RunLimits, seed: int, progress: Progress | None = None
) -> Found:
    """Of the runs that the model checked, those with the widest gap between alone and without."""
    size, rng = len(limits.opening) - 1, np.random.default_rng(seed)
    effects, places, spent = _Effects(size), np.arange(size), 0.0
    budget = float(np.clip(WORDS_READ / size, *READINGS))

    def ask(rows: Bools, kind: int) -> float:
        nonlocal spent
        for kept, score in zip(rows, scores := read(rows), strict=True):
            effects.learn(kept, score, kind)
        spent += (rows.sum() + 2 * len(rows)) / (size + 2)  # two tokens open and close each text
        return float(scores[0])

    effects.learn(np.ones(size, dtype=bool), whole, WITHOUT)
    for length in WINDOWS:
        piece = (places + length // 2) // length
        ask(piece == np.unique(piece)[:, None], WINDOW)

    tried: set[State] = set()
    found: list[Found] = []
    while spent < budget or not found:
        boldness = BOLDNESS * (1 - 0.6 * spent / budget) * bool(found)
        draws = (
            effects.mean[:size] + boldness * (1 + 0.15 * number) * doubt
            for number, doubt in enumerate(effects.doubts(rng))
        )
        proposals = (best_runs(values, limits) for values in draws)
        if not (state := next((state for state in proposals if state not in tried), None)):
            break
        tried.add(state)
        kept = np.any([(first <= places) & (places < last) for first, last in state], axis=0)
        without = ask(~kept[None], WITHOUT)
        if all(without < other.without + CLOSE for other in found):
            found.append(Found(state, ask(kept[None], ALONE), without))
        if progress:
            progress(min(1, spent / budget))
    return max(found, key=lambda each: each.alone - each.without)
