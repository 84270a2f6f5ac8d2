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
NOTHING = -4.0
"""Below this logit, no sign is shown whatever the words say."""
_PRIME = 32_771


def features(ids: Ints, sentences: Ints) -> tuple[Ints, Ints, Floats]:
    """A sparse matrix with a row a sentence, as rows, columns and values. Repeats add up."""
    paired = sentences[1:] == sentences[:-1]
    pairs = (ids[:-1].astype(np.int64) * _PRIME + ids[1:])[paired]
    rows = np.concatenate([sentences, sentences[1:][paired]])
    columns = np.concatenate([ids % SINGLES, SINGLES + pairs % (SLOTS - SINGLES)])
    return rows, columns, np.bincount(sentences)[rows] ** -0.5


def word_logits(
    weights: Mapping[str, Floats32], concepts: Sequence[str], post: Scan, stated: Floats32
) -> Floats:
    """For each sentence and concept, the log-odds of the writer's own sign.

    They are infinite, and so cast no doubt, where the words are not asked: for a concept with no
    such weights, a sentence in which the encoder's ``stated`` logits find nothing, and a sentence
    with many unknown words or numbers, which would outweigh an English clause among them.
    """
    logits = np.full(stated.shape, np.inf)
    tables = {n: weights[WORDS + x] for n, x in enumerate(concepts) if WORDS + x in weights}
    in_question = np.flatnonzero((stated[:, [*tables]] > NOTHING).any(axis=1)).tolist()
    if asked := [number for number in in_question if plainly_english(_spelled(post, number))]:
        rows, columns, values = features(post.ids, post.token_sentences)
        for place, table in tables.items():
            sums = np.bincount(rows, table[columns] * values, len(logits))
            logits[asked, place] = sums[asked] + table[-1]
    return logits


def _spelled(post: Scan, number: int) -> str:
    words = (post.text[start:end] for start, end in post.sentences[number].words)
    return " ".join(map(post.spell, words))
