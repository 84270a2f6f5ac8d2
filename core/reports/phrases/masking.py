"""A post's result with its contact details hidden."""

from dataclasses import replace

from ...phrases.result import Result
from ..shared.masking import mask
from ..signs.masking import masked_signs
from .wording import explanations


def masked_result(result: Result) -> Result:
    """Phrases are cut from the masked post, so one that holds half a number hides it too."""
    text = mask(result.text)
    hidden = {
        kind: replace(
            found, phrases=tuple(replace(p, text=text[p.start : p.end]) for p in found.phrases)
        )
        for kind, found in explanations(result).items()
    }
    return replace(
        result,
        text=text,
        signs=masked_signs(result.signs, text),
        dependent=hidden.get("dependent"),
        independent=hidden.get("independent"),
    )
