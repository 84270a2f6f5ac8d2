"""A loaded ranker."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file

from ..arrays import Floats32
from ..errors import InputError
from ..language import knows_word, readable
from ..progress import Progress
from ..registry.folders import ModelFolder
from .networks import NETWORKS, Weights
from .result import RankerSettings, Reading, Spans
from .tokens import Tokens, read_posts

if TYPE_CHECKING:
    from ..encoders.encoder import Encoder

WEIGHTS = "network.safetensors"
MAX_CHARACTERS = 500_000
"""In one post, whose token vectors must all be in memory at once."""
MAX_KEY_WORDS = 6
WORDS_A_KEY_WORD = 5
KEY_SHARE = 0.4
"""A key word pushes at least this share as hard as the post's strongest word."""


@dataclass(frozen=True, eq=False)
class Ranker:
    """A frozen encoder and a trained network. Threads may share one."""

    name: str
    folder: ModelFolder = field(repr=False)
    encoder: "Encoder" = field(repr=False)
    weights: Weights = field(repr=False)

    @property
    def bias(self) -> float:
        return float(self.weights["bias"][0])

    @property
    def meaning(self) -> str:
        """What the training label really was."""
        return str(self.folder.settings["meaning"])

    @property
    def settings(self) -> RankerSettings:
        recipe = self.folder.settings["recipe"]
        return RankerSettings(
            recipe["network"], recipe["pooling"], recipe["encoder"], self.encoder.engine
        )

    def knows(self, word: str) -> bool:
        return knows_word(self.encoder.tokenizer, word)

    def read(self, texts: Sequence[str], progress: Progress | None = None) -> list[Reading]:
        """One reading a text. A repeated text is encoded once."""
        network = NETWORKS[self.settings.network]
        distinct = list(dict.fromkeys(texts))
        total, done = sum(len(text) + 1 for text in distinct), 0
        readings = {}
        for index, post in read_posts(self.encoder, distinct):
            outputs, shares = network(self.weights, post)
            attention, logit = outputs.tolist()
            key_words = _key_words(post, shares) if logit > 0 else ()
            known = readable([distinct[index]], self.knows)
            readings[distinct[index]] = Reading(attention, logit, key_words, known)
            before, done = done, done + len(distinct[index]) + 1
            if progress and 100 * done // total > 100 * before // total:
                progress(done / total)
        return [readings[text] for text in texts]


def open_ranker(name: str, folder: ModelFolder) -> Ranker:
    """A folder of the kind ``ranker``."""
    from ..encoders.owner import encoder_of

    if folder.settings["recipe"]["network"] not in NETWORKS:
        raise InputError(
            f"The model in {folder.path} has a network that is newer than this release."
        )
    return Ranker(name, folder, encoder_of(folder), load_file(folder.path / WEIGHTS))


def check_lengths(texts: Iterable[str]) -> None:
    """Refuse, before any encoding, a post that is past the limit."""
    if (longest := max(map(len, texts), default=0)) > MAX_CHARACTERS:
        raise InputError(
            f"A post has {longest:,} characters, past the limit of {MAX_CHARACTERS:,}. "
            "Split it into several posts."
        )


def _key_words(post: Tokens, shares: Floats32) -> Spans:
    words = len(post.spans)
    pushes = np.bincount(post.words + 1, shares, words + 1)[1 : words + 1]
    best = np.argsort(-pushes, kind="stable")[: min(MAX_KEY_WORDS, 1 + words // WORDS_A_KEY_WORD)]
    floor = KEY_SHARE * pushes.max(initial=0)
    return tuple(post.spans[word] for word in sorted(best[pushes[best] > floor].tolist()))
