"""A post's identity. It comes from its words and date, never from its place or its file."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from ..histories.history import Post
from ..ranking.what_if import moment


def words_of(text: str) -> str:
    """One spelling of a text, however its accents, spaces and line ends were stored."""
    return " ".join(normalize("NFC", text).split())


def post_id(post: Post) -> str:
    """The same in every export that holds the post. Dates count to the second, in UTC."""
    when = int(moment(post.date)) if post.date else ""
    content = f"{when}\0{words_of(post.text)}".encode(errors="surrogatepass")
    return hashlib.sha256(content).hexdigest()[:16]


def post_ids(posts: Iterable[Post]) -> tuple[str, ...]:
    """An id for each post. An exact repeat is told apart by its number among the repeats."""
    seen: Counter[str] = Counter()
    ids = []
    for post in posts:
        seen[name := post_id(post)] += 1
        ids.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
    return tuple(ids)
