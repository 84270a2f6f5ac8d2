"""A post, cut into passages and scored by one model."""

from collections.abc import Sequence
from itertools import pairwise
from numbers import Integral

from ..classifiers.classifier import Classifier, Scores
from ..errors import InputError
from ..text.letters import plain_letters
from ..text.limits import EXPLAINED_CHARACTERS, check_post
from ..text.words import find_words
from . import notes
from .passages import split_passages
from .result import STRESSED, ScoredPassage

MOST_IN_A_PASSAGE = 8000
"""Characters, without spaces, for a costly model. 320 ordinary words have about 1,400."""


class ScoredPost:
    """``words`` and the rows of ``scores`` go with ``passages``."""

    def __init__(self, text: str, model: Classifier, *, score: bool = True) -> None:
        """Without ``score`` the post is only cut, and ``score_posts`` does the rest."""
        if score:
            check_post(text, EXPLAINED_CHARACTERS)
        self.text, self.model = text, model
        self.words = split_passages(find_words(text))
        self._cuts = [0, *(int(part.starts[0]) for part in self.words[1:]), len(text)]
        self._texts = [text[start:end] for start, end in pairwise(self._cuts)]
        if score:
            self._take(model.predict(self._texts))

    def _take(self, scores: Scores) -> None:
        model, cuts, self.scores = self.model, self._cuts, scores
        known = [model.can_read(part) for part in self._texts]
        self.passages = tuple(
            map(ScoredPassage, cuts, cuts[1:], self.scores.stress.tolist(), known)
        )
        ranks = [(passage.readable, passage.stress) for passage in self.passages]
        self.most_stressed = ranks.index(max(ranks))

    def choose(self, passage: int | None) -> int:
        """The index that was asked for, or the most stressed passage's."""
        count = len(self.passages)
        if passage is not None and not (isinstance(passage, Integral) and 0 <= passage < count):
            raise InputError(f"There is no such passage: this post has {count}.")
        return self.most_stressed if passage is None else int(passage)

    def too_dense(self, index: int) -> bool:
        """Whether searching this passage would keep someone waiting for minutes."""
        words = self.words[index]
        return self.model.costly and (words.ends - words.starts).sum() > MOST_IN_A_PASSAGE

    def notes(self, index: int, *, alone: bool = True) -> list[str]:
        """What any search of this passage has to say. ``alone``: no other passage is searched."""
        said, read = [], self.model.spell(self._texts[index])
        if not self.passages[index].readable:
            said.append(notes.UNREADABLE)
        elif self.passages[index].stress < STRESSED:
            said.append(notes.CALM)
        if plain_letters(read) != read:
            said.append(notes.STYLED)
        if alone and (count := len(self.passages)) > 1:
            said.append(notes.about_passages(count, index, index == self.most_stressed))
        if self.too_dense(index):
            said.append(notes.too_dense(MOST_IN_A_PASSAGE))
        return said


def score_posts(texts: Sequence[str], model: Classifier) -> list[ScoredPost]:
    """Score the passages of many posts in one call of the model."""
    posts = [ScoredPost(text, model, score=False) for text in texts]
    scores, end = model.predict(part for post in posts for part in post._texts), 0
    for post in posts:
        start, end = end, end + len(post.words)
        post._take(Scores(scores.stress[start:end], scores.context[start:end]))
    return posts
