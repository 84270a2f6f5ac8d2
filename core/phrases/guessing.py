"""A small model of one passage: it guesses every span's scores from those of a few."""

import numpy as np

from ..arrays import Bools, Floats, Ints, entropy, softmax
from .space import Space
from .span_scores import SpanScores

Spans = tuple[Ints, Ints]
"""Each span's first word, and the word after its last."""

RIDGE = 0.01
NEAR = 1.2
"""In words: how far one span's error tells of the error of spans that start and stop near it."""
DOUBT = 0.3
"""The weight of a neighbour with no error, so that far from any known span the correction fades."""


def guess(space: Space, scores: SpanScores, asked: Bools) -> tuple[Floats, Floats]:
    """Every span's stress and entropy: real where asked, and otherwise a guess."""
    first, last = space.spans
    known = first[asked], last[asked]
    logits = _logits(scores.stress[known], scores.context[known])
    guessed = _sum_effects(_word_effects(space.size, known, logits), space.spans)
    guessed += _nearby_errors(space, known, logits - guessed[asked])
    stresses, entropies = _stress_and_entropy(guessed)
    stresses[asked], entropies[asked] = scores.stress[known], scores.entropy[known]
    return stresses, entropies


def _logits(stress: Floats, context: Floats) -> Floats:
    """(spans, 1 + contexts): the log-odds of stress, then the contexts' centred logarithms."""
    stress, logs = np.clip(stress, 1e-6, 1 - 1e-6), np.log(context + 1e-9)
    return np.column_stack([np.log(stress / (1 - stress)), logs - logs.mean(1)[:, None]])


def _stress_and_entropy(logits: Floats) -> tuple[Floats, Floats]:
    stress = 0.5 + np.tanh(logits[:, 0] / 2) / 2  # the logistic function, without overflow
    return stress, entropy(softmax(logits[:, 1:]))


def _word_effects(words: int, known: Spans, logits: Floats) -> Floats:
    """A ridge fit of logits as a sum of word effects over √length. Last comes the intercept."""
    first, last = known
    places = np.arange(words + 1)
    inside = (places >= first[:, None]) & (places < last[:, None])
    design = inside / np.sqrt(last - first)[:, None]
    design[:, -1] = 1
    return np.linalg.solve(design.T @ design + RIDGE * np.eye(len(places)), design.T @ logits)


def _sum_effects(effects: Floats, spans: Spans) -> Floats:
    """The logits that the fit gives these spans."""
    first, last = spans
    before = np.cumsum(effects, axis=0) - effects
    return np.asarray((before[last] - before[first]) / np.sqrt(last - first)[:, None] + effects[-1])


def _nearby_errors(space: Space, known: Spans, errors: Floats) -> Floats:
    """For each span, a mean of the known spans' errors, weighted by how near both ends are."""
    places = np.arange(space.size + 1)
    near_first, near_last = (np.exp(-0.5 * ((places[:, None] - end) / NEAR) ** 2) for end in known)

    def weighted_sum(values: Floats) -> Floats:
        return np.asarray(((near_first * values) @ near_last.T)[space.spans])

    weight = weighted_sum(np.ones(len(errors)))
    return np.column_stack([weighted_sum(error) for error in errors.T]) / (weight[:, None] + DOUBT)
