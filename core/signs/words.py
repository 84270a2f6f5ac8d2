"""A second opinion on the urgent concepts, from a sentence's words and pairs of words alone.

The encoder sometimes takes a vague, wistful sentence for a sign. A linear model is cheap enough to
learn from many times more ordinary writing, and it makes other mistakes than the encoder does.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ..arrays import Floats, Floats32, Ints
from ..text.language import plainly_english
from .scan import Scan

WORDS = "words."
"""With a concept's name after it, this names that concept's weights. The last one is the bias."""
SLOTS, SINGLES = 2**17, 2**15
"""The first slots are the tokens' own. Pairs of tokens are hashed into the rest."""
_PRIME = 32_771


def features(ids: Ints, sentences: Ints) -> tuple[Ints, Ints, Floats]:
    """A sparse matrix with a row a sentence, as rows, columns and values. Repeats add up."""
    paired = sentences[1:] == sentences[:-1]
    pairs = (ids[:-1].astype(np.int64) * _PRIME + ids[1:])[paired]
    rows = np.concatenate([sentences, sentences[1:][paired]])
    columns = np.concatenate([ids % SINGLES, SINGLES + pairs % (SLOTS - SINGLES)])
    return rows, columns, np.bincount(sentences)[rows] ** -0.5


def word_logits(weights: Mapping[str, Floats32], concepts: Sequence[str], post: Scan) -> Floats:
    """For each sentence and concept, the log-odds of the writer's own sign.

    They are infinite, and so cast no doubt, for a concept that has no such weights and for a
    sentence with many unknown words, which would outweigh an English clause among them.
    """
    logits = np.full((len(post.sentences), len(concepts)), np.inf)
    rows, columns, values = features(post.ids, post.token_sentences)
    for place, concept in enumerate(concepts):
        if (table := weights.get(WORDS + concept)) is not None:
            logits[:, place] = np.bincount(rows, table[columns] * values, len(logits)) + table[-1]
    logits[[not plainly_english(post.text[x.start : x.end]) for x in post.sentences]] = np.inf
    return logits
