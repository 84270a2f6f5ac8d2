"""Posts in JSON: records, the lists and objects around them, and the formats made of them."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple

from .. import limits
from ..columns import Columns, candidates, quoted, require
from ..doubts import SAMPLE, doubts, refined
from ..history import Note, Skipped
from ..names import plain
from ..options import AmbiguousError, NotPostsError, ReadOptions
from ..records import BROKEN, Found, Row, SkippedRow, is_from_reddit, without_entities
from . import erisk, foreign, x_archive
from .json_values import too_deep
from .unread import unread_fields

_ESCAPED = {"title", "selftext", "body"}
_NESTED = (list, dict)
_WRAPPERS = {"data", "items", "records", "results", "rows", "children", "entries"}
_WRAPPERS |= {"posts", "comments", "submissions", "tweets", "texts", "writings", "messages"}
_WRAPPERS |= {"people", "users", "histories"}


class Fields(NamedTuple):
    """A record whose keys have yet to be given roles."""

    where: str
    values: dict[str, str]


def read(values: Iterable[tuple[str, object]], options: ReadOptions) -> Iterator[Found]:
    """Each record is read by its own keys, since a dump mixes posts and comments."""
    items = records(values, options)
    first = list(islice(items, SAMPLE))
    names = list({name: 0 for item in first if isinstance(item, Fields) for name in item.values})
    if names:
        require(names, options)
        options = yield from _surveyed(first, names, options)
    nobody = "" if candidates(names, "person", options) else None
    columns_of = lru_cache(256)(lambda keys: Columns.find(keys, options))
    for item in chain(first, items):
        if isinstance(item, Fields):
            columns = columns_of(tuple(item.values))
            row = columns.row(item.where, list(item.values.values()))
            has_text = "text" in columns.places or "title" in columns.places
            skipped = partial(SkippedRow, kept=row.kept) if row.kept else Skipped
            item = row if has_text else skipped(BROKEN, row.where, row.person)
        if isinstance(item, Row) and item.person is None and nobody is not None:
            item = item._replace(person=nobody)
        elif isinstance(item, Skipped) and item.person is None:
            item = replace(item, person=nobody)
        yield item


def _surveyed(
    first: Sequence[Fields | Found], names: Sequence[str], options: ReadOptions
) -> Generator[Note, None, ReadOptions]:
    """What the first records show. Each may be clear although their keys together are not."""
    fields = [item.values for item in first if isinstance(item, Fields)]
    try:
        layouts = [(Columns.find(names, options), fields)]
    except AmbiguousError:
        keys = dict.fromkeys(map(tuple, fields))
        layouts = [(Columns.find(k, options), [f for f in fields if tuple(f) == k]) for k in keys]
    for columns, alike in layouts:
        rows = [[values.get(name, "") for name in columns.names] for values in alike]
        options = refined(columns, rows, options)
        columns = Columns.find(columns.names, options)
        yield from doubts(columns, rows, options)
        yield columns.note(options)
    return options


def records(values: Iterable[tuple[str, object]], options: ReadOptions) -> Iterator[Fields | Found]:
    """Every record, however it is wrapped."""
    walker = _Walker(options)
    for where, value in values:
        yield from walker.walk(value, where, {}, 0)


class _Walker:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.places = lru_cache(256)(self._places)
        self.refuse_private = lru_cache(256)(_refuse_private)

    def _places(self, keys: tuple[str, ...], role: str) -> list[str]:
        return [keys[i] for i in candidates(keys, role, self.options)]

    def walk(
        self, value: object, where: str, outer: dict[str, str], depth: int
    ) -> Iterator[Fields | Found]:
        """``outer`` is what the objects around a value say of it: the person, and their label."""
        if depth > limits.JSON_DEPTH:
            raise too_deep()
        if isinstance(value, list):
            for number, inner in enumerate(value, 1):
                yield from self.walk(inner, _within(where, f"record {number}"), outer, depth + 1)
        elif type(value) is str:
            yield Fields(where, outer | {self.options.text_column or "text": value})
        elif not isinstance(value, dict):
            yield Skipped(BROKEN, where)
        elif erisk.is_thread(value):
            yield from erisk.read_thread(value, where)
        elif x_archive.is_tweet(value):
            yield x_archive.read_tweet(value, where)
        else:
            yield from self._object(value, where, outer, depth + 1)

    def _object(
        self, value: dict[str, Any], where: str, outer: dict[str, str], depth: int
    ) -> Iterator[Fields | Found]:
        self.refuse_private(tuple(value))
        flat = {key: _as_cell(v) for key, v in value.items() if not isinstance(v, _NESTED)}
        limits.check(len(flat), limits.COLUMNS, "keys in a record")
        if is_from_reddit(value):
            flat |= {key: without_entities(flat[key]) for key in flat.keys() & _ESCAPED}
        if outer and self.places(tuple(value), "person"):  # its own author outranks a chat's name
            outer = {key: outer[key] for key in self.places(tuple(outer), "label")}
        if len(flat) == len(value):
            yield Fields(where, outer | flat)
            return
        nested = {key: inner for key, inner in value.items() if key not in flat}
        wrappers = [key for key in nested if plain(key) in _WRAPPERS]
        if self.places(tuple(flat), "text") or (self.places(tuple(flat), "title") and not wrappers):
            for key in self.places(tuple(nested), "person"):
                flat[key] = _name_in(nested[key])
            yield Fields(where, outer | flat)
            for key in wrappers:  # replies, which are not by this record's author
                if isinstance(nested[key], list):
                    yield from self.walk(nested[key], _within(where, plain(key)), {}, depth)
        elif not flat and not wrappers and self.places(tuple(nested), "text"):
            yield from self.walk(_transposed(nested), where, outer, depth)
        elif wrappers or self.places(tuple(nested), "text"):
            about = self.places(tuple(flat), "person") + self.places(tuple(flat), "label")
            outer = outer | {key: flat[key] for key in about}
            for key in wrappers or self.places(tuple(nested), "text"):
                place = _within(where, plain(key)) if len(wrappers) > 1 else where
                yield from self.walk(nested.pop(key), place, outer, depth)
            yield from unread_fields(nested)
        elif not flat:
            yield from self._keyed(nested, where, outer, depth)
        else:
            yield Fields(where, outer | flat)

    def _keyed(
        self, value: dict[str, Any], where: str, outer: dict[str, str], depth: int
    ) -> Iterator[Fields | Found]:
        """Records under their ids, or a whole document of ``{"ann": [...], "bob": [...]}``.

        Any deeper key may as well name a section of an export, or the other side of a chat.
        """
        for number, (key, inner) in enumerate(value.items(), 1):
            place = _within(where, f"entry {number}")
            if isinstance(inner, list) and depth == 1:
                owner = {self.options.person_column or "person": key}
                yield from self.walk(inner, place, outer | owner, depth)
            elif isinstance(inner, dict) and self._is_record(inner):
                yield from self.walk(inner, place, outer, depth)
            elif inner:
                raise _not_understood(key)

    def _is_record(self, value: dict[str, Any]) -> bool:
        """Whether this is a post, or says by itself whose posts it holds."""
        flat = tuple(key for key, inner in value.items() if not isinstance(inner, _NESTED))
        named = (self.places(flat, role) for role in ("text", "title", "person"))
        return len(flat) == len(value) or any(named)


def _not_understood(key: str) -> NotPostsError:
    return NotPostsError(
        f"The layout under the key {quoted([key])} is not understood, so whose words it holds "
        "is unknown. Give a list of records, each with its text and its person."
    )


def _refuse_private(keys: tuple[str, ...]) -> None:
    foreign.refuse_messages(keys)
    if not {"string_list_data", "string_map_data", "label_values"}.isdisjoint(keys):
        raise NotPostsError(
            "This file of a Facebook or Instagram download holds no posts or comments. "
            "Give the whole zip."
        )


def _within(where: str, place: str) -> str:
    return f"{where}, {place}" if where else place


def _as_cell(value: object) -> str:
    return "" if value is None else str(value)


def _name_in(author: object) -> str:
    """The name in an object that describes an author."""
    keys = ("screen_name", "username", "handle", "name", "id")
    names = [author.get(key) for key in keys] if isinstance(author, dict) else []
    return next((str(name) for name in names if isinstance(name, str)), "")


def _transposed(columns: dict[str, Any]) -> list[dict[str, object]]:
    """Records from an object of columns, as pandas writes by default."""
    rows: dict[str, dict[str, object]] = {}
    for name, column in columns.items():
        for index, cell in column.items() if isinstance(column, dict) else enumerate(column):
            rows.setdefault(str(index), {})[name] = cell
    return list(rows.values())
