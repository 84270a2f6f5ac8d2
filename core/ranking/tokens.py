"""Whole posts as token vectors, from a frozen encoder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats32, Ints
from ..cores import portions
from ..signs.scan import Scan, scan
from ..text.rules import BARE_WORDS, Spelling
from ..text.sentences import Sentence, quotations

if TYPE_CHECKING:
    from ..encoders.encoder import Encoder
    from ..encoders.windows import Window

CHARACTERS_AT_ONCE = 60_000
Kept = dict[tuple["Encoder", Spelling], dict[str, Scan]]
_KEPT: ContextVar[Kept | None] = ContextVar("kept scans", default=None)


@dataclass(frozen=True, slots=True)
class Tokens:
    """One post, however long, with its windows joined in reading order."""

    ids: Ints
    vectors: Floats32
    """Shape (tokens, width)."""
    words: Ints
    """Each token's index into ``spans``, or -1 for a token that the tokenizer added."""
    spans: list[tuple[int, int]]
    """Where each word stands in the post as written."""

    def places_in(self, sentences: Sequence[Sentence]) -> Ints:
        """Each token's index into the post's sentences, or -1."""
        starts = [sentence.start for sentence in sentences]
        of_words = np.searchsorted(starts, [start for start, _ in self.spans], "right")
        return np.asarray(np.append(of_words, 0)[self.words] - 1)


@dataclass(frozen=True, slots=True)
class Cleaned:
    """A post's words with single spaces between them, and where each stood in the post."""

    text: str
    spans: list[tuple[int, int]]


def own_words(post: str) -> str:
    """The post with its quotations blanked, so that every other word keeps its place."""
    edges = [0, *(edge for span in quotations(post) for edge in span), len(post)]
    return "".join(
        " " * (end - start) if part % 2 else post[start:end]
        for part, (start, end) in enumerate(pairwise(edges))
    )


def clean(post: str, spelling: Spelling) -> Cleaned:
    """The words that the spelling finds, as it spells them."""
    spans = [word for sentence in spelling.cut(post) for word in sentence.words]
    return Cleaned(spelling.spell(" ".join([post[start:end] for start, end in spans])), spans)


@contextmanager
def scanning_once() -> Iterator[Kept]:
    """Keep every scan that a ranker or its trainer makes in this block, at about 2 kB a token.

    This is for rebuilding the shipped rankers, whose controls and tests read the same public posts.
    """
    outer = _KEPT.get()
    token = _KEPT.set(kept := {} if outer is None else outer)
    try:
        yield kept
    finally:
        _KEPT.reset(token)


def scans(encoder: "Encoder", texts: Sequence[str], spelling: Spelling) -> Iterator[Scan]:
    """As ``scan``, but within ``scanning_once`` no text is scanned a second time."""
    if (kept := _KEPT.get()) is None:
        return scan(encoder, texts, spelling)
    known = kept.setdefault((encoder, spelling), {})
    new = sorted((text for text in dict.fromkeys(texts) if text not in known), key=len)
    known.update((post.text, post) for post in scan(encoder, new, spelling))
    return (known[text] for text in texts)


def read_posts(
    encoder: "Encoder", posts: Sequence[str], spelling: Spelling = BARE_WORDS
) -> Iterator[tuple[int, Tokens]]:
    """Each post's index and tokens, in no set order. Only a few posts' vectors are held."""
    if spelling != BARE_WORDS:  # a sign reader's encoder, which reads passage by passage
        yield from enumerate(map(tokens_of, scans(encoder, posts, spelling)))
        return
    by_length = sorted(range(len(posts)), key=lambda index: len(posts[index]))  # they batch better
    for group in portions(by_length, lambda index: len(posts[index]), CHARACTERS_AT_ONCE):
        cleaned = [clean(posts[index], spelling) for index in group]
        windows: defaultdict[int, list[Window]] = defaultdict(list)
        for window in encoder.encode([post.text or "." for post in cleaned]):
            windows[window.text].append(window)
        for place, index in enumerate(group):
            yield index, _join(windows.pop(place), cleaned[place])


def tokens_of(post: Scan) -> Tokens:
    """A post of no tokens gets one of zeros, so that there is something to pool."""
    spans = [word for sentence in post.sentences for word in sentence.words]
    if not len(post.ids):
        zeros = np.zeros((1, post.vectors.shape[1]), np.float32)
        return Tokens(np.zeros(1, np.int64), zeros, np.full(1, -1), spans)
    return Tokens(post.ids, post.vectors, post.words, spans)


def _join(windows: list["Window"], post: Cleaned) -> Tokens:
    ends = [[end for _, end in window.tokens.offsets] for window in windows]
    order = sorted(range(len(windows)), key=lambda place: max(ends[place]))
    token_ends = np.concatenate([ends[place] for place in order])  # 0 for an added token
    spaces = np.flatnonzero(np.frombuffer(post.text.encode("utf-32-le"), np.uint32) == ord(" "))
    return Tokens(
        ids=np.concatenate([windows[place].tokens.ids for place in order]),
        vectors=np.concatenate([windows[place].output for place in order]),
        words=np.where(token_ends > 0, np.searchsorted(spaces, token_ends), -1),
        spans=post.spans,
    )
