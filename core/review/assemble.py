"""From the findings to a reading list. No model runs here, so a change of dates is quick."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..histories.history import History, Skipped
from ..ranking.pooling import weights_of
from ..ranking.result import Ranking, Spans, weigh
from ..signs.concepts import title
from ..signs.result import Sign
from . import order
from .changes import changes
from .corrections import Corrections, corrected
from .dates import Dates
from .findings import Finding, Findings, RankerUsed
from .posts import ReadPost, troubles
from .result import Counts, Entry, ReadingList
from .summary import summarise
from .timeline import timeline

OUTSIDE = "outside the dates"
MOST_QUOTED = 3
"""Sentences, of a post with no read-first sign. Every read-first sentence is quoted."""


def assemble(
    history: History,
    findings: Findings,
    dates: Dates,
    corrections: Mapping[int, Corrections] | None = None,
    left_out: Collection[int] = (),
) -> ReadingList:
    """A post that is ``left_out`` gets no weight, and keeps its signs."""
    posts = _posts(history, findings, dates, corrections or {}, left_out)
    shown = [post for post in posts if dates.shows(post.date)]
    hidden = [post for post in posts if not dates.shows(post.date)]
    return ReadingList(
        person=history.person,
        entries=_entries(shown, findings, left_out),
        outside=tuple(_entry(group, findings) for group in order.read_first(hidden)),
        signs=summarise(shown, findings.concepts),
        timeline=timeline(posts, dates),
        changes=changes(posts, dates, findings.concepts),
        counts=Counts(
            posts=len(shown),
            undated=sum(not post.date for post in shown),
            unreadable=sum(not post.readable for post in shown),
            partly_read=sum(post.readable and bool(post.unread) for post in shown),
            waiting=sum(post.waiting for post in shown),
            read_for_stress=sum(bool(post.stress) for post in shown),
            outside=len(hidden),
        ),
        dates=dates,
        posts=tuple(posts),
        skipped=history.skipped,
        models=findings.models,
        rankers=findings.rankers,
    )


def ranking_from(history: History, findings: Findings, ranker: RankerUsed) -> Ranking:
    """What ``rank`` gives, from a history that has been read to its end."""
    entries = [
        (index, post, findings.posts[post.text].readings[ranker.name])
        for index, post in enumerate(history.posts)
    ]
    return Ranking(
        person=history.person,
        bias=ranker.bias,
        skipped=history.skipped,
        model=ranker.name,
        checksum=ranker.checksum,
        settings=ranker.settings,
        **weigh(entries, ranker.bias, ranker.meaning),
    )


def within(ranking: Ranking, dates: Dates) -> Ranking | None:
    """The ranking of the posts within the dates, if there are any. They keep their indices."""
    kept = [(post.index, post, post) for post in ranking.posts if dates.shows(post.date)]
    if len(kept) == len(ranking.posts) or not kept:
        return ranking if kept else None
    skipped = (*ranking.skipped, *[Skipped(OUTSIDE)] * (len(ranking.posts) - len(kept)))
    return replace(ranking, skipped=skipped, **weigh(kept, ranking.bias, ranking.meaning))


def _posts(
    history: History,
    findings: Findings,
    dates: Dates,
    corrections: Mapping[int, Corrections],
    left_out: Collection[int],
) -> list[ReadPost]:
    found = [findings.posts.get(post.text) for post in history.posts]
    weighed = {
        index: finding
        for index, (post, finding) in enumerate(zip(history.posts, found, strict=True))
        if finding and dates.shows(post.date) and index not in left_out
    }
    weights, posts = _weights(weighed, findings.rankers), []
    for index, (post, finding) in enumerate(zip(history.posts, found, strict=True)):
        if not finding:
            posts.append(ReadPost(index, post.text, post.date, waiting=True))
            continue
        signs, own = finding.signs, corrections.get(index, {})
        posts.append(
            ReadPost(
                index,
                post.text,
                post.date,
                readable=signs.readable,
                found=tuple((s, corrected(s, own, findings.read_first)) for s in signs.found),
                unread=signs.unread,
                stress=findings.stress.get(post.text),
                weights=weights.get(index, {}),
            )
        )
    return posts


def _weights(
    posts: Mapping[int, Finding], rankers: Iterable[RankerUsed]
) -> dict[int, dict[str, float]]:
    weights: dict[int, dict[str, float]] = {index: {} for index in posts}
    for ranker in rankers if posts else ():
        attention = np.array([post.readings[ranker.name].attention for post in posts.values()])
        for own, weight in zip(weights.values(), weights_of(attention).tolist(), strict=True):
            own[ranker.name] = weight
    return weights


def _entries(
    posts: Sequence[ReadPost], findings: Findings, left_out: Collection[int]
) -> tuple[Entry, ...]:
    readable = [post for post in posts if post.readable]
    weighed = {
        ranker: _indices(order.weighed_most(readable, findings, ranker.name), order.WEIGHED)
        for ranker in findings.rankers
    }
    kept = (post for post in readable if post.index not in left_out)
    stressed = _indices(order.most_stressed(kept), order.MOST_STRESSED)
    others = [post for post in posts if not post.read_first]
    chosen = _indices(order.with_signs(others), order.WITH_SIGNS).union(stressed, *weighed.values())
    rest = order.the_rest([post for post in others if post.index in chosen], findings)
    return tuple(
        _entry(
            group,
            findings,
            [ranker for ranker, indices in weighed.items() if group[0].index in indices],
            stressed=group[0].index in stressed,
        )
        for group in (*order.read_first(posts), *rest)
    )


def _indices(posts: Iterable[ReadPost], count: int) -> set[int]:
    return {post.index for post in order.best(posts, count)}


def _entry(
    group: order.Group,
    findings: Findings,
    rankers: Sequence[RankerUsed] = (),
    *,
    stressed: bool = False,
) -> Entry:
    post, *repeats = group
    urgent = [sign for sign in troubles(post) if sign.read_first]
    others = [sign for sign in troubles(post) if not sign.read_first]
    reasons = [f"Read first: it speaks of {_named(urgent)}."] if urgent else []
    reasons += [f"It {'also ' * bool(urgent)}speaks of {_named(others)}."] if others else []
    reasons += [f"The {ranker.name} model weighs it heavily." for ranker in rankers]
    if stressed and post.stress:
        about = f", about {post.stress.area}" if post.stress.area else ""
        reasons.append(f"It is among the most stressed{about}.")
    surest = sorted(others, key=lambda sign: -sign.confidence)
    spans = _spans(urgent) or _spans(surest)[:MOST_QUOTED] or _telling(post, findings, rankers)
    return Entry(post, tuple(reasons), tuple(sorted(spans)), tuple(repeats))


def _named(signs: Iterable[Sign]) -> str:
    *names, last = dict.fromkeys(title(sign.concept).lower() for sign in signs)
    return f"{', '.join(names)} and {last}" if names else last


def _spans(signs: Iterable[Sign]) -> Spans:
    return tuple(dict.fromkeys((sign.start, sign.end) for sign in signs))


def _telling(post: ReadPost, findings: Findings, rankers: Sequence[RankerUsed]) -> Spans:
    """The sentence with the most of the rankers' key words, or else the most stressed."""
    finding = findings.posts[post.text]
    words = [start for ranker in rankers for start, _ in finding.readings[ranker.name].key_words]
    holding = Counter(s for s in finding.sentences for word in words if s[0] <= word < s[1])
    if holding:
        return (holding.most_common(1)[0][0],)
    return (post.stress.sentence,) if post.stress else finding.sentences[:1]
