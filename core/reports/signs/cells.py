"""A post's signs as cells of a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...signs.result import Sign
from .wording import in_reading_order

JOINT = " | "
SIGN_COLUMNS = (
    "read_first",
    "signs",
    "sign_sentences",
    "signs_readable",
    "suicide_detail",
    "possible_signs",
    "possible_sentences",
)


def sign_cells(signs: Mapping[str, Any]) -> dict[str, Any]:
    """From ``Signs.to_dict()``. The gravest lead, and the sentences are in the same order.

    Possible signs have columns of their own, so that they enter no count by accident.
    """
    found = in_reading_order(Sign(**sign) for sign in signs["signs"])
    firm, possible = ([sign for sign in found if sign.firm == wanted] for wanted in (True, False))
    cells = (
        any(sign.read_first for sign in firm),
        *_listed(firm),
        signs["readable"],
        next((sign.detail for sign in firm if sign.read_first and sign.detail), ""),
        *_listed(possible),
    )
    return dict(zip(SIGN_COLUMNS, cells, strict=True))


def _listed(signs: Sequence[Sign]) -> tuple[str, str]:
    names = JOINT.join(f"{sign.concept} ({sign.status})" for sign in signs)
    return names, JOINT.join(sign.text for sign in signs)
