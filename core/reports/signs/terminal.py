"""A post's signs as terminal text."""

from ...signs.result import Signs
from ..shared.escaping import printable
from . import wording


def lines(signs: Signs) -> list[str]:
    """Read-first quotations first, and the caveat last."""
    found = []
    for name, quotes in wording.grouped(signs).items():
        colon = "" if name == wording.POSSIBLE else ":"
        found.append(name + colon)
        found += [
            printable(f'  {wording.lead(name, quote)}{colon} "{" ".join(quote.text.split())}"')
            for quote in quotes
        ]
    return [*found, wording.caveat(signs)]
