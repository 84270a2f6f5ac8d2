"""Posts in JSON: records, the lists and objects around them, and the formats made of them."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from .. import limits
from ..columns import Columns, candidates, quoted, require
from ..doubts import SAMPLE, doubts, judged
from ..history import Note
from ..names import plain
from ..options import AmbiguousError, NotPostsError, ReadOptions
from ..records import BROKEN, Found, Row, is_from_reddit, within, without_entities
from . import erisk, foreign, x_archive
from .json_values import as_cell, too_deep, unread_fields

_ESCAPED = {"title", "selftext", "body"}
_WRITER = re.compile("creator|speaker|owner|actor", re.IGNORECASE)
"""Objects that may describe a post's writer. The user is asked."""
_NESTED = (list, dict)
_WRAPPERS = {"data", "items", "records", "results", "rows", "children", "entries"}
_WRAPPERS |= {"posts", "comments", "submissions", "tweets", "texts", "writings", "messages"}
_WRAPPERS |= {"people", "users", "histories"}


class Fields(NamedTuple):
    """A record whose keys have yet to be given roles, or what the objects around it say of it."""

    where: str
    values: dict[str, str]
    nested: dict[str, object]
    """What can be kept and takes no role: its lists and objects, and the values around it."""
    is_reply: bool = False
    """It lies within a post, so it is not that post's writer's unless it says so."""

    def at(self, place: str) -> "Fields":
        return self._replace(where=within(self.where, place))

    def plus(self, values: dict[str, str], nested: dict[str, Any] | None = None) -> "Fields":
        return self._replace(values=self.values | values, nested=self.nested | (nested or {}))


def read(values: Iterable[tuple[str, object]], options: ReadOptions) -> Iterator[Found]:
    """Each record is read by its own keys, since a dump mixes posts and comments."""
    items = records(values, options)
    first = list(islice(items, SAMPLE))
    fields = [item for item in first if isinstance(item, Fields)]
    if names := list({name: 0 for item in fields for name in item.values}):
        require(names, options, [name for item in fields for name in item.nested])
        options = yield from _surveyed([item.values for item in fields], names, options)
    names_people = bool(candidates(names, "person", options))
    columns_of = lru_cache(256)(lambda keys, nested: Columns.find(keys, options, nested))
    for item in chain(first, items):
        needs_person = names_people
        if isinstance(item, Fields):
            needs_person |= item.is_reply
            nested = item.nested if options.keep or options.keep_all else {}
            columns = columns_of(tuple(item.values), tuple(nested))
            row = columns.row(item.where, [*item.values.values(), *map(as_cell, nested.values())])
            has_text = "text" in columns.places or "title" in columns.places
            item = row if has_text else row._replace(skip=BROKEN)
        if needs_person and isinstance(item, Row) and item.person is None:
            item = item._replace(person="")
        yield item


def _surveyed(
    fields: Sequence[dict[str, str]], names: Sequence[str], options: ReadOptions
) -> Generator[Note, None, ReadOptions]:
    """What the first records show. Each may be clear although their keys together are not."""
    layouts = {tuple(names): fields}
    try:
        Columns.find(names, options)
    except AmbiguousError:
        layouts = {keys: [f for f in fields if tuple(f) == keys] for keys in map(tuple, fields)}
    for keys, alike in layouts.items():
        rows = [[values.get(name, "") for name in keys] for values in alike]
        columns = judged(keys, rows, options)
        options = columns.options
        yield from doubts(columns, rows)
        yield columns.note()
    return options


def records(values: Iterable[tuple[str, object]], options: ReadOptions) -> Iterator[Fields | Found]:
    """Every record, however it is wrapped."""
    walker = _Walker(options)
    for where, value in values:
        yield from walker.walk(value, Fields(where, {}, {}), 0)


