"""How signs are grouped and named. No percentage or total stands beside one."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from ...signs import concepts
from ...signs.concepts import (
    DENIED,
    FIGURATIVE,
    GRAVITY,
    OTHER,
    PAST,
    PRESENT,
    PROTECTIVE,
    SUICIDE,
    title,
)
from ...signs.result import Sign, Signs
from ..shared.escaping import printable

READ_FIRST = "Read first"
POSSIBLE = "Worth asking about?"
"""The heading of possible urgent signs, which stand beneath the read-first ones."""
UNSURE = "The model is unsure of these. They are questions, not findings."
HEADINGS = {
    PRESENT: "Also said of the writer",
    PROTECTIVE: "Protective",
    PAST: "Told as past",
    DENIED: "Denied",
    OTHER: "About someone else, or quoted",
    FIGURATIVE: "Read as a joke or a figure of speech",
}
FOLDED = HEADINGS[FIGURATIVE]
CAN_MISS = "The model can miss signs, so read the whole post."
NONE_FOUND = "The model found no sign. It can miss things, so read the whole post."
NOT_LOOKED_FOR = "This post was not read for signs."
UNREADABLE = "This post could not be read for signs: the model knows only English."


@dataclass(frozen=True)
class SignQuote:
    """A sentence, or several in a row, and the titles of the concepts that they state."""

    start: int
    end: int
    text: str
    titles: tuple[str, ...]


def possible_urgent(sign: Sign) -> bool:
    """Whether the sign would be read first if the model were surer of it."""
    return not sign.firm and sign.status == PRESENT and sign.concept in concepts.READ_FIRST


def sign_title(sign: Sign) -> str:
    """Such as "Suicide (preparation)" or "Possibly hopelessness"."""
    if sign.firm:
        return title(sign.concept) + (f" ({sign.detail})" if sign.detail else "")
    return f"Possibly {title(sign.concept).lower()}"


def precedence(sign: Sign) -> tuple[int, int, bool]:
    """A sort key: read-first signs, then possible urgent ones, then the rest.

    Among the urgent ones, the gravest lead, and then the other suicide signs.
    """
    if not (sign.read_first or possible_urgent(sign)):
        return 2, 0, False
    return int(not sign.read_first), -GRAVITY.get(sign.detail, 0), sign.concept != SUICIDE


def heading(sign: Sign) -> str:
    """The group that a sign is shown in."""
    if sign.read_first:
        return READ_FIRST
    if possible_urgent(sign):
        return POSSIBLE
    protects = (sign.concept, sign.status) == (PROTECTIVE, PRESENT)
    return HEADINGS[PROTECTIVE if protects else sign.status]


def label(sign: Sign) -> str:
    """A sign in one cell of a table, such as "read first: suicide, present, plan"."""
    kind = "read first" if sign.read_first else "sign" if sign.firm else "possible sign"
    return f"{kind}: {', '.join(filter(None, (sign.concept, sign.status, sign.detail)))}"


def in_reading_order(signs: Iterable[Sign]) -> list[Sign]:
    """The gravest first, and otherwise in text order."""
    return sorted(signs, key=precedence)


def grouped(signs: Iterable[Sign]) -> dict[str, list[SignQuote]]:
    """The quotations by heading, in the order in which to read them."""
    signs = list(signs)
    groups = {
        name: quotes(sign for sign in signs if heading(sign) == name)
        for name in (READ_FIRST, POSSIBLE, *HEADINGS.values())
    }
    return {name: found for name, found in groups.items() if found}


def numbered(signs: Iterable[Sign]) -> dict[tuple[int, int], int]:
    """A number for each quotation that is marked in its post, by its start and end."""
    groups = (found for name, found in grouped(signs).items() if name != FOLDED)
    spans = sorted({(quote.start, quote.end) for found in groups for quote in found})
    return {span: number for number, span in enumerate(spans, 1)}


def quotes(signs: Iterable[Sign]) -> list[SignQuote]:
    """The gravest first. Neighbouring sentences that state the same things are quoted as one."""
    found: list[tuple[tuple[int, ...], SignQuote]] = []
    for (start, end, text), same in groupby(signs, lambda s: (s.start, s.end, s.text)):
        stated = in_reading_order(same)
        titles = tuple(map(sign_title, stated))
        if found and (before := found[-1][1]).titles == titles and start - before.end <= 2:
            found.pop()
            start, text = before.start, before.text + " " * (start > before.end) + text
        found.append((precedence(stated[0]), SignQuote(start, end, text, titles)))
    return [quote for _, quote in sorted(found, key=lambda pair: pair[0])]


def lead(group: str, quote: SignQuote) -> str:
    """What stands before a quotation under this heading."""
    if group != POSSIBLE:
        return ", ".join(quote.titles)
    names = (name.lower().removeprefix("possibly ") for name in quote.titles)
    return f"Could this be about {' or '.join(names)}?"


def caveat(signs: Signs) -> str:
    """The line that stands under any post's signs, or in their place."""
    if not signs.readable:
        return UNREADABLE if signs.model else NOT_LOOKED_FOR
    count = len(signs.unread)
    unread = f"{count:,} sentence{'s' * (count != 1)} could not be read. " if count else ""
    return unread + (CAN_MISS if signs else NONE_FOUND)


def lines(signs: Signs) -> list[str]:
    """The signs as terminal text: read-first quotations first, and the caveat last."""
    found = []
    for name, quotes in grouped(signs).items():
        colon = "" if name == POSSIBLE else ":"
        found.append(name + colon)
        found += [
            printable(f'  {lead(name, quote)}{colon} "{" ".join(quote.text.split())}"')
            for quote in quotes
        ]
    return [*found, caveat(signs)]
