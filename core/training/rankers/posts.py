"""Fitting the ``signs`` network where the posts themselves have labels.

First a logistic regression learns each post's evidence from those labels. A smooth step in that
evidence then gives an attention score and a logit, and the people's labels set its place and its
two heights. Both are nearly flat on either side of it. So ordinary posts share the attention about
evenly, and a score follows the share of telling posts, not the highest of hundreds.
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
SLOPES = 0.08, 0.1
"""Of the attention score and the logit, apart from the step: enough to order any two posts."""
STEEPNESS = 1.2
"""A gentler step lets many faint posts add up, and a sharper one makes a score jump with a word."""
FLOOR = -5.0
"""The logit of a post below the step. If it were fitted, the few positives whose telling posts were
all missed would raise it for everyone."""
MOST_ATTENTION = 4.3
"""A telling post weighs at most e to this power, about 74, times an ordinary one. With more, the
stray mistakes that any long history holds would take the attention, and raise its score."""
MOST_LOGIT = 14.0
"""The step's greatest height in the logit. A higher one is placed above many posts that tell."""
MEAN_SCALE = 30.0
"""Under mean pooling, a few posts count only with a step about this many times as high."""


class PostsTrainer(SignTrainer):
    """The background's post labels are learned from too, but not its people's labels."""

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
        *heights, middle, floor = _fit_step(problem, unseen, len(people))

        line = _regress(problem, np.ones(len(turns), bool))
        weights = problem.weights(np.outer(line[1:], _slopes(problem)))
        offset = np.array([0, floor + SLOPES[1] * line[0]])
        # The network places the step by a post's logit, from which its evidence follows.
        place = STEEPNESS * np.array([1 / SLOPES[1], -floor / SLOPES[1] - middle])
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


def _slopes(problem: Problem) -> Floats:
    return np.array([SLOPES[0] * problem.attends, SLOPES[1]])


def _fit_step(problem: Problem, evidence: Floats, people: int) -> Floats:
    """The step's height in the attention score and in the logit, its middle, and the floor.

    The two labels count equally, however rare one is, so a few telling posts reach a score of 0.5.
    """
    labels = problem.labels[:people].astype(int)
    counts_for = (people / (2 * np.bincount(labels)))[labels]
    sloping = np.outer(evidence, _slopes(problem))
    units = np.array([1, 1 if problem.attends else MEAN_SCALE, 1, 1])

    def loss(numbers: Floats) -> float:
        step = expit(STEEPNESS * (evidence - numbers[2]))
        attention, logits = (sloping + np.outer(step, (numbers * units)[:2]))[problem.posts].T
        weights = problem.softmax_within_people(attention)
        pooled = numbers[3] + np.add.reduceat(weights * logits, problem.starts)
        return float(cross_entropy(pooled, problem.labels)[0, :people] @ counts_for)

    free = None, None
    if problem.attends:
        start = [MOST_ATTENTION, 12, 0, FLOOR]
        bounds: list[tuple[float | None, float | None]]
        bounds = [(0, MOST_ATTENTION), (0, MOST_LOGIT), free, (FLOOR, FLOOR)]
    else:  # the attention's bounds would cripple its control
        start, bounds = [0, 12, 2, -2], [(0, 0), (0, None), free, free]
    return np.asarray(units * minimize(loss, start, method="L-BFGS-B", bounds=bounds).x)
