"""Firm and possible signs, from chances whose right answers are known."""

import numpy as np
import pytest

from core.signs.concepts import STATUSES
from core.signs.decision import NO_SIGN, decide
from core.signs.result import SignSettings
from core.training.signs.decision import UNCALIBRATED, Reading, calibrated

URGENT = np.array([True])
SETTINGS = SignSettings(0.4, 0.5, firm=0.5, possible=0.2, calibration=(1, 1, 0))


def first_sign(*sentences, urgent=True, quoted=False, words=np.inf):
    """Each sentence is a dict of the chance of each status. Returns the first one's sign."""
    chances = np.array([[[each.get(name, 1e-5) for name in STATUSES]] for each in sentences])
    stated = chances.sum(-1)
    flags = np.full(len(sentences), quoted), np.array([urgent])
    found = decide(np.log(stated / (1 - stated)), np.log(chances), words, *flags, SETTINGS)
    status = found.statuses[0, 0]
    return None if status == NO_SIGN else (STATUSES[status], "firm" if found.firm[0, 0] else "?")


@pytest.mark.parametrize(
    ("chances", "sign"),
    [
        ({"present": 0.9}, ("present", "firm")),
        ({"present": 0.3}, ("present", "?")),
        ({"present": 0.1}, None),
        ({"present": 0.4, "past": 0.5}, ("present", "firm")),
        ({"present": 0.1, "past": 0.8}, ("past", "firm")),
        ({"present": 0.25, "figurative": 0.7}, ("present", "?")),
        ({"present": 0.05, "denied": 0.9}, ("denied", "firm")),
    ],
)
def test_a_doubt_about_an_urgent_sign_becomes_a_question(chances, sign):
    assert first_sign(chances) == sign


def test_only_an_urgent_concept_has_possible_signs():
    assert first_sign({"present": 0.3}, urgent=False) is None


def test_the_rest_of_the_post_can_make_a_sign_firm():
    assert first_sign({"present": 0.45}, {}) == ("present", "?")
    assert first_sign({"present": 0.45}, {"present": 0.95}) == ("present", "firm")


@pytest.mark.parametrize(
    ("chance", "words", "sign"),
    [
        (0.7, 5, ("present", "firm")),
        (0.7, -3, ("present", "?")),
        (0.3, -6, None),
        (0.999, -6, ("present", "firm")),
        (0.1, 9, None),
    ],
)
def test_the_words_can_cast_doubt_on_a_sign_but_never_make_one(chance, words, sign):
    assert first_sign({"present": chance}, words=words) == sign


def test_a_long_post_never_hides_a_sign():
    assert first_sign({"present": 0.25}, *[{}] * 500) == ("present", "?")


def test_a_quotation_is_someone_elses():
    assert first_sign({"present": 0.95}, quoted=True) == ("other", "firm")


def test_calibration_tempers_a_reader_that_is_too_sure():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, (3000, 1, 1))
    truths = rng.random(logits.shape) < 1 / (1 + np.exp(-logits / 2))
    found = map(Reading, 1 / (1 + np.exp(-logits)), truths)
    assert calibrated(found, URGENT, UNCALIBRATED).calibration[0] == pytest.approx(0.5, abs=0.07)


def test_a_few_texts_calibrate_nothing():
    assert (
        calibrated([Reading(np.array([[0.9]]), np.array([[1]]))], URGENT, UNCALIBRATED)
        == UNCALIBRATED
    )
