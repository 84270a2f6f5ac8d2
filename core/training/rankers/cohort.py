"""Labelled histories as arrays, with each distinct post held once."""

import hashlib
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from sklearn.model_selection import StratifiedKFold

from ...arrays import Bools, Floats, Ints
from ...errors import InputError
from ...histories.history import History
from ...text.limits import check_length

YES = ("1", "1.0", "true", "yes", "positive")
NO = ("0", "0.0", "false", "no", "negative")


@dataclass(frozen=True)
class RankerRecipe:
    """How a ranker is trained. Stored with it, so that cross-validation can repeat it."""

    network: Literal["blend", "paper", "signs"] = "blend"
    pooling: Literal["attention", "mean"] = "attention"
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    """``signs`` is the shipped sign reader's. The ``signs`` network takes any reader's folder."""
    epochs: int = 5
    """Of the paper's network. The others are fitted until they converge."""
    seed: int = 0
    background_weight: float = 1.0
    """How much a person of the background counts, beside 1 for the others."""
    learns_from: Literal["people", "posts"] = "people"
    """Whose labels teach the ``signs`` network what a telling post is like."""


@dataclass(frozen=True)
class Cohort:
    """People are numbered in file order, those of the background last."""

    texts: list[str]
    post_labels: Floats
    """For each text: 1, 0, or NaN where it has no label of its own."""
    members: list[Ints]
    """For each person: indices into ``texts``, in the history's order."""
    labels: Bools
    dated: Bools
    parts: list[Ints]
    """The people of each source that was given."""
    background: Ints
    """People who are always trained on and never scored."""

    @property
    def people(self) -> Ints:
        return np.concatenate(self.parts)

    @property
    def data(self) -> list[object]:
        """Every text and label, and whose they are."""
        arrays = (self.post_labels, self.labels, *self.members, *self.parts, self.background)
        return [self.texts, *(array.tolist() for array in arrays)]

    def digest(self, people: Ints) -> str:
        """Identifies a set of histories, in any order, without holding any of their text."""
        each = (json.dumps(sorted(self.texts[i] for i in self.members[p])) for p in people)
        return hashlib.sha256("".join(sorted(each)).encode()).hexdigest()[:16]

    def folds(self, people: Ints, count: int, seed: int) -> list[Ints]:
        """Stratified sets of people to hold out in turn."""
        if (fewest := np.bincount(self.labels[people], minlength=2).min()) < count:
            raise InputError(
                f"This needs at least {count} people with each label, and one label has {fewest}."
            )
        splitter = StratifiedKFold(count, shuffle=True, random_state=seed)
        return [people[held] for _, held in splitter.split(people, self.labels[people])]


def gather(
    parts: Sequence[Sequence[History]],
    background: Sequence[History] = (),
    positive: Collection[str] = (),
) -> Cohort:
    """``positive`` names the labels that count as positive, where they are not 1 and 0.

    People with no posts are left out.
    """
    groups = [[history for history in group if history.posts] for group in (*parts, background)]
    histories = [history for group in groups for history in group]
    for post in (post for history in histories for post in history.posts):
        check_length(post.text)
    if unlabelled := sum(history.label is None for history in histories):
        raise InputError(
            f"{unlabelled:,} of {len(histories):,} people have no label. Give each person one "
            "label, in a label column or with --labels FILE."
        )
    places: dict[str, int] = {}
    members = [
        np.array([places.setdefault(post.text, len(places)) for post in history.posts])
        for history in histories
    ]
    labels = np.array([_is_positive(str(h.label), positive) for h in histories], dtype=bool)
    ends = np.cumsum([len(group) for group in groups])
    *numbered, always = np.split(np.arange(len(histories)), ends[:-1])
    if len(set(labels[: ends[-2]])) < 2:
        raise InputError(
            "Every person has the same kind of label; both positives and negatives are needed. "
            "--positive names the labels that count as positive."
        )
    post_labels = np.full(len(places), np.nan)
    # A person's label, repeated on each of their rows, says nothing about any one post.
    if any(len({post.label for post in h.posts} - {None}) > 1 for h in histories):
        for post in (post for history in histories for post in history.posts):
            if post.label is not None:
                post_labels[places[post.text]] = _is_positive(post.label, positive)
    dated = np.array([all(post.date for post in history.posts) for history in histories])
    return Cohort(list(places), post_labels, members, labels, dated, numbered, always)


def _is_positive(label: str, positive: Collection[str]) -> bool:
    label = label.strip().casefold()
    if positive:
        return label in {name.strip().casefold() for name in positive}
    if label not in YES + NO:
        raise InputError(
            "Labels should be 1 and 0, yes and no, or true and false. For any others, name those "
            "that count as positive with --positive."
        )
    return label in YES
