import json

import pytest

from tests.ranking import baseline
from tests.samples import RANKERS


@pytest.mark.parametrize("name", RANKERS)
def test_the_shipped_ranker_gives_the_figures_of_its_baseline(name):
    stored = json.loads(baseline.FILE.read_bytes())[name]
    scores = {key: baseline.near(x, 0.01) for key, x in stored.items() if key.startswith("score")}
    assert baseline.figures(name) == stored | scores
