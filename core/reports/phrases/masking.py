"""A post's result with its contact details hidden."""

from dataclasses import replace
from typing import Any

from ...phrases.result import PHRASE_SETS, Result
from ..shared.masking import mask
from ..signs.masking import masked_signs
from .export import Beside


def masked_result(result: Result) -> Result:
    """Phrases are cut from the masked post, so one that holds half a number hides it too."""
    text = mask(result.text)
    signs = masked_signs(result.signs, text)

    def hidden(part: Result) -> Result:
        sets = {kind: _cut_from(text, getattr(part, kind)) for kind in (*PHRASE_SETS, "drivers")}
        if sets["drivers"]:
            sets["drivers"] = replace(sets["drivers"], text=text)
        return replace(part, text=text, signs=signs, others=tuple(map(hidden, part.others)), **sets)

    return hidden(result)


def masked_beside(beside: Beside) -> Beside:
    previous, rival = beside.previous, beside.rival
    return Beside(
        previous and mask(previous), beside.previous_score, rival and masked_result(rival)
    )


def _cut_from(text: str, found: Any) -> Any:
    return found and replace(
        found, phrases=tuple(replace(p, text=text[p.start : p.end]) for p in found.phrases)
    )
