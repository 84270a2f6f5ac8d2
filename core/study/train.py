"""Training on a user's table, and measuring the result on people whom it has not seen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import compress
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm

from ..arrays import Floats, Ints
from ..classifiers.load import load_model
from ..errors import InputError, writing
from ..registry import folders
from ..registry.kinds import Role
from ..registry.load import load_once
from ..registry.seen import essence
from ..statistics import numbered
from ..training.posts.counts import train_counts
from ..training.posts.examples import LabelledPost, split
from ..training.posts.labels import Labelling
from ..training.posts.tables import LabelledTable
from .compare import measure, score
from .results import Training

if TYPE_CHECKING:
    from ..training.posts.transformer import Distillation

Posts = Sequence[LabelledPost]
TRANSFORMER = "transformer"
MOST_CONTEXTS = 50
PARTS = 5
"""Without folds, one part in this many is held out."""
FEW_POSTS, FEW_OF_A_LABEL, ONE_SIDED = 200, 50, 0.2


@dataclass
class ClassifierTrainer:
    """How a classifier is fitted. The fields after ``seed`` are the transformer's alone."""

    kind: str
    context_set: str = "contexts"
    seed: int = 0
    encoder: str | None = None
    epochs: int | None = None
    learning_rate: float | None = None
    frozen_layers: int | None = None
    """These four are as in a ``Recipe``, whose defaults stand for ``None``."""
    more_sets: Mapping[str, Posts] = field(default_factory=dict)
    teaching: "Distillation | None" = None
    accuracy: dict[str, float] = field(default_factory=dict)
    """Of each head, on the posts that the latest ``fit`` held out."""

    def fit(self, posts: Posts, contexts: Sequence[str], labelling: Labelling, out: Path) -> None:
        """Write a model folder."""
        name = self.context_set
        if self.kind != TRANSFORMER:
            train_counts(self.kind, posts, name, contexts, out, self.seed, labelling=labelling)
            return
        from ..training.loop import Recipe
        from ..training.posts.transformer import Lessons, train_transformer

        given = {f.name: value for f in fields(Recipe) if (value := getattr(self, f.name, None))}
        lessons = Lessons(posts, name, contexts, self.more_sets, self.teaching, labelling)
        self.accuracy = train_transformer(lessons, Recipe(**given), out)


def train_model(
    table: LabelledTable,
    trainer: ClassifierTrainer,
    out: Path,
    name: str | None,
    folds: int | None,
    contexts: Sequence[str] = (),
) -> Training:
    """``name`` is the label's. ``contexts`` picks some of the table's."""
    folders.check_target(out)
    labelling = table.labelling if name is None else replace(table.labelling, name=name)
    posts, warnings = _checked(table.posts, labelling)
    labelled = [post for post in posts if post.stressed is not None]
    present = {post.context for post in posts if post.context}
    contexts = contexts_of(posts, contexts) if contexts or len(present) > 1 else []

    people = numbered([post.group or essence(post.text) for post in labelled])
    if folds is not None and not 2 <= folds <= people.max() + 1:
        raise InputError(
            f"The number of folds must be from 2 to {people.max() + 1:,}, which is how many "
            "people, or different posts, the table has."
        )
    own = split(posts) if trainer.kind == TRANSFORMER and not folds else None  # as it splits them
    trials: list[tuple[Posts, Posts, Floats]] = []
    if own is None:
        parts = _deal(labelled, people, folds or PARTS, trainer.seed)
        try:
            for part in tqdm(range(folds or 1), "Folds", disable=None if folds else True):
                sides = (list(compress(labelled, side)) for side in (parts != part, parts == part))
                trials.append(_trial(trainer, labelling, out, *sides))
        except InputError:
            if folds:
                raise
    trainer.fit(posts, contexts, labelling, out)
    model = load_model(out)
    if own and (test := [post for post in own[1] if post.stressed is not None]):
        trials.append((own[0], test, score(model, [post.text for post in test])))

    if not trials:
        warnings.append("The table is too small to hold any posts out, so nothing was measured.")
        return Training(model, out, None, "", tuple(warnings))
    scores = np.concatenate([found for *_, found in trials])
    held_out = measure({model.name: scores}, [post for _, test, _ in trials for post in test])
    if repeats := sum(_repeats(learnt, test) for learnt, test, _ in trials):
        warnings.append(
            f"{repeats:,} of the {len(scores):,} held-out posts also stand word for word among "
            "the training posts, which flatters the figures. Remove the duplicates."
        )
    held_out = replace(held_out, models={model.name: model.checksum}, overlap={model.name: repeats})
    method = _method(model.label.name, folds, any(post.group for post in labelled), own is not None)
    result = Training(model, out, held_out, method, tuple(warnings))
    with writing(out), (out / folders.CARD).open("a", encoding="utf-8") as card:
        card.write(f"\n## Held-out figures\n\n{indent(repr(result), '    ')}\n")
    return result


