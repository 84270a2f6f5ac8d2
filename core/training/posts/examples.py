"""What the transformer learns from: whole posts, short spans of them, and a teacher's answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...arrays import Floats32, Ints
from ...errors import InputError

STRESS = "stress"
HELD_OUT_SHARE = 0.15
SPAN_WORDS = (4, 25)
SPAN_WEIGHT = 0.5


@dataclass(frozen=True)
class LabelledPost:
    """One row of a labelled table. ``None`` is a label that the row lacks."""

    text: str
    stressed: bool | None = None
    context: str | None = None
    group: str | None = None
    """Rows of one group, such as parts of one post, stay on one side of a split."""
    confidence: float | None = None
    """The share of raters who gave the stress label."""


@dataclass(frozen=True)
class TaughtText:
    """A text and, for each head that can learn from it, a distribution over that head's classes."""

    text: str
    targets: Mapping[str, tuple[float, ...]]
    weight: float = 1.0
    one_of: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """For a head whose class is known only to be one of several: their weight, and 0 elsewhere."""


@dataclass(frozen=True)
class Course:
    """Examples as tables of (texts, classes), in which each row is multiplied by its weight."""

    texts: Sequence[str]
    targets: Mapping[str, Floats32]
    one_of: Mapping[str, Floats32]
    epochs: Sequence[Ints]
    """The rows that each epoch reads."""

    @classmethod
    def of(
        cls, epochs: Sequence[Sequence[TaughtText]], heads: Mapping[str, Sequence[str]]
    ) -> "Course":
        every = [example for examples in epochs for example in examples]
        weights = np.array([[example.weight] for example in every], np.float32)
        targets, one_of = {}, {}
        for name, classes in heads.items():
            blank = (0.0,) * len(classes)
            targets[name] = weights * np.array([e.targets.get(name, blank) for e in every], "f")
            if any(name in example.one_of for example in every):
                one_of[name] = weights * np.array([e.one_of.get(name, blank) for e in every], "f")
        ends = np.cumsum([len(examples) for examples in epochs])
        rows = np.split(np.arange(len(every)), ends[:-1])
        return cls([example.text for example in every], targets, one_of, rows)


def split(posts: Sequence[LabelledPost]) -> tuple[list[LabelledPost], list[LabelledPost]]:
    """Training and held-out posts. No seed changes this, so a student's split is its teacher's."""
    from sklearn.model_selection import GroupShuffleSplit  # slow, and only training needs it

    groups = [post.group or post.text for post in posts]
    if len(set(groups)) < 2:
        raise InputError("Training needs at least two different posts, to hold some out.")
    splitter = GroupShuffleSplit(1, test_size=HELD_OUT_SHARE, random_state=0)
    train, held_out = next(splitter.split(groups, groups=groups))
    return [posts[i] for i in train], [posts[i] for i in held_out]


def from_post(post: LabelledPost, head: str, contexts: Sequence[str], *, soft: bool) -> TaughtText:
    """With ``soft``, the stress target lies halfway between the label and the raters' vote."""
    targets: dict[str, tuple[float, ...]] = {}
    if post.stressed is not None:
        vote = max(post.confidence, 0.5) if soft and post.confidence else 1.0
        sure = (1 + vote) / 2
        targets[STRESS] = (1 - sure, sure) if post.stressed else (sure, 1 - sure)
    if post.context in contexts:
        targets[head] = tuple(float(name == post.context) for name in contexts)
    return TaughtText(post.text, targets)


def from_context_row(post: LabelledPost, head: str, contexts: Sequence[str]) -> TaughtText:
    """A row with no context names no situation, so it teaches the head to be unsure."""
    if post.context is None:
        return TaughtText(post.text, {head: (1 / len(contexts),) * len(contexts)})
    return TaughtText(post.text, {head: tuple(float(name == post.context) for name in contexts)})


def random_span(text: str, rng: np.random.Generator, sizes: tuple[int, int] = SPAN_WORDS) -> str:
    """A run of words of about the size that the search asks about."""
    words = text.split()
    size = min(int(rng.integers(sizes[0], sizes[1] + 1)), len(words))
    start = int(rng.integers(0, len(words) - size + 1))
    return " ".join(words[start : start + size])


def spans_of(examples: Iterable[TaughtText], rng: np.random.Generator) -> list[TaughtText]:
    """One span of each post, with the post's labels.

    Most spans do not give their post's label away, so the heads learn to be unsure about them.
    That is what makes a phrase's entropy meaningful.
    """
    return [TaughtText(random_span(e.text, rng), e.targets, SPAN_WEIGHT) for e in examples]
