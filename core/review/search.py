"""Finding posts by their words, their signs or their meaning."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from ..arrays import Floats32
from ..ranking.result import Spans
from ..reading.record import Records
from .posts import ReadPost, newest_first

NEAREST = 20
EXAMPLE_WORDS = 4
"""A line of a watch list that has this many words is an example sentence."""
ALIKE, MOST_ALIKE = 0.7, 5
"""The least cosine at which a sentence is like an example, and the most posts for each."""
_TERMS = re.compile(r'["“”]([^"“”]+)["“”]|([^\s,;"“”]+)')
_APOSTROPHES = "['‘’]"
_UNSEARCHED = rf"{_APOSTROPHES}|\s"


@dataclass(frozen=True, slots=True)
class Hit:
    post: ReadPost
    spans: Spans = ()
    """Where the matching words stand in the post."""


def by_words(posts: Iterable[ReadPost], query: str, *, every: bool = False) -> list[Hit]:
    """A word finds those that start with it. Words in quotation marks are one phrase."""
    terms = (phrase or word.strip(".!?") or word for phrase, word in _TERMS.findall(query))
    patterns = [_pattern(term) for term in terms if re.sub(_UNSEARCHED, "", term)]
    wanted, hits = all if every or not patterns else any, []
    for post in posts:
        found = [[match.span() for match in pattern.finditer(post.text)] for pattern in patterns]
        if wanted(found):
            hits.append(Hit(post, tuple(sorted(span for spans in found for span in spans))))
    return hits


def with_signs(posts: Iterable[ReadPost], concepts: Sequence[str]) -> list[ReadPost]:
    """The posts with a sign of any of these concepts, in any status. With no concepts, all."""
    return [p for p in posts if not concepts or any(s.concept in concepts for s in p.signs)]


def watched(
    posts: Sequence[ReadPost], watch: str, meaning_of: Callable[[str], Floats32], records: Records
) -> list[Hit]:
    """The posts that match any line of a watch list, the newest first.

    Every line finds its own words, and commas part a list of short terms. An example sentence also
    finds the few that are most like it in meaning.
    """
    hits = []
    for line in watch.splitlines():
        plain = re.sub('["“”]', "", line)
        terms = [term.strip(" .!?") for term in plain.split(",")]
        if any(len(term.split()) >= EXAMPLE_WORDS for term in terms):
            hits += by_meaning(posts, meaning_of(line), records, ALIKE)[:MOST_ALIKE]
            terms = [plain.strip(" .!?")]
        query = " ".join(f'"{term}"' for term in terms if re.sub(_UNSEARCHED, "", term))
        hits += by_words(posts, query) if query else []
    spans: dict[int, set[tuple[int, int]]] = {}
    for hit in hits:
        spans.setdefault(hit.post.index, set()).update(hit.spans)
    found = sorted((post for post in posts if post.index in spans), key=newest_first)
    return [Hit(post, tuple(sorted(spans[post.index]))) for post in found]


def by_meaning(
    posts: Iterable[ReadPost], query: Floats32, records: Records, least: float = -1
) -> list[Hit]:
    """The posts whose nearest sentence is nearest, with a cosine of at least ``least``."""
    read = [post for post in posts if post.readable and not post.waiting]
    sentences = [(post, span) for post in read for span in post.sentences]
    if not sentences or not query.any():
        return []
    stored = np.frombuffer(b"".join(records[post.text].vectors for post in read), np.float16)
    vectors = stored.reshape(len(sentences), -1).astype(np.float32)
    nearness = vectors @ query / np.maximum(np.linalg.norm(vectors, axis=1), 1e-6)
    hits: dict[int, Hit] = {}
    for place in np.argsort(-nearness, kind="stable").tolist():
        if nearness[place] < least * np.linalg.norm(query):
            break
        post, span = sentences[place]
        hits.setdefault(post.index, Hit(post, (span,)))
        if len(hits) == NEAREST:
            break
    return list(hits.values())


def _pattern(term: str) -> re.Pattern[str]:
    """It minds neither case, apostrophes, the kind of space, nor how an accent is stored."""
    letters = " ".join(re.sub(_APOSTROPHES, "", normalize("NFC", term)).split())
    forms = ({letter, normalize("NFD", letter)} for letter in letters)
    parts = (r"\s+" if " " in f else f"(?:{'|'.join(map(re.escape, sorted(f)))})" for f in forms)
    spaced = letters[0].isalnum() and letters[0] < "\u0e00"  # later scripts may have no spaces
    return re.compile(r"(?<![^\W_])" * spaced + f"{_APOSTROPHES}?".join(parts), re.IGNORECASE)
