from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from core.phrases.result import Passage
from core.phrases.rewording import Rewording
from pages.widgets.phrases.examples import EXAMPLES

TEXTS = st.lists(st.sampled_from(["no", "sleep.", "kids.I", "rent"]), min_size=1, max_size=9)


def passages(text, *cuts):
    return [Passage(start, end, 0) for start, end in pairwise([0, *cuts, len(text)])]


def test_a_passage_is_compared_with_the_words_that_stood_in_its_place():
    rent, partner, work, calm = (f"{text} " for text in EXAMPLES.values())
    rewording = Rewording(rent + partner + work, after := calm + rent + work)
    parts = passages(after, len(calm), len(calm + rent))
    assert [rewording.earlier(part) for part in parts] == ["", rent + partner, work]
    assert [rewording.changed(part) for part in parts] == [True, True, False]


@given(TEXTS, TEXTS, st.sets(st.integers(1, 8)))
def test_the_earlier_passages_hold_the_earlier_text_once(old, new, words):
    before, after = " ".join(old), " ".join(new)
    cuts = [len(" ".join(new[:n])) + 1 for n in sorted(words) if n < len(new)]
    assert "".join(map(Rewording(before, after).earlier, passages(after, *cuts))) == before


def test_unrelated_posts_are_no_rewordings_and_a_long_addition_is_one():
    assert not any(Rewording(*pair).same_post for pair in combinations(EXAMPLES.values(), 2))
    assert Rewording(EXAMPLES["Rent"], " ".join(EXAMPLES.values())).same_post
