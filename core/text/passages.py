"""The few sentences that the encoder reads at once, with a little of what stands around them.

Passages are short, so a sentence is read much the same in a long post as alone.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

import numpy as np

from ..arrays import Ints
from .sentences import MAX_WORDS, Sentence
from .spelling import spell

WORDS_BEFORE, WORDS_AFTER = 14, 9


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
    text: str, sentences: Sequence[Sentence], spell: Callable[[str], str] = spell
) -> Iterator[Passage]:
    """Each sentence is in one passage. A quotation and the writer's words never share one."""
    spelled = [spell(text[start:end]) for sentence in sentences for start, end in sentence.words]
    last = 0
    for _, run in groupby(sentences, lambda sentence: sentence.quoted):
        sizes = [len(sentence.words) for sentence in run]
        floor, ceiling = last, last + sum(sizes)
        for size in _packed(sizes):
            first, last = last, last + size
            numbers = np.arange(max(floor, first - WORDS_BEFORE), min(ceiling, last + WORDS_AFTER))
            words = spelled[numbers[0] : numbers[-1] + 1]
            ends = [end - 1 for end in accumulate(len(word) + 1 for word in words)]
            own = (first <= numbers) & (numbers < last)
            yield Passage(" ".join(words), ends, np.where(own, numbers, -1))


def sentence_of_words(sentences: Sequence[Sentence]) -> Ints:
    """The number of each word's sentence."""
    return np.repeat(np.arange(len(sentences)), [len(sentence.words) for sentence in sentences])


def _packed(sizes: Sequence[int]) -> list[int]:
    """The words in each passage. What the context would nearly cover anyway is not cut."""
    if sum(sizes) <= MAX_WORDS + WORDS_BEFORE:
        return [sum(sizes)]
    packs = [0]
    for size in sizes:
        if packs[-1] + size > MAX_WORDS:
            packs.append(0)
        packs[-1] += size
    return packs
