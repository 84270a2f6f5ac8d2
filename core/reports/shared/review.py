"""The parts of a clinician's review that every report treats alike."""

from dataclasses import replace

from ...review.record import Review
from .masking import mask


def masked_review(review: Review) -> Review:
    """With the contact details hidden in all the text that it holds."""
    earlier = tuple((mask(text), mark) for text, mark in review.earlier)
    return replace(review, notes=mask(review.notes), earlier=earlier)


def earlier_marks(review: Review) -> list[dict[str, str]]:
    """For JSON."""
    return [{"text": text, "mark": mark} for text, mark in review.earlier]
