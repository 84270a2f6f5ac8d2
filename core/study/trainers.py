"""The two ways to fit a user's classifier, behind one contract."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..training.posts.examples import LabelledPost, split
from ..training.posts.labels import Labelling

if TYPE_CHECKING:
    from ..training.loop import Recipe
    from ..training.posts.transformer import Distillation

Posts = Sequence[LabelledPost]
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
RATE = 5e-5


class ClassifierTrainer(Protocol):
    def fit(self, posts: Posts, contexts: Sequence[str], labelling: Labelling, out: Path) -> None:
        """Write a model folder."""

    def own_split(self, posts: Posts) -> tuple[Posts, Posts] | None:
        """The posts that ``fit`` learns from and those that it holds out, if it holds any out."""


@dataclass(frozen=True)
class CountTrainer:
    kind: str
    context_set: str = "contexts"
    seed: int = 0

    def fit(self, posts: Posts, contexts: Sequence[str], labelling: Labelling, out: Path) -> None:
        from ..training.posts.counts import train_counts

        train_counts(
            self.kind, posts, self.context_set, contexts, out, self.seed, labelling=labelling
        )

    def own_split(self, posts: Posts) -> None:
        return None


@dataclass
class TransformerTrainer:
    recipe: "Recipe"
    context_set: str = "contexts"
    more_sets: Mapping[str, Posts] = field(default_factory=dict)
    teaching: "Distillation | None" = None
    accuracy: dict[str, float] = field(default_factory=dict)
    """Of each head, on the posts that the latest ``fit`` held out."""

    def fit(self, posts: Posts, contexts: Sequence[str], labelling: Labelling, out: Path) -> None:
        from ..training.posts.transformer import Lessons, train_transformer

        lessons = Lessons(
            posts, self.context_set, contexts, self.more_sets, self.teaching, labelling
        )
        self.accuracy = train_transformer(lessons, self.recipe, out)

    def own_split(self, posts: Posts) -> tuple[Posts, Posts]:
        return split(posts)
