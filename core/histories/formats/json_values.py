"""Parsing JSON documents and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from .. import limits
from ..text import FENCE, Text

OBJECT_ON_A_LINE = re.compile(r'^\{ *".*\},? *$', re.MULTILINE)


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


def values(text: Text) -> Iterator[tuple[str, object]]:
    """The document, or each line with its place. A broken line gives ``None``."""
    if not _has_a_value_a_line(text):
        yield "", document(text.whole())
        return
    for number, line in enumerate(text.lines(), 1):
        if (line := line.strip().removesuffix(",")) and not line.startswith(FENCE):
            try:
                yield f"line {number}", _decode(line)
            except (ValueError, RecursionError):
                yield f"line {number}", None


def ones(text: Text) -> Iterator[int]:
    """A 1 for each line of JSON Lines."""
    if _has_a_value_a_line(text):
        with text.open() as lines:
            yield from (1 for line in lines if not line.isspace())


def _has_a_value_a_line(text: Text) -> bool:
    """People save JSON Lines as .json, and documents as .jsonl."""
    first, _, rest = text.head.strip().partition("\n")
    first = first.strip()
    if not first or (rest and first[0] + first[-1] in ("{}", "[]")):
        return True
    if first == "{" or re.match(r'\[\s*([\[{"]|$)', first) or first.endswith("["):
        return False
    return text.source.suffix != ".json" or bool(OBJECT_ON_A_LINE.search(rest))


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
