"""Fitting the blend: fixed post features, so only the attention and the head are learned.

A few hundred people cannot teach 150,000 filter weights. Two penalised linear layers they can.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import normalize
from tqdm import tqdm

from ...arrays import Floats, Floats32, Ints
from ...encoders.encoder import Encoder
from ...ranking.networks import Weights, pooled
from ...ranking.pooling import pooled_logit
from ...ranking.tokens import own_words, read_posts
from ...text.rules import BARE_WORDS, Spelling
from .cohort import Cohort, RankerRecipe

MEAN_SIZE, PEAKS_SIZE, LENGTH_SIZE = 0.45, 0.4, 0.3
"""The typical norm of each dense block, where the TF-IDF has norm 1."""
MIN_POSTS = 3
"""A token in fewer posts gets no weight."""
ATTENTION_PENALTY = 0.5
HEAD_PENALTIES = (0.1, 0.3, 1.0)
MAX_ITERATIONS = 100
MIN_SLOPE = 0.05


@dataclass(frozen=True)
class HeadChoice:
    """What is chosen on held-out people."""

    head_penalty: float
    posts_teach_head: bool
    """Post labels always teach the attention. They suit the head only where a person's label
    follows from their posts' labels."""


class BlendTrainer:
    """Encodes every post once, and can then be fitted on any of the people."""

    head_penalties: tuple[float, ...] = HEAD_PENALTIES
    attention_penalty = ATTENTION_PENALTY
    unscaled = 0
    """How many dense features, from the first, are not standardised."""

    def __init__(
        self,
        encoder: Encoder,
        cohort: Cohort,
        recipe: RankerRecipe,
        spelling: Spelling = BARE_WORDS,
    ) -> None:
        self.cohort, self.recipe = cohort, recipe
        count, width = len(cohort.texts), encoder.width
        self.dense = np.empty((count, 3 * width + 1), np.float32)
        self.sizes = np.repeat(
            [MEAN_SIZE / width**0.5, PEAKS_SIZE / (2 * width) ** 0.5, LENGTH_SIZE],
            [width, 2 * width, 1],
        )
        ids: list[Ints] = [np.empty(0, np.int64)] * count
        posts = read_posts(encoder, [own_words(text) for text in cohort.texts], spelling)
        for index, post in tqdm(posts, "Encoding", count, disable=None):
            self.dense[index], ids[index] = pooled(post.vectors)[0], post.ids[post.words >= 0]
        rows = np.repeat(np.arange(count), [len(post) for post in ids])
        shape = (count, encoder.tokenizer.get_vocab_size())
        ones = np.ones(len(rows), np.float32)
        self.counts = sparse.csr_array((ones, (rows, np.concatenate(ids))), shape)
        self.counts.data = 1 + np.log(self.counts.data)

    def fit(self, folds: Sequence[Ints]) -> Weights:
        """Choose and calibrate with each fold held out in turn, then fit on them all."""
        cohort, people = self.cohort, np.concatenate(folds)
        taught = [False] if np.isnan(cohort.post_labels).all() else [False, True]
        choices = [HeadChoice(*values) for values in product(self.head_penalties, taught)]
        held_out: dict[HeadChoice, list[float]] = {choice: [] for choice in choices}
        for fold in tqdm(folds, "Choosing the penalty", disable=None, leave=False):
            problem = Problem(self, np.setdiff1d(people, fold))
            for choice in choices:
                attention, logits = self.outputs(problem.solve(choice)).T
                members = (cohort.members[person] for person in fold)
                held_out[choice] += [pooled_logit(attention[m], logits[m]) for m in members]
        labels = cohort.labels[people]
        fits = {choice: _calibrate(np.array(held_out[choice]), labels) for choice in choices}
        best = min(choices, key=lambda choice: fits[choice][0])
        _, slope, intercept = fits[best]

        weights = Problem(self, people).solve(best)
        for name in ("dense", "lexical", "offset"):
            weights[name][..., 1] *= slope
        # The weights sum to 1, so a constant can sit in the bias or in every post's logit. With
        # the base rate as the bias, a post's sign says whether it is evidence for or against.
        weights["bias"] = np.array([logit(labels.mean())], np.float32)
        weights["offset"][1] += intercept - weights["bias"][0]
        return weights

    def outputs(self, weights: Weights) -> Floats:
        """Every text's attention score and logit, as ``networks.blend`` gives them one by one."""
        offset = weights["offset"] - weights["centre"] @ weights["dense"]
        lexical = tfidf(self.counts, weights["idf"]) @ weights["lexical"]
        return np.asarray(self.dense @ weights["dense"] + lexical + offset, np.float64)


