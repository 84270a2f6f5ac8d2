"""What was found or labelled in one text, as a set that is easy to ask questions of."""

from collections.abc import Iterable

from ...signs.concepts import SUICIDE, THOUGHTS
from ...signs.result import Sign
from ...training.signs.labelled import LabelledText

Found = frozenset[tuple[str, str]]
"""Pairs of a concept and a status. A possible sign's status is given as "possible present"."""
BEYOND_THOUGHTS = (SUICIDE, "beyond thoughts")
"""It is added for the writer's own plan, preparation or attempt."""


def possible(status: str) -> str:
    return f"possible {status}"


def found_in(signs: Iterable[Sign]) -> Found:
    pairs = set()
    for sign in signs:
        pairs.add((sign.concept, sign.status if sign.firm else possible(sign.status)))
        if sign.firm and sign.detail not in (None, THOUGHTS):
            pairs.add(BEYOND_THOUGHTS)
    return frozenset(pairs)


def truth(item: LabelledText) -> Found:
    """The labels' concepts and statuses, without their details."""
    return frozenset((label.concept, label.status) for label in item.labels)


def goes_beyond_thoughts(item: LabelledText) -> bool:
    return any(label.detail not in (None, THOUGHTS) for label in item.labels)
