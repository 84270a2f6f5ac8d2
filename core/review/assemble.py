"""Making a reading list. ``assemble`` runs no model, so a change of dates is quick."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from datetime import date
from pathlib import Path

import numpy as np

from ..histories.history import History
from ..progress import Progress
from ..ranking.pooling import weights_of
from ..ranking.ranker import Ranker
from ..ranking.result import Spans
from ..reading.pipeline import Pipeline, load_pipeline
from ..reading.rank import check_history
from ..reading.record import Records
from ..signs.concepts import PRESENT, title
from ..signs.reader import SignReader
from ..signs.result import Sign
from . import order
from .changes import changes
from .dates import Dates, as_date
from .posts import ReadPost, newest_first, troubles
from .result import FIRST, POSSIBLE, THEN, UNREAD, Counts, Entry, ModelUsed, ReadingList
from .summary import summarise
from .timeline import timeline
from .work import Work, judge, words_of

MOST_QUOTED = 3
"""The most sentences quoted from a post with no urgent sign. Every urgent one is quoted."""


def reading_list(
    history: History,
    since: date | str | None = None,
    *,
    start: date | str | None = None,
    end: date | str | None = None,
    signs: str | Path | SignReader | None = None,
    rankers: Sequence[str | Path | Ranker] | None = None,
    all_stress: bool = False,
    progress: Progress | None = None,
) -> ReadingList:
    """The posts to read, in order, with the signs over time and what has changed.

    ``since`` is the day of the last appointment: the list holds the posts from that day on, and
    earlier ones are only compared with them. ``start`` and ``end`` narrow the list and the
    timeline, and include their days. Undated posts are always kept. ``signs`` and ``rankers`` name
    other models. ``all_stress`` also scores every post for stress, at twice the cost.
    """
    dates = Dates(as_date(since, "since"), as_date(start, "start"), as_date(end, "end"))
    check_history(history)
    pipeline = load_pipeline(signs, rankers)
    pipeline = pipeline.with_stress() if all_stress else pipeline
    records: Records = {}
    pipeline.read([post.text for post in history.posts], records, progress)
    return assemble(history, records, pipeline, dates)


def assemble(
    history: History,
    records: Records,
    pipeline: Pipeline,
    dates: Dates,
    work: Mapping[int, Work] | None = None,
    earlier: Collection[int] | None = None,
) -> ReadingList:
    """``work`` and ``earlier`` go by the posts' places. By default the dates say what is earlier.

    Stress is given for every post or for none, since a part would mislead about when it was.
    """
    if pipeline.stress and pipeline.lacking(records, (post.text for post in history.posts)):
        pipeline = replace(pipeline, stress=None)
    assert pipeline.signs
    work, concepts = work or {}, tuple(pipeline.signs.concepts)
    posts = _posts(history, records, pipeline, dates, work, earlier)
    shown = [post for post in posts if post.shown]
    _weigh([post for post in shown if post.readings])
    hidden = [post for post in posts if not post.shown]
    unsettled = (p for p in hidden if not (p.index in work and work[p.index].settled))
    return ReadingList(
        person=history.person,
        entries=_entries(shown, [ranker.name for ranker in pipeline.rankers]),
        outside=tuple(_entry(group, FIRST) for group in order.read_first(unsettled)),
        signs=summarise(shown, concepts),
        timeline=timeline(posts, dates),
        changed=changes(_apart_from_edits(posts, work), dates, concepts),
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
        not_read=history.unread,
        concepts=concepts,
        models=_models(pipeline),
    )


def _apart_from_edits(posts: Iterable[ReadPost], work: Mapping[int, Work]) -> list[ReadPost]:
    """Of a post that was edited, the sentences that it had before count as earlier."""
    parts = []
    for post in posts:
        if post.earlier or not (wordings := work.get(post.index, Work()).wordings):
            parts.append(post)
            continue
        old = tuple(j for j in post.found if words_of(j.sign.text) in words_of(wordings[0]))
        new = tuple(j for j in post.found if j not in old)
        parts += [replace(post, earlier=True, found=old), replace(post, found=new)]
    return parts


def _models(pipeline: Pipeline) -> tuple[ModelUsed, ...]:
    reader, stress = pipeline.signs, pipeline.stress
    return (
        *([ModelUsed("signs", reader.name, reader.folder.checksum)] if reader else []),
        *(ModelUsed("ranking", ranker.name, ranker.folder.checksum) for ranker in pipeline.rankers),
        *([ModelUsed("stress", stress.name, stress.checksum)] if stress else []),
    )


def _posts(
    history: History,
    records: Records,
    pipeline: Pipeline,
    dates: Dates,
    work: Mapping[int, Work],
    earlier: Collection[int] | None,
) -> list[ReadPost]:
    urgent = pipeline.signs.read_first if pipeline.signs else []
    rankers = {ranker.name: ranker.folder.checksum for ranker in pipeline.rankers}
    posts, untouched = [], Work()
    for index, post in enumerate(history.posts):
        when, own, record = post.local, work.get(index, untouched), records.get(post.text)
        before = dates.is_earlier(when) if earlier is None else index in earlier
        where = index, post.text, when, before, not before and dates.in_range(when), own.reviewed
        if not (record and pipeline.has_read(record)):
            posts.append(ReadPost(*where, waiting=True))
            continue
        found = judge(post.text, record, own, urgent)
        possible = (j.sign for j in found if not j.sign.firm and j.sign.status == PRESENT)
        posts.append(
            ReadPost(
                *where,
                readable=record.signs.readable,
                unread=record.signs.unread,
                sentences=record.sentences,
                found=found,
                questions=tuple(sign for sign in possible if sign.concept in urgent),
                stress=record.stress if pipeline.stress else None,
                readings={name: record.readings[key] for name, key in rankers.items()},
            )
        )
    return posts


def _weigh(posts: Sequence[ReadPost]) -> None:
    """Fill in each post's share of each ranker's attention."""
    for ranker in posts[0].readings if posts else ():
        shares = weights_of(np.array([post.readings[ranker].attention for post in posts]))
        for post, share in zip(posts, shares.tolist(), strict=True):
            post.weights[ranker] = share


def _entries(posts: Sequence[ReadPost], rankers: Sequence[str]) -> tuple[Entry, ...]:
    """Each post is in the first part that wants it."""
    weighed = {r: _indices(order.weighed_most(posts, r), order.WEIGHED) for r in rankers}
    others = [post for post in posts if not (post.read_first or post.questions)]
    chosen = _indices(order.with_signs(others), order.WITH_SIGNS).union(*weighed.values())
    unread = (p for p in others if p.index not in chosen and (p.unread or not p.readable))
    early, late = order.possible(post for post in posts if not post.read_first)
    parts = {
        FIRST: order.read_first(posts),
        POSSIBLE: early,
        THEN: order.the_rest(post for post in others if post.index in chosen) + late,
        UNREAD: [[post] for post in sorted(unread, key=newest_first)],
    }
    return tuple(
        _entry(group, part, [r for r, indices in weighed.items() if group[0].index in indices])
        for part, groups in parts.items()
        for group in groups
    )


def _indices(posts: Iterable[ReadPost], count: int) -> set[int]:
    return {post.index for group in order.fold(posts, count) for post in group}


def _entry(group: order.Group, part: str, rankers: Sequence[str] = ()) -> Entry:
    post, *repeats = group
    signs = sorted(troubles(post), key=lambda sign: (not sign.firm, -sign.confidence))
    urgent = [sign for sign in post.signs if sign.read_first]
    firm = [sign for sign in signs if sign.firm and not sign.read_first]
    stated = {sign.concept for sign in signs if sign.firm}
    possible = [sign for sign in signs if sign.concept not in stated]
    reasons = [f"Read first: it speaks of {_named(urgent)}."] if urgent else []
    reasons += [f"It {'also ' * bool(urgent)}speaks of {_named(firm)}."] if firm else []
    reasons += [f"Might it speak of {_named(possible, 'or')}?"] if possible else []
    reasons += [f"The {ranker} model weighs it heavily." for ranker in rankers]
    if post.unread or not post.readable:
        reasons.append(f"The models could not read {'all of ' * post.readable}it.")
    spans = _spans([*urgent, *post.questions]) or _spans(signs)[:MOST_QUOTED]
    spans = spans or _telling(post, rankers)
    own = (getattr(post, field.name) for field in fields(post))
    return Entry(*own, part=part, reasons=(*reasons,), spans=(*sorted(spans),), repeats=(*repeats,))


def _named(signs: Iterable[Sign], joint: str = "and") -> str:
    *names, last = dict.fromkeys(title(sign.concept).lower() for sign in signs)
    return f"{', '.join(names)} {joint} {last}" if names else last


def _spans(signs: Iterable[Sign]) -> Spans:
    return tuple(dict.fromkeys((sign.start, sign.end) for sign in signs))


def _telling(post: ReadPost, rankers: Sequence[str]) -> Spans:
    """The sentence that the rankers mark most often, or else what could not be read."""
    starts = [start for ranker in rankers for start, _ in post.readings[ranker].marks]
    holding = Counter(s for s in post.sentences for start in starts if s[0] <= start < s[1])
    if holding:
        return (holding.most_common(1)[0][0],)
    return (post.unread or post.sentences)[:MOST_QUOTED]
