"""Texts as the passages that a reader is asked about, and labels as the answers to give."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ...cores import cores
from ...encoders.windows import windowed
from ...signs.concepts import DETAILS, STATUSES
from ...text.passages import find_passages, sentence_of_words
from ...text.rules import Spelling
from ...text.sentences import Sentence
from .labelled import Label, LabelledText
from .variation import Typist, varied

Item = TypeVar("Item")
Made = TypeVar("Made")
MAX_TOKENS = 256
TEXTS_A_JOB = 4000
SURE, DOUBTFUL = 0.98, 0.5
PART_WEIGHT = 0.1
"""Of a sentence that states a sign only together with its neighbours."""


class Question(NamedTuple):
    """One passage, whose own sentences are numbered from 0."""

    ids: NDArray[np.int32]
    sentences: NDArray[np.int16]
    """Each token's sentence, or -1 in the context."""
    size: int
    """The number of its own sentences."""


@dataclass(frozen=True, slots=True)
class Example:
    """A question's answers. They have a row for each sentence, then for each run of sentences."""

    question: Question
    chances: NDArray[np.float16]
    """Shape (rows, concepts, statuses): the chance that the row states a concept with a status."""
    details: NDArray[np.float16]
    """Shape (rows, details): the chance of each detail of the writer's own suicide sign."""
    weights: NDArray[np.float16] | None = None
    """Shape (rows, concepts), where they are not all 1."""
    runs: Sequence[tuple[int, int]] = ()
    """The first and last of several sentences that state a sign between them."""


@dataclass(frozen=True)
class Asker:
    """Cuts texts as a reader with this tokenizer and spelling would."""

    tokenizer: str
    """As JSON, which can be sent to another process."""
    spelling: Spelling
    concepts: Sequence[str]
    max_tokens: int = MAX_TOKENS

    def questions(self, texts: Sequence[str]) -> list[Question]:
        """The passages of each text, in text order."""
        return _in_parallel(self._questions, texts)

    def examples(
        self, items: Sequence[LabelledText], plain: Sequence[str], seed: int
    ) -> list[Example]:
        """Each text in one of its variations. ``plain`` holds sentences that state no sign."""
        return _in_parallel(self._examples, items, plain, seed)

    def _questions(self, texts: Sequence[str]) -> list[Question]:
        tokenizer, spell = self._tokenizer(), cache(self.spelling.spell)
        return [found for text in texts for found, _ in self._cut(text, tokenizer, spell)]

    def _examples(
        self, items: Sequence[LabelledText], plain: Sequence[str], seed: int
    ) -> list[Example]:
        tokenizer, spell = self._tokenizer(), cache(self.spelling.spell)
        rng = random.Random(f"{seed} {items[0].text}")
        return [
            self._answered(question, held, item.labels)
            for item in (varied(item, plain, rng) for item in items)
            for question, held in self._cut(item.text, tokenizer, Typist(spell, rng))
        ]

    def _tokenizer(self) -> Tokenizer:
        return windowed(Tokenizer.from_str(self.tokenizer), self.max_tokens)

    def _cut(
        self, text: str, tokenizer: Tokenizer, spell: Callable[[str], str]
    ) -> Iterator[tuple[Question, list[Sentence]]]:
        sentences = self.spelling.cut(text)
        owners = sentence_of_words(sentences)
        for passage in find_passages(text, sentences, spell, self.spelling.reach):
            first, last = owners[passage.words[passage.words >= 0][[0, -1]]].tolist()
            if not sentences[first].quoted:
                tokens = tokenizer.encode(passage.text)
                words = passage.words_of(tokens.offsets)
                places = np.where(words >= 0, owners[words] - first, -1).astype(np.int16)
                held = sentences[first : last + 1]
                yield Question(np.array(tokens.ids, np.int32), places, len(held)), held

    def _answered(
        self, question: Question, held: Sequence[Sentence], labels: Sequence[Label]
    ) -> Example:
        """A passage that holds only part of a label keeps that part."""
        found = []
        for label in labels:
            inside = [n for n, x in enumerate(held) if x.start < label.end and label.start < x.end]
            found += [(label, inside[0], inside[-1])] if inside else []
        runs = sorted({(first, last) for _, first, last in found if last > first})
        rows = len(held) + len(runs)
        chances = np.zeros((rows, len(self.concepts), len(STATUSES)), np.float16)
        details = np.zeros((rows, len(DETAILS)), np.float16)
        weights = np.zeros(chances.shape[:2], np.float16)
        weights[: len(held)] = 1
        for label, first, last in sorted(found, key=lambda each: each[1] == each[2]):
            concept, status = self.concepts.index(label.concept), STATUSES.index(label.status)
            row, chance = first, DOUBTFUL if label.doubtful else SURE
            if last > first:
                row = len(held) + runs.index((first, last))
                chances[first : last + 1, concept] = 0
                chances[first : last + 1, concept, status] = chance / 2
                weights[first : last + 1, concept] = PART_WEIGHT
            chances[row, concept], weights[row, concept] = 0, 1
            chances[row, concept, status] = chance
            if label.detail:
                details[row, DETAILS.index(label.detail)] = chance
        return Example(question, chances, details, weights, runs)


def _in_parallel(work: Callable[..., list[Made]], items: Sequence[Item], *rest: Any) -> list[Made]:
    parts = [items[first : first + TEXTS_A_JOB] for first in range(0, len(items), TEXTS_A_JOB)]
    workers = cores() if len(parts) > cores() else 1
    return [*chain.from_iterable(Parallel(workers)(delayed(work)(part, *rest) for part in parts))]
