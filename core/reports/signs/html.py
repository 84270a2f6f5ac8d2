"""A post's signs as HTML."""

from markupsafe import Markup

from ...signs.result import Signs
from ..shared.templates import in_notebook, macros
from . import wording

TEMPLATE = "signs/signs.html"


def read_first(signs: Signs) -> Markup:
    """What stands above any score: the urgent quotations, or that the post was not read."""
    return Markup(macros(TEMPLATE).read_first(signs, wording.grouped(signs), wording))


def the_rest(signs: Signs) -> Markup:
    """Every other sign under its heading, with figures of speech folded away, and the caveat."""
    return Markup(macros(TEMPLATE).the_rest(signs, wording.grouped(signs), wording))


def notebook(signs: Signs) -> str:
    return in_notebook(read_first(signs) + the_rest(signs))
