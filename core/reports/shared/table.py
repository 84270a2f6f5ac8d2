"""An HTML table of escaped cells."""

from collections.abc import Iterable, Sequence

from .escaping import escape


def table_html(header: Sequence[str] | None, rows: Iterable[Sequence[object]]) -> str:
    """With no header, each row's first cell is its heading."""
    lines = ["".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)] if header else []
    for row in rows:
        first, *rest = (escape(str(cell)) for cell in row)
        lead = f"<td>{first}</td>" if header else f'<th scope="row">{first}</th>'
        lines.append(lead + "".join(f"<td>{cell}</td>" for cell in rest))
    return f'<table class="pl-table">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'
