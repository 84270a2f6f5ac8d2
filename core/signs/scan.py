"""One pass of an encoder over some posts, sentence by sentence."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ..arrays import Floats32, Ints
from ..cores import portions
from ..text.language import foreign
from ..text.passages import find_passages, sentence_of_words
from ..text.rules import Spelling
from ..text.sentences import Sentence

if TYPE_CHECKING:
    from ..encoders.encoder import Encoder

CHARACTERS_AT_ONCE = 30_000
T = TypeVar("T")


@dataclass(frozen=True)
class Scan:
    """A post's tokens in reading order. Any model with its encoder and spelling can use it."""

    text: str
    sentences: list[Sentence]
    ids: Ints
    vectors: Floats32
    """Shape (tokens, width)."""
    words: Ints
    """Each token's word, counted through all the sentences."""
    spelling: Spelling
    spell: Callable[[str], str] = field(repr=False)
    """Spells one word, and remembers those that the scan has spelled."""
    _results: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of ``work``, shared by all the models that ask for it under the same key."""
        if key not in self._results:
            self._results[key] = work()
        result: T = self._results[key]
        return result

    @cached_property
    def token_sentences(self) -> Ints:
        """Each token's sentence. One of nothing but markup has no tokens."""
        return sentence_of_words(self.sentences)[self.words]

    def foreign(self, part: str) -> bool:
        """Whether this part of the post is in another language. Each model asks about the same."""
        return self.once((foreign, part), lambda: foreign(part))


def scan(encoder: "Encoder", texts: Sequence[str], spelling: Spelling) -> Iterator[Scan]:
    """In the order given, holding only a few posts' vectors at a time."""
    for some in portions(texts, len, CHARACTERS_AT_ONCE):
        yield from _scan_together(encoder, some, spelling)


def _scan_together(encoder: "Encoder", texts: Sequence[str], spelling: Spelling) -> Iterator[Scan]:
    spell = cache(spelling.spell)  # dropped with these posts, so nobody's words are kept
    sentences = [spelling.cut(text) for text in texts]
    passages = [
        (post, passage)
        for post, text in enumerate(texts)
        for passage in find_passages(text, sentences[post], spell, spelling.reach)
    ]
    none = np.zeros(0, np.int64)
    parts: defaultdict[int, list[tuple[Ints, Floats32, Ints]]] = defaultdict(
        lambda: [(none, np.zeros((0, encoder.width), np.float32), none)]
    )
    for window in encoder.encode([passage.text for _, passage in passages]):
        post, passage = passages[window.text]
        words = passage.words_of(window.tokens.offsets)
        own = words >= 0
        parts[post].append((np.array(window.tokens.ids)[own], window.output[own], words[own]))
    for post, text in enumerate(texts):
        ids, vectors, words = (np.concatenate(arrays) for arrays in zip(*parts[post], strict=True))
        order = np.argsort(words, kind="stable")
        yield Scan(text, sentences[post], ids[order], vectors[order], words[order], spelling, spell)
