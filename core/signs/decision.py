"""From a post's logits to its signs: each one's status, and whether it is firm or only possible."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Floats32, Ints, sigmoid, softmax
from .concepts import OTHER, STATUSES
from .result import SignSettings

NO_SIGN = -1
OWN = 2
"""The first two statuses, present and past, are the writer's own."""
DOUBT = 0.45
"""Where the words give lower log-odds than the encoder, this share of the gap is taken off."""
_EDGE = 1e-6


@dataclass(frozen=True, slots=True)
class Decisions:
    """Each has the shape (sentences, concepts)."""

    statuses: Ints
    """An index into ``STATUSES``, or ``NO_SIGN``."""
    confidence: Floats
    firm: Bools


def chances_of(stated: Floats32, statuses: Floats32) -> Floats:
    """The chance that each sentence states each concept with each status."""
    return sigmoid(stated)[..., None] * softmax(statuses.astype(np.float64))


def weighed(own: Floats, words: Floats) -> Floats:
    """The encoder's chances, lowered where the log-odds in ``words`` cast doubt on them."""
    odds = _log_odds(own)
    return sigmoid(odds - DOUBT * np.maximum(odds - words, 0))


def _log_odds(chances: Floats) -> Floats:
    chances = chances.clip(_EDGE, 1 - _EDGE)
    return np.log(chances / (1 - chances))


def evidence(own: Floats) -> Floats:
    """What an urgent sign's confidence rests on, from each sentence's chance of each own sign.

    The last axis holds the sentence's log-odds, the other sentences' support for the same concept,
    and 1.
    """
    support = np.log1p((own**2).sum(0) - own**2)
    return np.stack([_log_odds(own), support, np.ones_like(own)], axis=-1)


def decide(
    stated: Floats32,
    statuses: Floats32,
    words: Floats,
    quoted: Bools,
    urgent: Bools,
    settings: SignSettings,
) -> Decisions:
    """``quoted`` has an entry for each sentence, and ``urgent`` for each concept."""
    leaning = statuses + settings.lean * (np.arange(len(STATUSES)) == 0)
    sure = sigmoid(stated)
    if settings.calibration is None:
        found = np.where(quoted[:, None], STATUSES.index(OTHER), leaning.argmax(-1))
        found = np.where(sure >= settings.threshold, found, NO_SIGN)
        return Decisions(found, sure, found != NO_SIGN)

    own = chances_of(stated, statuses)[..., :OWN].sum(-1) * ~quoted[:, None]
    not_own, own = sure - own, weighed(own, words)
    confidence = np.where(urgent, sigmoid(evidence(own) @ np.array(settings.calibration)), own)
    firm = confidence >= np.where(urgent, settings.firm, settings.threshold)
    shown = (firm | urgent & (own >= settings.possible)) & ~quoted[:, None]
    elsewise = np.where(quoted[:, None], STATUSES.index(OTHER), OWN + leaning[..., OWN:].argmax(-1))
    found = np.where(not_own >= 0.5, elsewise, NO_SIGN)
    return Decisions(
        np.where(shown, leaning[..., :OWN].argmax(-1), found),
        np.where(shown, confidence, not_own),
        firm | ~shown,
    )
