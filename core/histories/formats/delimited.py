"""CSV and TSV."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import islice

from .. import limits
from ..options import ReadOptions
from ..sources import FENCE, Source
from .table import HEADER_WITHIN, Line, Table, best_header

SEPARATORS = ",\t;|"


def table(source: Source, options: ReadOptions) -> Table:
    """The file, cut by the separator that gives the best header.

    Posts are full of commas, semicolons and quotes, which mislead a guess from their counts.
    """
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    head = source.head()

    def trial(separator: str) -> tuple[tuple[int, ...], bool]:
        lines = _rows(io.StringIO(head), separator, spaced=False)
        rows = list(islice((cells for _, cells in lines if cells), HEADER_WITHIN)) or [[]]
        likeness, at = best_header(rows, options)
        later = [cell for cell in rows[at][1:] if cell]
        return (*likeness, len(later)), bool(later) and all(cell[0] == " " for cell in later)

    trials = {separator: trial(separator) for separator in SEPARATORS}
    separator = max(trials, key=lambda separator: trials[separator][0])
    return Table.of(_rows(source.lines(), separator, trials[separator][1]), options, separator)


def _rows(lines: Iterator[str], separator: str, spaced: bool) -> Iterator[Line]:
    """A quote that is never closed costs its own line, and not the rows that it would swallow."""
    again: deque[str] = deque()
    taken: list[str] = []
    size = 0

    def next_line() -> str:
        nonlocal size
        line = again.popleft() if again else next(lines)
        taken.append(line)
        size += len(line)
        if size > limits.RECORD_CHARACTERS:
            raise csv.Error
        return line

    number, retried_to = 1, 0
    while True:
        feed = iter(next_line, None)
        try:
            for cells in csv.reader(
                feed, delimiter=separator, skipinitialspace=spaced, strict=True
            ):
                if not (len(cells) == 1 and cells[0].startswith(FENCE)):
                    yield f"line {number}", cells
                number, size = number + len(taken), 0
                taken.clear()
            return
        except csv.Error:
            last = number + len(taken) - 1
        if number >= retried_to or last == number:  # each line is retried once, in linear time
            yield f"line {number}", _as_typed(taken[0], separator)
            again.extendleft(reversed(taken[1:]))
            number, retried_to = number + 1, max(last, retried_to)
        else:
            yield f"lines {number} to {last}", None
            number = last + 1
        size = 0
        taken.clear()


def _as_typed(line: str, separator: str) -> list[str] | None:
    """A row whose only quotes are punctuation within one cell, as in: "Fine," she said."""
    cells = line.removesuffix("\n").split(separator)
    quoted = [cell for cell in cells if '"' in cell]
    return cells if len(quoted) == 1 and quoted[0].count('"') % 2 == 0 else None
