"""Saved reviews beside newer exports of the same people."""

from collections.abc import Sequence
from dataclasses import replace

from ..histories.history import History
from ..ranking.what_if import moment
from ..review.identity import unmatched
from .case import Case
from .workspace import SAME_PERSON, Workspace, match


def open_beside(
    workspace: Workspace, origin: str, saved: Sequence[Case], exports: Sequence[History]
) -> list[Case]:
    """Open them all. A person in both has the posts of both, since a post can be deleted.

    A saved review's work is taken once, so what is changed afterwards stays changed.
    """
    histories, places = list(exports), []
    for review in saved:
        place = _place_of(review, histories)
        export = histories[place : place + 1]
        histories[place : place + 1] = [_joined(review.history, *export)]
        places.append(place)
    cases = workspace.open_people(origin, histories)
    for review, place in zip(saved, places, strict=True):
        cases[place].restore(review)
    return cases


def _place_of(review: Case, histories: Sequence[History]) -> int:
    """The person's place, or one past the end. An export may be renamed, and much longer by now."""
    if matches := match([review], histories):
        return next(iter(matches))
    dated = {post for post in review.history.posts if post.date}
    shared = [len(dated.intersection(history.posts)) for history in histories]
    for place, history in sorted(enumerate(histories), key=lambda pair: -shared[pair[0]])[:1]:
        if shared[place] >= max(2, SAME_PERSON * min(len(dated), len(history.posts))):
            return place
    return len(histories)


def _joined(saved: History, export: History | None = None) -> History:
    if not export:
        return saved
    lacking = [saved.posts[place] for place in unmatched(saved.posts, export.posts)]
    posts = sorted([*lacking, *export.posts], key=lambda post: moment(post.date))
    return replace(export, person=saved.person, posts=tuple(posts) if lacking else export.posts)
