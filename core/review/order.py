"""Which posts make the reading list, and in what order."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from ..ranking.pooling import sigmoid
from .findings import Findings
from .posts import ReadPost, newest_first, troubles

URGENCY = {"suicide": 1.0, "self-harm": 0.95}
"""Times a read-first sign's confidence. A doubtful sign never comes before a sure one."""
OTHER_URGENCY = 0.9
WITH_SIGNS, WEIGHED, MOST_STRESSED = 10, 5, 3
"""How many posts are listed for their other signs, for each ranker, and for their stress."""
ALIKE = 0.8
"""The least share of their words that two near-duplicates have in common."""
MOST_COMPARED = 50

Group = list[ReadPost]
"""A post, and then its near-duplicates."""


def read_first(posts: Iterable[ReadPost]) -> list[Group]:
    """Every post with a read-first sign: the surest and most urgent first, and then the newest."""

    def sureness(post: ReadPost) -> float:
        signs = (sign for sign in post.signs if sign.read_first)
        return round(max(s.confidence * URGENCY.get(s.concept, OTHER_URGENCY) for s in signs), 2)

    urgent = (post for post in posts if post.read_first)
    return fold(sorted(urgent, key=lambda post: (-sureness(post), newest_first(post))))


def weighed_most(posts: Iterable[ReadPost], findings: Findings, ranker: str) -> list[ReadPost]:
    """Of the posts that the ranker counts. Even an everyday history has a heaviest post."""
    weighed = ((p, findings.posts[p.text].readings[ranker]) for p in posts if ranker in p.weights)
    counted = (post for post, reading in weighed if reading.readable and reading.logit > 0)
    return sorted(counted, key=lambda post: (-post.weights[ranker], newest_first(post)))


def most_stressed(posts: Iterable[ReadPost]) -> list[ReadPost]:
    scored = [(post.stress.score, post) for post in posts if post.stress and post.stressed]
    return [post for _, post in sorted(scored, key=lambda pair: (-pair[0], newest_first(pair[1])))]


def with_signs(posts: Iterable[ReadPost]) -> list[ReadPost]:
    """The surest post of each concept comes before any concept's second."""
    surest = sorted(filter(troubles, posts), key=lambda p: (-_surest(p), newest_first(p)))
    leading = {sign.concept: post.index for post in reversed(surest) for sign in troubles(post)}
    firsts = set(leading.values())
    return sorted(surest, key=lambda post: post.index not in firsts)


def best(posts: Iterable[ReadPost], count: int) -> list[ReadPost]:
    """The first ``count`` that differ, with their near-duplicates."""
    return [post for group in fold(posts, count) for post in group]


def the_rest(posts: Collection[ReadPost], findings: Findings) -> list[Group]:
    """The surest signs first. The rankers, and then stress, decide among the nearly equal."""

    def evidence(post: ReadPost) -> float:
        readings = findings.posts[post.text].readings
        logit = max((readings[name].logit for name in post.weights), default=-30)
        stress = post.stress.score if post.stress else 0
        return _surest(post) + float(sigmoid(logit)) / 10 + stress / 50

    return fold(sorted(posts, key=lambda post: (-evidence(post), newest_first(post))))


def fold(posts: Iterable[ReadPost], most: int | None = None) -> list[Group]:
    """Keep the order, with at most ``most`` groups.

    Two posts fold only if they have the same signs and the very same read-first sentences, so
    folding never hides one.
    """
    groups: list[Group] = []
    leaders: defaultdict[Hashable, list[tuple[set[str], Group]]] = defaultdict(list)
    for post in posts:
        signs = post.signs
        kind = frozenset((s.concept, s.status, *_words(s.text * s.read_first)) for s in signs)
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
