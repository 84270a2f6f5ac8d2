"""Which posts make the reading list, and in what order."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from ..arrays import sigmoid
from ..signs.result import Sign
from .posts import ReadPost, gravity, newest_first, troubles

URGENCY = {"suicide": 1.0, "self-harm": 0.95}
"""An urgent sign's confidence is multiplied by this when posts are put in order."""
OTHER_URGENCY = 0.9
WITH_SIGNS, WEIGHED = 10, 5
"""How many posts are listed for their other signs, and how many for each ranker."""
UNBACKED = 2
"""This many posts with a possible sign come before the firm signs, even if nothing backs them."""
ALIKE = 0.8
"""The least share of their words that two near-duplicates have in common."""
MOST_COMPARED = 50

Group = list[ReadPost]
"""A post, and then its near-duplicates."""


def read_first(posts: Iterable[ReadPost]) -> list[Group]:
    """Every post with a read-first sign."""
    return _by_urgency((post, [s for s in post.signs if s.read_first]) for post in posts)


def possible(posts: Iterable[ReadPost]) -> tuple[list[Group], list[Group]]:
    """Every post with a possible urgent sign: those to read before the firm signs, and the others.

    Everyday writing gets several such signs in a few hundred posts, which would bury the firm ones.
    """
    early: list[Group] = []
    late: list[Group] = []
    for place, group in enumerate(_by_urgency((post, post.questions) for post in posts)):
        (early if place < UNBACKED or any(map(_backed, group)) else late).append(group)
    return early, late


def _backed(post: ReadPost) -> bool:
    """Whether the post may speak of a plan or worse, has a firm sign, or counts for a ranker."""
    firm = any(sign.firm for sign in troubles(post))
    return firm or gravity(post.questions) > 0 or any(r.logit > 0 for r in post.readings.values())


def _by_urgency(posts: Iterable[tuple[ReadPost, Sequence[Sign]]]) -> list[Group]:
    """Attempts, preparations and plans; then the surest and most urgent; then the newest."""

    def key(pair: tuple[ReadPost, Sequence[Sign]]) -> tuple[object, ...]:
        post, signs = pair
        sureness = max(s.confidence * URGENCY.get(s.concept, OTHER_URGENCY) for s in signs)
        return -gravity(signs), -round(sureness, 2), newest_first(post)

    return fold(post for post, _ in sorted((pair for pair in posts if pair[1]), key=key))


def weighed_most(posts: Iterable[ReadPost], ranker: str) -> list[ReadPost]:
    """The posts that raise the ranker's score, the heaviest first."""
    counted = (post for post in posts if post.weights and post.readings[ranker].logit > 0)
    return sorted(counted, key=lambda post: (-post.weights[ranker], newest_first(post)))


def with_signs(posts: Iterable[ReadPost]) -> list[ReadPost]:
    """The surest post of each concept comes before any concept's second."""
    surest = sorted(filter(troubles, posts), key=lambda p: (-_surest(p), newest_first(p)))
    leading = {sign.concept: post.index for post in reversed(surest) for sign in troubles(post)}
    firsts = set(leading.values())
    return sorted(surest, key=lambda post: post.index not in firsts)


def the_rest(posts: Iterable[ReadPost]) -> list[Group]:
    """The surest signs first. The rankers decide among the nearly equal."""

    def evidence(post: ReadPost) -> float:
        logit = max((reading.logit for reading in post.readings.values()), default=-30)
        return _surest(post) + float(sigmoid(logit)) / 10

    return fold(sorted(posts, key=lambda post: (-evidence(post), newest_first(post))))


def fold(posts: Iterable[ReadPost], most: int | None = None) -> list[Group]:
    """Keep the order, with at most ``most`` groups.

    Two posts fold only if they have the same signs and the very same urgent sentences, so
    folding never hides one.
    """
    groups: list[Group] = []
    leaders: defaultdict[Hashable, list[tuple[set[str], Group]]] = defaultdict(list)
    for post in posts:
        kind = frozenset(
            (s.concept, s.status, s.firm, *_words(s.text * (s.read_first or s in post.questions)))
            for s in post.signs
        )
        full = len(groups) == most
        if full and kind not in leaders:
            continue
        words = set(_words(post.text)) or {post.text}
        for others, group in leaders[kind][-MOST_COMPARED:]:
            if len(words & others) >= ALIKE * len(words | others):
                group.append(post)
                break
        else:
            if not full:
                groups.append([post])
                leaders[kind].append((words, groups[-1]))
    return groups


def _surest(post: ReadPost) -> float:
    return max((sign.confidence for sign in troubles(post)), default=0)


def _words(text: str) -> Sequence[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))
