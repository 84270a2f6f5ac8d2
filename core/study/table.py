"""A user's table, row for row, with the columns that they want beside the results."""

from dataclasses import dataclass, replace

from ..histories import limits
from ..histories.history import Note, Skipped
from ..histories.options import Doubt, ReadOptions
from ..histories.read import no_posts
from ..histories.records import Record, kept_of
from ..histories.report import summary
from ..histories.sources import Files
from ..histories.stream import stream
from .findings import Finding, skipped


@dataclass(frozen=True)
class PostTable:
    """Each list has an item a row, bad rows included."""

    rows: list[str | Finding]
    """A post, or why there is none."""
    places: list[str]
    people: list[str | None]
    """``None`` where the table names nobody."""
    columns: dict[str, list[str]]
    """Those of ``ReadOptions.keep``, as they are written."""
    report: str
    doubts: list[str]
    """On an unused column that may name people."""


def read_table(files: Files, options: ReadOptions, most: int = limits.POSTS) -> PostTable:
    """No date is read, so an ambiguous one cannot stop it."""
    items: list[Record | Skipped] = []
    notes: list[Note] = []
    for item in stream(files, replace(options, date_column=""), held=True):
        if isinstance(item, Note):
            notes.append(item)
        else:
            items.append(item)
            limits.check(len(items), most, "rows")
    skips = [item for item in items if isinstance(item, Skipped)]
    if len(skips) == len(items):
        raise no_posts(skips)
    kept = [kept_of(item, options.keep) for item in items]
    return PostTable(
        rows=[item.text if isinstance(item, Record) else skipped(item.reason) for item in items],
        places=[item.where for item in items],
        people=[
            item.person if isinstance(item, Record) and item.row.person is not None else None
            for item in items
        ],
        columns={name: [cells[name] for cells in kept] for name in options.keep},
        report=summary(len(items) - len(skips), skips, notes),
        doubts=[f"{note.message}." for note in notes if isinstance(note, Doubt)],
    )
