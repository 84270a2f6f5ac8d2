"""Noticing writing that a reader passed over. Exports gain files and fields every year."""

import re
from collections.abc import Collection, Iterator

from ...errors import InputError
from ..columns import quoted
from ..history import Unread
from ..sources import Source
from ..text import Text

_SENTENCE = re.compile(r"[^\W\d_]\S{0,30} +\S{1,30} +\S{0,30}[^\W\d_]")
_WRITING_KEY = re.compile("text|body|content|comment|caption|message|post|note", re.IGNORECASE)
_FIELD = re.compile(r'"(\w{1,40})"\s*:\s*"((?:[^"\\]|\\.){1,500})')
_TEXT_KEY = re.compile(f"{_WRITING_KEY.pattern}|description|value|answer|bio", re.IGNORECASE)
_DOCUMENTS = (".txt", ".md", ".docx", ".xlsx")


def head(source: Source) -> str:
    """How a file starts, or "" if it is no text."""
    try:
        return Text.of(source, None).head
    except InputError:
        return ""


def may_hold_writing(source: Source) -> bool:
    """Whether a file seems to hold writing, by its kind and its start. Nothing of it is kept."""
    if source.suffix in (".json", ".js", ".jsonl"):
        fields = _FIELD.findall(head(source))
        return any(_TEXT_KEY.search(key) and is_writing(key, text) for key, text in fields)
    if source.suffix in (".csv", ".tsv"):
        names, _, rows = head(source).partition("\n")
        return bool(_TEXT_KEY.search(names) and rows.strip())
    return source.suffix in _DOCUMENTS and source.size > 0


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
            inner = ((k, v) for k, v in value.items() if k not in known and k != "label")
            waiting += [(str(name or k), v) for k, v in inner]
        elif isinstance(value, list):
            waiting += [(key, inner) for inner in value]
        elif type(value) is str and key not in found and is_writing(key, value):
            found |= {} if value.strip() in read else {key: None}
    return (Unread(f"writing in the field {quoted([key])}") for key in found)


def is_writing(key: str, text: str) -> bool:
    """Whether this has three words, or any under a key such as "caption"."""
    return bool(_SENTENCE.search(text[:500]) or (text.strip() and _WRITING_KEY.fullmatch(key)))
