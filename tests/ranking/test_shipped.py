import pytest

from core.evaluation.ranking.checks import EVERYDAY
from core.histories.history import History
from core.ranking.demos import DEMOS
from core.ranking.load import load_ranker
from core.ranking.rank import rank
from core.signs.find import load_reader
from tests.ranking.toy import FIXTURES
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
def test_formatting_does_not_move_a_score(name):
    plain, typed = "I dont know what Im doing", "I **don’t** know what I'm DOING"
    first, second = (rank(History.from_texts([text]), name) for text in (plain, typed))
    assert first.logit == second.logit


def test_the_default_shares_the_sign_readers_encoder():
    assert load_ranker().encoder is load_reader().encoder


def test_a_ranker_of_the_first_release_finds_its_encoder_and_keeps_its_score():
    history = History.from_texts([*EVERYDAY, "I think about suicide every day and I want to die."])
    assert rank(history, FIXTURES / "ranker-v1-shared").score == pytest.approx(0.903, abs=0.01)
