"""A post's identity. It comes from its words and date, never from its place or its file."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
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


def unmatched(posts: Sequence[Post], others: Sequence[Post]) -> list[int]:
    """The places of the posts that ``others`` lacks. One that was only redated is not lacking."""
    ids, other_ids = post_ids(posts), post_ids(others)
    shared = set(ids).intersection(other_ids)
    pairs = zip(other_ids, others, strict=True)
    spare = Counter(words_of(post.text) for name, post in pairs if name not in shared)
    places = []
    for place, (name, post) in enumerate(zip(ids, posts, strict=True)):
        if name not in shared:
            spare[words := words_of(post.text)] -= 1
            places += [place] if spare[words] < 0 else []
    return places
