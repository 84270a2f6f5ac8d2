"""The sentences that the encoder reads at once, with a little of what stands around them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

import numpy as np

from ..arrays import Ints
from .sentences import Sentence


@dataclass(frozen=True)
class Reach:
    """How many words a passage holds: its own at most, and those of context on each side."""

    own: int
    before: int
    after: int
    line_end: str = ""
    """Shown after the last word of a line, so that a form's answers keep to their questions."""


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    """Spelled as the reader sees it, context included."""
    ends: list[int]
    """Where each word ends in ``text``."""
    words: Ints
    """Each word's number among the post's words, or -1 in the context."""

    def words_of(self, offsets: Sequence[tuple[int, int]]) -> Ints:
        """Each token's word, or -1 for context and for tokens that the tokenizer added."""
        ends = np.array([end for _, end in offsets])
        return np.where(ends > 0, self.words[np.searchsorted(self.ends, ends)], -1)


def find_passages(
    text: str, sentences: Sequence[Sentence], spell: Callable[[str], str], reach: Reach
) -> Iterator[Passage]:
    """Each sentence is in one passage. A quotation and the writer's words never share one."""
    spelled = [spell(text[start:end]) for sentence in sentences for start, end in sentence.words]
    if reach.line_end and "\n" in text:
        count = 0
        for sentence, following in pairwise(sentences):
            count += len(sentence.words)
            if "\n" in text[sentence.end : following.start] and text[sentence.end - 1] not in ".!":
                spelled[count - 1] += reach.line_end
    last = 0
    for _, run in groupby(sentences, lambda sentence: sentence.quoted):
        sizes = [len(sentence.words) for sentence in run]
        floor, ceiling = last, last + sum(sizes)
        for size in _packed(sizes, reach):
            first, last = last, last + size
            numbers = np.arange(max(floor, first - reach.before), min(ceiling, last + reach.after))
            words = spelled[numbers[0] : numbers[-1] + 1]
            ends = [end - 1 for end in accumulate(len(word) + 1 for word in words)]
            own = (first <= numbers) & (numbers < last)
            yield Passage(" ".join(words), ends, np.where(own, numbers, -1))


def sentence_of_words(sentences: Sequence[Sentence]) -> Ints:
    """The number of each word's sentence."""
    return np.repeat(np.arange(len(sentences)), [len(sentence.words) for sentence in sentences])


def _packed(sizes: Sequence[int], reach: Reach) -> list[int]:
    """The words in each passage. What the context would nearly cover anyway is not cut."""
    if sum(sizes) <= reach.own + reach.before:
        return [sum(sizes)]
    packs = [0]
    for size in sizes:
        if packs[-1] + size > reach.own:
            packs.append(0)
        packs[-1] += size
    return packs
