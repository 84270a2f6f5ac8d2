import json

import pytest

from tests.ranking import baseline
from tests.samples import RANKERS


@pytest.mark.parametrize("name", RANKERS)
def test_the_shipped_ranker_gives_the_figures_of_its_baseline(name):
    stored = json.loads(baseline.FILE.read_bytes())[name]
    assert baseline.figures(name) == pytest.approx(stored, abs=0.01)
