"""An HTML table of escaped cells."""

from collections.abc import Iterable, Sequence

from .templates import macros


def table_html(header: Sequence[str] | None, rows: Iterable[Sequence[object]]) -> str:
    """With no header, each row's first cell is its heading."""
    return str(macros("shared/table.html").table(header, rows))
