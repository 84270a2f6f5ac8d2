"""A post's signs as cells of a table."""

from collections.abc import Mapping
from typing import Any

JOINT = " | "
SIGN_COLUMNS = ("read_first", "signs", "sign_sentences", "signs_readable")


def sign_cells(signs: Mapping[str, Any]) -> dict[str, Any]:
    """From ``Signs.to_dict()``. Read-first signs lead, and the sentences are in the same order."""
    found = sorted(signs["signs"], key=lambda sign: not sign["read_first"])
    cells = (
        any(sign["read_first"] for sign in found),
        JOINT.join(f"{sign['concept']} ({sign['status']})" for sign in found),
        JOINT.join(sign["text"] for sign in found),
        signs["readable"],
    )
    return dict(zip(SIGN_COLUMNS, cells, strict=True))