def contexts_of(posts: Posts, wanted: Sequence[str] = ()) -> list[str]:
    """Those wanted, or else all that the posts have."""
    present = Counter(post.context for post in posts if post.context)
    names = list(dict.fromkeys(wanted or sorted(present)))
    if missing := [name for name in names if name not in present]:
        raise InputError(f"No post has the context '{missing[0]}'. Check --contexts.")
    if not 2 <= len(names) <= MOST_CONTEXTS:
        raise InputError(
            f"Training needs from 2 to {MOST_CONTEXTS} contexts, and there are {len(names)}. "
            'Check --contexts, or choose a context column of "" to train without any.'
        )
    return names


def _checked(posts: Posts, labelling: Labelling) -> tuple[Posts, list[str]]:
    """The posts to train on, and plain warnings about them."""
    counts = Counter(post.stressed for post in posts if post.stressed is not None)
    if len(counts) < 2:
        sides = "stressed and unstressed" if labelling.label.is_stress else "positive and negative"
        raise InputError(
            f"Training needs both {sides} posts, and the table has {counts[True]:,} and "
            f"{counts[False]:,}. Check the label column{' and the cut' * bool(labelling.rule.cut)}."
        )
    warnings = []
    total, rarer = counts.total(), min(counts.values())
    if total < FEW_POSTS or rarer < FEW_OF_A_LABEL:
        warnings.append(
            f"The table is small: {counts[True]:,} positive and {counts[False]:,} negative posts. "
            f"With under {FEW_POSTS} in all, or {FEW_OF_A_LABEL} of either, expect a weak model "
            "and wide intervals."
        )
    if rarer < ONE_SIDED * total:
        warnings.append(
            f"The table is one-sided: {counts[True] / total:.0%} of its posts are positive. "
            "Accuracy misleads here, so read the AUC and the recall."
        )
    groups = {post.group for post in posts}
    if len(groups) == 1 and None not in groups:
        warnings.append("All the posts are one person's, so the figures say nothing of others.")
        posts = [replace(post, group=None) for post in posts]
    return posts, warnings


def _deal(posts: Posts, people: Ints, parts: int, seed: int) -> Ints:
    """Each post's part. People are dealt out in order of their share of positive posts."""
    shares = np.bincount(people, [bool(post.stressed) for post in posts]) / np.bincount(people)
    order = np.lexsort((np.random.default_rng(seed).permutation(len(shares)), shares))
    return np.asarray(np.argsort(order)[people] % parts)


def _trial(
    trainer: ClassifierTrainer, labelling: Labelling, out: Path, learnt: Posts, test: Posts
) -> tuple[Posts, Posts, Floats]:
    """The test posts' scores from a model of the others, which is then deleted."""
    if len({post.stressed for post in learnt}) < 2:
        raise InputError("Too few people have one of the labels for every fold to learn both.")
    with folders.scratch_beside(out) as scratch:
        trainer.fit(learnt, [], labelling, scratch / "fold")
        model = load_once(scratch / "fold", Role.STRESS)
        return learnt, test, score(model, [post.text for post in test])


def _repeats(learnt: Posts, test: Posts) -> int:
    known = {essence(post.text) for post in learnt}
    return sum(essence(post.text) in known for post in test)


def _method(label: str, folds: int | None, by_person: bool, is_final: bool) -> str:
    how = f"{folds}-fold cross-validation" if folds else "one split"
    grouped = "grouped by person or group" if by_person else "by post, as the table names no people"
    final = "" if is_final else " The saved model then learnt from every post."
    return f"Held-out accuracy, {label}: {how}, {grouped}.{final}"
