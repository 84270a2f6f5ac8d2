"""Labelled texts as token ids and targets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from ...signs.concepts import STATUSES
from ...text.passages import find_passages, sentence_of_words
from ...text.sentences import find_sentences
from .labelled import LabelledText


@dataclass(frozen=True)
class Target:
    """The sentences from ``first`` to ``last``, both included, state a sign between them."""

    concept: int
    status: int
    first: int
    last: int


@dataclass(frozen=True)
class Example:
    """One passage. Its sentences are numbered from 0."""

    ids: list[int]
    sentences: list[int]
    """Each token's sentence, or -1 in the context."""
    targets: tuple[Target, ...]


def examples_of(
    item: LabelledText, concepts: Sequence[str], tokenizer: Tokenizer, spell: Callable[[str], str]
) -> Iterator[Example]:
    """The passages that the reader would see. One that holds only part of a label keeps that."""
    sentences = find_sentences(item.text)
    owners = sentence_of_words(sentences)
    for passage in find_passages(item.text, sentences, spell):
        tokens = tokenizer.encode(passage.text)
        words = passage.words_of(tokens.offsets)
        held = np.unique(owners[words[words >= 0]])
        if not len(held) or sentences[held[0]].quoted:
            continue
        targets = []
        for label in item.labels:
            inside = [
                place
                for place, number in enumerate(held)
                if sentences[number].start < label.end and label.start < sentences[number].end
            ]
            if inside:
                concept, status = concepts.index(label.concept), STATUSES.index(label.status)
                targets.append(Target(concept, status, inside[0], inside[-1]))
        places = np.where(words >= 0, np.searchsorted(held, owners[words]), -1)
        yield Example(tokens.ids, places.tolist(), tuple(targets))
