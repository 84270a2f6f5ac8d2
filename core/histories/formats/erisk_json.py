"""eRisk's threads. Its rounds are plain records, whose keys ``columns`` knows."""

from collections.abc import Iterator
from typing import Any

from ..history import Skipped
from ..records import BROKEN, NOT_THEIRS, Found, Row
from .json_values import string


def is_thread(record: dict[str, Any]) -> bool:
    return "targetSubject" in record


def read_thread(thread: dict[str, Any], where: str) -> Iterator[Found]:
    """Only what the thread's target wrote is theirs."""
    target = string(thread, "targetSubject").strip()
    comments = thread.get("comments") or []
    items: list[tuple[str, object]] = [(where or "the thread", thread)]
    for number, comment in enumerate(comments if isinstance(comments, list) else [None], 1):
        items.append((f"{where}, comment {number}".lstrip(", "), comment))
    for place, item in items:
        if not isinstance(item, dict):
            yield Skipped(BROKEN, place, target)
        elif string(item, "author").strip() != target:
            yield Skipped(NOT_THEIRS, place, target)
        else:
            text, title, date = (string(item, key) for key in ("body", "title", "date"))
            own_id = string(item, "submissionId" if item is thread else "commentId")
            yield Row(place, text, title, target, date, id=own_id)
