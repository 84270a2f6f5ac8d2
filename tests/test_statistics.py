import numpy as np
import pytest

from core.statistics import bootstrap, interval, known_interval

SAMPLE = np.random.default_rng(1).normal(size=400)


def test_the_interval_of_a_mean_is_the_textbooks():
    reach = 1.96 * SAMPLE.std() / np.sqrt(len(SAMPLE))
    found = interval(bootstrap(len(SAMPLE), lambda drawn: SAMPLE[drawn].mean()))
    assert found == pytest.approx((SAMPLE.mean() - reach, SAMPLE.mean() + reach), abs=0.015)


def test_two_calls_are_paired():
    first, second = (bootstrap(400, lambda d, by=by: SAMPLE[d].mean() + by) for by in (1, 0))
    assert interval(first - second) == pytest.approx((1, 1))


def test_resamples_with_no_value_are_left_out():
    assert known_interval(bootstrap(2, lambda drawn: 5 if drawn[0] else None)) == (5, 5)
    assert known_interval(bootstrap(2, lambda drawn: None)) is None
