from itertools import combinations

from core.phrases.rewording import Rewording
from pages.widgets.phrases.examples import EXAMPLES


def test_unrelated_posts_are_no_rewordings_and_a_long_addition_is_one():
    assert not any(Rewording(*pair).same_post for pair in combinations(EXAMPLES.values(), 2))
    assert Rewording(EXAMPLES["Rent"], " ".join(EXAMPLES.values())).same_post
