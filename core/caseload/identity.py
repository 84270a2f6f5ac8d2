"""Which posts are the same. Identity comes from words and date, never from a place or a file."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import time
from difflib import SequenceMatcher

from ..histories.history import Post
from ..ranking.what_if import moment
from ..review.work import words_of

ALIKE = 0.6
"""The least share of their words that two wordings of one post have in common."""
DISTINCTIVE = 12
"""A text of this many words is not written twice by chance."""
A_DAY = 26 * 3600
"""Seconds. Two readings of one date in different zones lie no further apart."""
MOST_COMPARED = 20
"""Among more posts of one date than this, an edited post is not looked for."""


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


def same_posts(old: Sequence[Post], new: Sequence[Post]) -> dict[int, int]:
    """For each new post that is an old one, perhaps redated or edited, the old one's place.

    In doubt they are two posts: one shown twice costs a moment, and one lost may be a disclosure.
    So loose matches are made only where ``new`` is plainly another copy of the same writing.
    """
    places = {name: place for place, name in enumerate(post_ids(old))}
    same = {n: places[name] for n, name in enumerate(post_ids(new)) if name in places}
    by_words: defaultdict[str, list[int]] = defaultdict(list)
    for place, post in enumerate(old):
        by_words[words_of(post.text)].append(place)
    known = sum(words_of(post.text) in by_words for post in new)
    a_copy = 2 * known >= min(len(old), len(new)) and (known > 1 or len(same) == len(new))
    if not a_copy:
        same = {n: o for n, o in same.items() if new[n].date or _distinctive(new[n])}
    free = set(range(len(old))).difference(same.values())

    def pair(n: int, candidates: list[int]) -> None:
        if len(candidates) == 1:
            same[n] = candidates[0]
            free.remove(candidates[0])

    for n, post in enumerate(new):
        if n not in same:
            twins = (o for o in by_words.get(words_of(post.text), ()) if o in free)
            pair(n, [o for o in twins if _redated(old[o], post, a_copy=a_copy)])
    by_moment: defaultdict[float, list[int]] = defaultdict(list)
    for place in sorted(free):
        by_moment[moment(old[place].date)].append(place)
    for n, post in enumerate(new):
        then = by_moment.get(moment(post.date), [])
        if n not in same and len(then) <= MOST_COMPARED and (a_copy or _timed(post)):
            pair(n, [o for o in then if o in free and _reworded(old[o], post)])
    return same


def _distinctive(post: Post) -> bool:
    return len(post.text.split()) >= DISTINCTIVE


def _timed(post: Post) -> bool:
    """Whether its date has a time of day, which two posts seldom share."""
    return bool(post.local and post.local.time() != time())


def _redated(old: Post, new: Post, *, a_copy: bool) -> bool:
    """Whether the same words, under two dates, are one post."""
    if old.date and new.date and abs(moment(old.date) - moment(new.date)) > A_DAY:
        return a_copy and _distinctive(new)
    return a_copy or _distinctive(new)


def _reworded(old: Post, new: Post) -> bool:
    """Whether two posts of one date are two wordings. Short ones are alike by chance."""
    before, after = words_of(old.text), words_of(new.text)
    if not _timed(new) and min(len(before.split()), len(after.split())) < DISTINCTIVE // 2:
        return False
    alike = SequenceMatcher(None, before.split(), after.split()).quick_ratio() >= ALIKE
    return alike or before in after or after in before
