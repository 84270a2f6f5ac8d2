"""A clinician's corrections to the sign reader."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..signs.concepts import PRESENT
from ..signs.result import Sign
from .identity import words_of

DISMISSED = "dismissed"
"""The status of a sign that the clinician has set aside."""


class SignName(NamedTuple):
    """A sign's identity within its post: the sentence, and the concept that the reader gave."""

    sentence: str
    concept: str


class Correction(NamedTuple):
    concept: str
    status: str


Corrections = Mapping[SignName, Correction]


def name_of(sign: Sign) -> SignName:
    """Of a sign as the reader gave it."""
    return SignName(words_of(sign.text), sign.concept)


def corrected(sign: Sign, corrections: Corrections, read_first: Collection[str]) -> Sign:
    """The sign as the clinician has it. Nothing is surer than their word."""
    if not (new := corrections and corrections.get(name_of(sign))):
        return sign
    first = new.status == PRESENT and new.concept in read_first
    return replace(sign, concept=new.concept, status=new.status, confidence=1.0, read_first=first)
