"""Parsing JSON documents and JSON Lines, and picking values out of what they hold."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from ...errors import InputError
from .. import limits
from ..columns import quoted
from ..history import Unread
from ..sources import FENCE, Source

OBJECT_ON_A_LINE = re.compile(r'^\{ *".*\},? *$', re.MULTILINE)
_SENTENCE = re.compile(r"[^\W\d_]\S{0,30} +\S{1,30} +\S{0,30}[^\W\d_]")
WRITING_KEY = re.compile("text|body|content|comment|caption|message|post|note", re.IGNORECASE)


class Number(str):
    """A number as it is written, so that no id is rounded."""

    __slots__ = ()


_decode = json.JSONDecoder(
    parse_int=Number, parse_float=Number, parse_constant=lambda _: None, strict=False
).decode


def document(text: str) -> object:
    # Parsed, "1," takes fifty times its room. A cap on bytes that allowed for that would refuse
    # real exports.
    limits.check(sum(map(text.count, "{[,")), limits.JSON_VALUES, "commas and brackets in JSON")
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"The JSON is broken at {place}: {_cause(error)}.") from None
    except RecursionError:
        raise too_deep() from None


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].rstrip()
    if not after:
        return "it ends too soon"
    if before.endswith(",") and after[0] in "]}":
        return "a comma stands before the closing bracket"
    if after.startswith(("//", "/*", "#")):
        return "JSON allows no comments"
    if after.startswith(FENCE):
        return f"remove the code fence ({FENCE}) around it"
    return error.msg.lower().removesuffix(" at")


def too_deep() -> limits.LimitError:
    return limits.LimitError(f"The JSON is nested past the limit of {limits.JSON_DEPTH} levels.")


def values(source: Source) -> Iterator[tuple[str, object]]:
    """The document, or each line with its place. A broken line gives ``None``."""
    if not has_a_value_a_line(source):
        yield "", document(source.text())
        return
    for number, line in enumerate(source.lines(), 1):
        if (line := line.strip().removesuffix(",")) and not line.startswith(FENCE):
            try:
                yield f"line {number}", _decode(line)
            except (ValueError, RecursionError):
                yield f"line {number}", None


def has_a_value_a_line(source: Source) -> bool:
    """People save JSON Lines as .json, and documents as .jsonl."""
    first, _, rest = source.head().strip().partition("\n")
    first = first.strip()
    if not first or (rest and first[0] + first[-1] in ("{}", "[]")):
        return True
    if first == "{" or re.match(r'\[\s*([\[{"]|$)', first) or first.endswith("["):
        return False
    return source.suffix != ".json" or bool(OBJECT_ON_A_LINE.search(rest))


def as_cell(value: object) -> str:
    """A value as it stands in a table. A list or an object stays JSON."""
    if isinstance(value, list | dict):
        return _written(value, 0)
    return "" if value is None else str(value)


def _written(value: object, depth: int) -> str:
    """``json.dumps`` would put each ``Number`` in quotes."""
    if depth > limits.JSON_DEPTH:
        raise too_deep()
    if isinstance(value, dict):
        pairs = (f"{_written(key, 0)}: {_written(v, depth + 1)}" for key, v in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(_written(inner, depth + 1) for inner in value)}]"
    return value if type(value) is Number else json.dumps(value, ensure_ascii=False, default=str)


def string(value: object, *keys: str) -> str:
    """The string that these keys lead to, or "" if there is none."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return str(value) if isinstance(value, str) else ""


def objects(value: object, key: str) -> list[dict[str, Any]]:
    """The objects in the list that this key leads to."""
    inner = value.get(key) if isinstance(value, dict) else None
    return [item for item in inner if isinstance(item, dict)] if isinstance(inner, list) else []


def unread_fields(value: object, read: str = "", known: Collection[str] = ()) -> Iterator[Unread]:
    """A note for each field of some JSON that holds writing, and is not among what was ``read``.

    Exports gain fields every year. The ``known`` keys hold no writing of the person's, and are
    not looked into.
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
        elif type(value) is str and key not in found and is_prose(key, value):
            found |= {} if value.strip() in read else {key: None}
    return (Unread(f"writing in the field {quoted([key])}") for key in found)


def is_prose(key: str, text: str) -> bool:
    """Whether this has three words, or any under a key such as "caption"."""
    return bool(_SENTENCE.search(text[:500]) or (text.strip() and WRITING_KEY.fullmatch(key)))
