"""Results with their contact details hidden, for a download."""

from dataclasses import replace
from typing import Any

from ..histories.history import Skipped
from ..phrases.result import PHRASE_SETS, Result
from ..ranking.result import Ranking
from ..signs.result import Signs
from .shared.masking import mask


def masked_signs(signs: Signs, masked: str) -> Signs:
    """Signs are cut from the masked post, so one that holds half a number hides it too."""
    return replace(signs, found=tuple(replace(s, text=masked[s.start : s.end]) for s in signs))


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


def masked_ranking(ranking: Ranking) -> Ranking:
    """The person's name is usually a handle, and a file's name often holds it, so both go."""
    return replace(
        ranking,
        person="Name hidden",
        posts=tuple(replace(post, text=mask(post.text)) for post in ranking.posts),
        skipped=tuple(Skipped(skip.reason) for skip in ranking.skipped),
    )


def _cut_from(text: str, found: Any) -> Any:
    return found and replace(
        found, phrases=tuple(replace(p, text=text[p.start : p.end]) for p in found.phrases)
    )
