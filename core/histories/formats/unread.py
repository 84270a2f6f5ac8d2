"""Noticing writing that a reader passed over. Exports gain files and fields every year."""

import re
from collections.abc import Collection, Iterator

from ..columns import quoted
from ..history import Unread

_SENTENCE = re.compile(r"[^\W\d_]\S{0,30} +\S{1,30} +\S{0,30}[^\W\d_]")
_WRITING_KEY = re.compile("text|body|content|comment|caption|message|post|note", re.IGNORECASE)


def unread_fields(value: object, read: str = "", known: Collection[str] = ()) -> Iterator[Unread]:
    """A note for each field of some JSON that holds writing, and is not among what was ``read``.

    The ``known`` keys hold no writing of the person's, and are not looked into.
    """
    found: dict[str, None] = {}
    waiting = [("", value)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict):
            name = value.get("label") if "value" in value else None  # Meta names fields by label
            waiting += [(str(name or k), v) for k, v in value.items() if k not in (*known, "label")]
        elif isinstance(value, list):
            waiting += [(key, inner) for inner in value]
        elif type(value) is str and key not in found and _is_writing(key, value):
            found |= {} if value.strip() in read else {key: None}
    return (Unread(f"writing in the field {quoted([key])}") for key in found)


def _is_writing(key: str, text: str) -> bool:
    return bool(_SENTENCE.search(text[:500]) or (text.strip() and _WRITING_KEY.fullmatch(key)))
