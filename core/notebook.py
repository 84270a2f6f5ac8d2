"""How a result draws itself in a notebook without knowing its renderer."""

from functools import singledispatch


@singledispatch
def as_html(result: object) -> str | None:
    """``reports.notebook`` registers a renderer for each kind of result."""
    return None


class Drawable:
    """A result that Jupyter shows as HTML."""

    def _repr_html_(self) -> str | None:
        return as_html(self)
