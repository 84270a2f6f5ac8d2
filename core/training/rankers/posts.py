"""Fitting the ``signs`` network where the posts themselves have labels.

First a logistic regression learns each post's evidence from those labels. Then the people's labels
set seven numbers, which turn that evidence into an attention score and a logit. Both rise in a step
and are nearly flat on either side of it. So ordinary posts share the attention about evenly, and a
score follows the share of telling posts, not the highest of hundreds.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ...arrays import Bools, Floats, Ints
from ...errors import InputError
from ...ranking.networks import Weights
from ...ranking.sign_network import STEP, stepped
from ..signs.labelled import tenth
from .blend import Problem, cross_entropy
from .signs import SignTrainer

PENALTY = 3.0
MAX_ITERATIONS = 150
FOLDS = 3
OPENING = 40
"""Posts that open with the same characters are held out together."""
SLOPE = 0.05, 0.2
"""The bounds on either side of the step: enough to give any two posts an order, and no more."""
STEEPNESS = 0.5, 1.5
"""The step's bounds. A gentler one is no step, and a sharper one makes a score jump with a word."""


class PostsTrainer(SignTrainer):
    """The background's post labels are learned from too, but not its people's labels."""

    sign_size = 1.0

    def fit(self, folds: Sequence[Ints]) -> Weights:
        """The step is fitted on evidence from weights that had not seen each post."""
        people = np.concatenate(folds)
        problem = Problem(self, people)
        if len(set(problem.post_labels[problem.post_weights > 0])) < 2:
            raise InputError("To learn from posts, label some posts 1 and some 0.")
        turns = np.array([tenth(self.cohort.texts[row][:OPENING]) % FOLDS for row in problem.rows])
        unseen = np.empty(len(turns))
        for turn in range(FOLDS):
            line = _regress(problem, turns != turn)
            unseen[turns == turn] = _evidence(problem, line)[turns == turn]
        start, *numbers = _fit_step(problem, unseen, len(people))
        slopes, heights, (steepness, middle) = np.reshape(numbers, (3, 2))

        line = _regress(problem, np.ones(len(turns), bool))
        weights = problem.weights(np.outer(line[1:], slopes))
        offset = np.array([0, start + slopes[1] * line[0]])
        # The network places the step by a post's logit, from which its evidence follows.
        place = steepness * np.array([1 / slopes[1], -start / slopes[1] - middle])
        more = {"offset": offset, "bias": [0], STEP: [heights, place]}
        return {**weights, **{k: np.array(v, np.float32) for k, v in more.items()}, **self.head}

    def outputs(self, weights: Weights) -> Floats:
        return stepped(weights, super().outputs(weights))


def _evidence(problem: Problem, line: Floats) -> Floats:
    """Each post's log-odds, from an intercept and the features' weights."""
    return np.asarray(line[0] + problem.apply(line[1:]))


def _regress(problem: Problem, used: Bools) -> Floats:
    counts_for = problem.post_weights * used

    def loss(line: Floats) -> tuple[float, Floats]:
        losses, by_post = counts_for * cross_entropy(_evidence(problem, line), problem.post_labels)
        by_weight = problem.back_to_layers(by_post) + PENALTY * line[1:]
        return losses.sum() + PENALTY * line[1:] @ line[1:] / 2, np.r_[by_post.sum(), by_weight]

    start, options = np.zeros(1 + problem.width), {"maxiter": MAX_ITERATIONS, "ftol": 1e-6}
    return np.asarray(minimize(loss, start, method="L-BFGS-B", jac=True, options=options).x)


def _fit_step(problem: Problem, evidence: Floats, people: int) -> Floats:
    """The logit's start, the two slopes, the two heights, and the step's steepness and middle.

    The two labels count equally, however rare one is, so a few telling posts reach a score of 0.5.
    """
    labels = problem.labels[:people].astype(int)
    counts_for = (people / (2 * np.bincount(labels)))[labels]

    def loss(numbers: Floats) -> float:
        slopes, heights, (steepness, middle) = numbers[1:].reshape(3, 2)
        step = expit(steepness * (evidence - middle))
        attention, logits = (np.outer(evidence, slopes) + np.outer(step, heights))[problem.posts].T
        weights = problem.softmax_within_people(attention)
        pooled = numbers[0] + np.add.reduceat(weights * logits, problem.starts)
        return float(cross_entropy(pooled, problem.labels)[0, :people] @ counts_for)

    attends = float(problem.attends)
    rising = 0, None
    bounds = [
        (None, None),
        *(SLOPE if attends else (0, 0), SLOPE),
        *(rising if attends else (0, 0), rising),
        *(STEEPNESS, (None, None)),
    ]
    start = np.array([-3, 0.1 * attends, 0.1, 5 * attends, 6, 1, 0])
    return np.asarray(minimize(loss, start, method="L-BFGS-B", bounds=bounds).x)