class Problem:
    """The penalised loss on one set of people, with its gradient."""

    def __init__(self, trainer: BlendTrainer, people: Ints) -> None:
        cohort = trainer.cohort
        share = trainer.recipe.background_weight
        self.people_weights = np.repeat([1, share], [len(people), len(cohort.background)])
        people = np.concatenate([people, cohort.background])
        members = [cohort.members[person] for person in people]
        rows, self.posts = np.unique(np.concatenate(members), return_inverse=True)
        self.rows = rows
        """Into the cohort's texts: these people's distinct posts."""
        self.owners = np.repeat(np.arange(len(people)), [len(posts) for posts in members])
        self.starts = np.searchsorted(self.owners, np.arange(len(people)))
        self.labels = cohort.labels[people]
        self.post_weights = np.zeros(len(rows))
        np.maximum.at(self.post_weights, self.posts, self.people_weights[self.owners])
        self.post_weights *= ~np.isnan(cohort.post_labels[rows])
        self.post_labels = np.nan_to_num(cohort.post_labels[rows])
        self.attention_penalty = trainer.attention_penalty
        self.attends = trainer.recipe.pooling == "attention"

        self.dense = trainer.dense[rows]
        self.centre, spread = self.dense.mean(axis=0), self.dense.std(axis=0)
        spread[: trainer.unscaled] = 1
        self.scale = (trainer.sizes / (spread + 1e-3)).astype(np.float32)
        self.dense -= self.centre
        self.dense *= self.scale
        counts = trainer.counts[rows]
        found_in = np.bincount(counts.indices, minlength=counts.shape[1])
        self.used = np.flatnonzero(found_in >= MIN_POSTS)
        # The square root keeps common words such as "I" and "you" in play.
        self.idf = np.zeros(counts.shape[1], np.float32)
        self.idf[self.used] = np.sqrt(1 + np.log((1 + len(rows)) / (1 + found_in[self.used])))
        self.lexical = tfidf(counts, self.idf)[:, self.used]
        self.width = len(self.used) + len(self.centre)
        self.size = 3 + 2 * self.width

    def loss(self, flat: Floats, choice: HeadChoice) -> tuple[float, Floats]:
        """``flat`` holds the people's intercept, two for the post labels, then the two layers."""
        layers = flat[3:].reshape(-1, 2)
        outputs = self.apply(layers)
        people_loss, by_person, through_pooling = self._people_term(outputs, flat[0])
        posts_loss, by_post = self._posts_term(outputs + flat[1:3], choice)
        penalties = np.array([self.attention_penalty, choice.head_penalty])
        loss = people_loss + posts_loss + (penalties * layers**2).sum() / 2

        by_intercept = [by_person.sum(), *by_post.sum(axis=0)]
        by_layer = self.back_to_layers(by_post + through_pooling) + penalties * layers
        return float(loss), np.concatenate([by_intercept, by_layer.ravel()])

    def apply(self, layers: Floats) -> Floats:
        """Each distinct post's attention score and logit, (posts, 2)."""
        lexical, dense = np.split(layers.astype(self.dense.dtype), [len(self.used)])
        return np.asarray(self.lexical @ lexical + self.dense @ dense, np.float64)

    def back_to_layers(self, by_output: Floats) -> Floats:
        """The gradient by the layers, from that by what ``apply`` gives."""
        by_output = by_output.astype(self.dense.dtype)
        return np.concatenate([self.lexical.T @ by_output, self.dense.T @ by_output])

    def _people_term(self, outputs: Floats, intercept: float) -> tuple[float, Floats, Floats]:
        """The loss on people's labels, and its gradient by their logits and by the outputs."""
        attention, logits = outputs[self.posts].T
        weights = self.softmax_within_people(attention)
        means = np.add.reduceat(weights * logits, self.starts)
        losses, by_person = self.people_weights * cross_entropy(means + intercept, self.labels)

        by_logit = by_person[self.owners] * weights
        by_attention = self.attends * by_logit * (logits - means[self.owners])
        # A post that stands in several histories collects its gradient from each.
        by_output = [np.bincount(self.posts, part) for part in (by_attention, by_logit)]
        return losses.sum(), by_person, np.column_stack(by_output)

    def softmax_within_people(self, attention: Floats) -> Floats:
        raised = np.exp(attention - np.maximum.reduceat(attention, self.starts)[self.owners])
        return np.asarray(raised / np.add.reduceat(raised, self.starts)[self.owners])

    def _posts_term(self, outputs: Floats, choice: HeadChoice) -> tuple[float, Floats]:
        """The loss on the posts' own labels, and its gradient by the outputs."""
        counted = np.outer(self.post_weights, [self.attends, choice.posts_teach_head])
        losses, by_output = cross_entropy(outputs, self.post_labels[:, None])
        return (counted * losses).sum(), counted * by_output

    def solve(self, choice: HeadChoice) -> dict[str, Floats32]:
        options = {"maxiter": MAX_ITERATIONS, "maxcor": 5, "ftol": 1e-5}
        flat = minimize(
            self.loss, np.zeros(self.size), (choice,), "L-BFGS-B", jac=True, options=options
        ).x.astype(np.float32)
        offset = np.array([0, flat[0]], np.float32)
        return self.weights(flat[3:].reshape(-1, 2)) | {"offset": offset}

    def weights(self, layers: Floats) -> dict[str, Floats32]:
        """The two layers as a folder stores them, for features that are not standardised."""
        lexical = np.zeros((len(self.idf), 2), np.float32)
        lexical[self.used], dense = np.split(layers.astype(np.float32), [len(self.used)])
        return {
            "dense": dense * self.scale[:, None],
            "centre": self.centre,
            "lexical": lexical,
            "idf": self.idf,
        }


def cross_entropy(logits: Floats, labels: Any) -> Floats:
    """Two rows: each logit's loss, and its derivative."""
    return np.array([np.logaddexp(0, logits) - labels * logits, expit(logits) - labels])


def tfidf(counts: Any, idf: Floats32) -> Any:
    return normalize(counts @ sparse.diags_array(idf))


def _calibrate(logits: Floats, labels: Any) -> tuple[float, float, float]:
    """Platt scaling, which keeps the head linear: the loss after it, its slope and intercept."""
    line = LogisticRegression().fit(logits[:, None], labels)
    slope, intercept = max(float(line.coef_[0, 0]), MIN_SLOPE), float(line.intercept_[0])
    return log_loss(labels, expit(slope * logits + intercept)), slope, intercept
