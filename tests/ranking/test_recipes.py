from collections import defaultdict

import numpy as np
import pytest

from core.training.recipes import composed, corpus
from core.training.recipes.ranker_posts import Pools

POOLS = Pools(
    sources=[[f"{source} {n}" for n in range(500)] for source in ("diet", "sport", "work")],
    writers=[[f"message {n}" for n in range(100)]],
    planted=[f"planted {n}" for n in range(40)],
    labels={},
)


@pytest.fixture(scope="module")
def people():
    rng, found = np.random.default_rng(0), defaultdict(list)
    for person, *row in composed.compose(POOLS, composed.lengths(110, rng), rng):
        found[person].append(row)
    return list(found.values())


def test_one_person_in_eleven_is_positive(people):
    assert sum(rows[0][0] for rows in people) == 10


def test_a_person_is_positive_just_when_a_post_is_planted(people):
    for rows in people:
        assert all(label == text.startswith("planted") for _, text, label in rows)
        assert rows[0][0] == any(label for *_, label in rows)


def test_histories_are_of_real_length_and_repeat_no_post(people):
    sizes = [len(rows) for rows in people]
    assert composed.SHORTEST <= min(sizes) < 30
    assert 700 < max(sizes) <= composed.LONGEST
    assert sizes == [len({text for _, text, _ in rows}) for rows in people]


def test_an_opening_keeps_the_text_as_written():
    assert corpus.first_words(" One,  two\nthree four", 3) == " One,  two\nthree"
