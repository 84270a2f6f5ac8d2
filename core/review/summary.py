"""Each sign through a history: when it was said, and in what words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby

from ..signs.concepts import STATUSES
from ..signs.result import Sign
from .posts import ReadPost, newest_first
from .work import DISMISSED


@dataclass(frozen=True, slots=True)
class Quotation:
    post: ReadPost = field(repr=False)
    sign: Sign


@dataclass(frozen=True)
class SignSummary:
    """One concept with one status. Possible signs are in no summary until they are confirmed."""

    concept: str
    status: str
    quotations: tuple[Quotation, ...]
    """The newest comes first, and the undated ones last."""

    @property
    def read_first(self) -> bool:
        return self.quotations[0].sign.read_first

    @property
    def posts(self) -> int:
        return len(by_post(self.quotations))

    @property
    def first(self) -> datetime | None:
        return next((q.post.date for q in reversed(self.quotations) if q.post.date), None)

    @property
    def last(self) -> datetime | None:
        return self.quotations[0].post.date


def by_post(quotations: Iterable[Quotation]) -> list[tuple[Quotation, ...]]:
    return [tuple(same) for _, same in groupby(quotations, lambda found: found.post.index)]


def summarise(posts: Iterable[ReadPost], concepts: Sequence[str]) -> tuple[SignSummary, ...]:
    """A summary for each concept and status, by status and then in the order of ``concepts``."""
    found: defaultdict[tuple[str, str], list[Quotation]] = defaultdict(list)
    for post in sorted((post for post in posts if post.found), key=newest_first):
        for sign in (judged.sign for judged in post.found if judged.sign.firm):
            found[sign.status, sign.concept].append(Quotation(post, sign))
    return tuple(
        SignSummary(concept, status, tuple(found[status, concept]))
        for status in (*STATUSES, DISMISSED)
        for concept in dict.fromkeys([*concepts, *(concept for _, concept in found)])
        if (status, concept) in found
    )
