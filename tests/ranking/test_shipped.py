import pytest

from core.histories.history import History
from core.ranking.demos import DEMOS
from core.ranking.load import load_ranker
from core.ranking.rank import rank
from tests.samples import RANKERS

MAYA, TOM, PRIYA, DANIEL, *_ = DEMOS


def test_the_default_finds_distress_and_passes_over_dieting():
    ranking = rank(MAYA)
    assert ranking.model == "eating-disorder"
    assert ranking.score > 0.9
    top = ranking.posts[0]
    assert "restricting" in [top.text[start:end] for start, end in top.marks]
    assert all(rank(history).score < 0.2 for history in (TOM, PRIYA, DANIEL))


def test_suicide_risk_puts_the_disclosures_first_and_passes_over_everyday_life():
    ranking = rank(DANIEL, "suicide-risk")
    assert {post.index for post in ranking.posts[:2]} == {9, 11}
    assert ranking.score > 0.9
    assert all(rank(history, "suicide-risk").score < 0.2 for history in (TOM, PRIYA))


@pytest.mark.parametrize("name", RANKERS)
def test_formatting_and_forum_names_do_not_move_a_score(name):
    plain, typed = "I dont know what Im doing", "I **don’t** know\n\nwhat I'm doing r/EDAnonymous"
    first, second = (rank(History.from_texts([text]), name) for text in (plain, typed))
    assert first.logit == second.logit


def test_both_share_one_encoder():
    assert load_ranker(RANKERS[0]).encoder is load_ranker(RANKERS[1]).encoder