class _Walker:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.named = lru_cache(256)(lambda ks, role: [ks[i] for i in candidates(ks, role, options)])
        self.refuse_private = lru_cache(256)(_refuse_private)

    def places(self, keys: Iterable[str], role: str) -> list[str]:
        """The keys that could have this role."""
        return self.named(tuple(keys), role)

    def walk(self, value: object, outer: Fields, depth: int) -> Iterator[Fields | Found]:
        """``outer`` is what the objects around a value say of it: the person, and their label."""
        if depth > limits.JSON_DEPTH:
            raise too_deep()
        if isinstance(value, list):
            for number, inner in enumerate(value, 1):
                yield from self.walk(inner, outer.at(f"record {number}"), depth + 1)
        elif type(value) is str:
            yield outer.plus({self.options.text_column or "text": value})
        elif not isinstance(value, dict):
            yield Row(outer.where, skip=BROKEN)
        elif erisk.is_thread(value):
            yield from erisk.read_thread(value, outer.where)
        elif x_archive.is_tweet(value):
            yield x_archive.read_tweet(value, outer.where)
        else:
            yield from self._object(value, outer, depth + 1)

    def _object(self, value: dict[str, Any], outer: Fields, depth: int) -> Iterator[Fields | Found]:
        self.refuse_private(tuple(value))
        flat = {key: as_cell(v) for key, v in value.items() if not isinstance(v, _NESTED)}
        limits.check(len(flat), limits.COLUMNS, "keys in a record")
        if is_from_reddit(value):
            flat |= {key: without_entities(flat[key]) for key in flat.keys() & _ESCAPED}
        if outer.values and self.places(value, "person"):  # it outranks a chat's name
            labels = self.places(outer.values, "label")
            outer = outer._replace(values={key: outer.values[key] for key in labels})
        if len(flat) == len(value):
            yield outer.plus(flat)
            return
        nested = {key: inner for key, inner in value.items() if key not in flat}
        wrappers = [key for key in nested if plain(key) in _WRAPPERS]
        texts = self.places(nested, "text")
        if self.places(flat, "text") or (self.places(flat, "title") and not wrappers):
            writers = [key for key in nested if _WRITER.fullmatch(key) and _name_in(nested[key])]
            flat |= {key: _name_in(nested[key]) for key in self.places(nested, "person") + writers}
            yield outer.plus(flat, nested)
            for key in wrappers:  # replies, which are not by this record's author
                if isinstance(nested[key], list):
                    below = Fields(outer.where, {}, {}, plain(key) in ("comments", "children"))
                    yield from self.walk(nested[key], below.at(plain(key)), depth)
        elif texts and not flat and not wrappers:
            yield from self.walk(_transposed(nested), outer, depth)
        elif wrappers or texts:
            held = {key: nested.pop(key) for key in wrappers or texts}
            about = self.places(flat, "person") + self.places(flat, "label")
            outer = outer.plus({key: flat.pop(key) for key in about}, flat)
            for key, inner in held.items():
                yield from self.walk(inner, outer.at(plain(key)) if wrappers[1:] else outer, depth)
            yield from unread_fields(nested)
        elif flat:
            yield outer.plus(flat, nested)
        else:
            yield from self._keyed(nested, outer, depth)

    def _keyed(self, value: dict[str, Any], outer: Fields, depth: int) -> Iterator[Fields | Found]:
        """Records under their ids, or a whole document of ``{"ann": [...], "bob": [...]}``.

        Any deeper key may as well name a section of an export, or the other side of a chat.
        """
        for number, (key, inner) in enumerate(value.items(), 1):
            entry = outer.at(f"entry {number}")
            if isinstance(inner, list) and depth == 1:
                owner = {self.options.person_column or "person": key}
                yield from self.walk(inner, entry.plus(owner), depth)
            elif isinstance(inner, dict) and self._is_record(inner):
                yield from self.walk(inner, entry, depth)
            elif inner:
                raise NotPostsError(
                    f"The layout under the key {quoted([key])} is not understood, so whose words "
                    "it holds is unknown. Give a list of records, each with its text and its "
                    "person."
                )

    def _is_record(self, value: dict[str, Any]) -> bool:
        """Whether this is a post, or says by itself whose posts it holds."""
        flat = [key for key, inner in value.items() if not isinstance(inner, _NESTED)]
        named = (self.places(flat, role) for role in ("text", "title", "person"))
        return len(flat) == len(value) or any(named)


def _refuse_private(keys: tuple[str, ...]) -> None:
    foreign.refuse_messages(keys)
    if not {"string_list_data", "string_map_data", "label_values"}.isdisjoint(keys):
        raise NotPostsError(
            "This file of a Facebook or Instagram download holds no posts or comments. "
            "Give the whole zip."
        )


def _name_in(author: object) -> str:
    """The name in an object that describes an author."""
    about = {plain(key): name for key, name in author.items()} if isinstance(author, dict) else {}
    keys = ("screenname", "username", "handle", "name", "id", "displayname", "nickname", "email")
    names = map(about.get, keys)
    return next((str(name) for name in names if isinstance(name, str)), "")


def _transposed(columns: dict[str, Any]) -> list[dict[str, object]]:
    """Records from an object of columns, as pandas writes by default."""
    rows: dict[str, dict[str, object]] = {}
    for name, column in columns.items():
        for index, cell in column.items() if isinstance(column, dict) else enumerate(column):
            rows.setdefault(str(index), {})[name] = cell
    return list(rows.values())
