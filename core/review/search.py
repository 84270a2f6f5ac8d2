"""Finding posts by their words, their signs or their meaning."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from ..arrays import Floats32
from ..ranking.result import Spans
from ..reading.record import Records
from .posts import ReadPost

NEAREST = 20
_TERMS = re.compile(r'["“”]([^"“”]+)["“”]|([^\s,;"“”]+)')
_APOSTROPHES = "['‘’]"


@dataclass(frozen=True, slots=True)
class Hit:
    post: ReadPost
    spans: Spans = ()
    """What matched."""


def by_words(posts: Iterable[ReadPost], query: str, *, every: bool = False) -> list[Hit]:
    """A word finds those that start with it. Words in quotation marks are one phrase."""
    terms = (phrase or word.strip(".!?") or word for phrase, word in _TERMS.findall(query))
    patterns = [_pattern(term) for term in terms if re.sub(rf"{_APOSTROPHES}|\s", "", term)]
    wanted, hits = all if every or not patterns else any, []
    for post in posts:
        found = [[match.span() for match in pattern.finditer(post.text)] for pattern in patterns]
        if wanted(found):
            hits.append(Hit(post, tuple(sorted(span for spans in found for span in spans))))
    return hits


def with_signs(posts: Iterable[ReadPost], concepts: Sequence[str]) -> list[ReadPost]:
    """Those that speak of any of the concepts, whoever's and whenever. No concepts means all."""
    return [p for p in posts if not concepts or any(s.concept in concepts for s in p.signs)]


def by_meaning(posts: Iterable[ReadPost], query: Floats32, records: Records) -> list[Hit]:
    """The posts whose nearest sentence is nearest, by cosine. Something is always nearest."""
    read = [post for post in posts if post.readable and not post.waiting]
    sentences = [(post, span) for post in read for span in post.sentences]
    if not sentences or not query.any():
        return []
    stored = np.frombuffer(b"".join(records[post.text].vectors for post in read), np.float16)
    vectors = stored.reshape(len(sentences), -1).astype(np.float32)
    nearness = vectors @ query / np.maximum(np.linalg.norm(vectors, axis=1), 1e-6)
    hits: dict[int, Hit] = {}
    for place in np.argsort(-nearness, kind="stable").tolist():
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
