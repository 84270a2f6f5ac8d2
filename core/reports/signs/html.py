"""A post's signs as escaped HTML."""

from collections.abc import Sequence

from ...signs.concepts import FIGURATIVE
from ...signs.result import Signs
from ..shared.escaping import escape
from ..shared.notice import NOTICE
from ..shared.style import STYLE
from . import wording
from .wording import Quote


def read_first(signs: Signs) -> str:
    """What stands above any score: the read-first quotations, or that the post was not read."""
    found = wording.grouped(signs).get(wording.READ_FIRST)
    parts = [f"<h2>{wording.READ_FIRST}</h2>{quotations(found)}"] if found else []
    parts += [] if signs.readable else [f"<p>{wording.UNREADABLE}</p>"]
    return f'<section class="pl-first">{"".join(parts)}</section>' if parts else ""


def the_rest(signs: Signs) -> str:
    """Every other sign under its heading, with figures of speech folded away, and the caveat."""
    parts = [
        f"<details><summary>{name}</summary>{quotations(found)}</details>"
        if name == wording.HEADINGS[FIGURATIVE]
        else f"<h3>{name}</h3>{quotations(found)}"
        for name, found in wording.grouped(signs).items()
        if name != wording.READ_FIRST
    ]
    parts += [f'<p class="pl-small">{wording.caveat(signs)}</p>'] if signs.readable else []
    return f'<section class="pl-signs">{"".join(parts)}</section>'


def quotations(found: Sequence[Quote]) -> str:
    """Each with its concepts before it."""
    items = (
        f"<dt>{escape(', '.join(quote.titles))}</dt><dd><q>{escape(quote.text)}</q></dd>"
        for quote in found
    )
    return f'<dl class="pl-quotes">{"".join(items)}</dl>'


def notebook(signs: Signs) -> str:
    """The classes keep MathJax from reading dollars as formulas."""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{STYLE}{read_first(signs)}{the_rest(signs)}'
        f'<p class="pl-small">{NOTICE}</p></div>'
    )
