"""A post's signs with its contact details hidden."""

from dataclasses import replace

from ...signs.result import Signs


def masked_signs(signs: Signs, masked: str) -> Signs:
    """Signs are cut from the masked post, so one that holds half a number hides it too."""
    return replace(signs, found=tuple(replace(s, text=masked[s.start : s.end]) for s in signs))
