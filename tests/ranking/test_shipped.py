from statistics import mean

import pytest

from core.errors import InputError
from core.evaluation.checks import TABLE, checks_of
from core.histories.history import History
from core.ranking.demos import DEMOS
from core.ranking.load import load_ranker
from core.ranking.marks import without
from core.reading.rank import rank
from core.signs.find import load_reader
from tests.ranking.toy import FIXTURES
from tests.samples import RANKERS

MAYA, TOM, PRIYA, DANIEL, *_ = DEMOS


def test_the_default_finds_distress_and_passes_over_dieting():
    ranking = rank(MAYA)
    assert ranking.model == "eating-disorder"
    assert ranking.score > 0.9
    top = ranking.posts[0]
    assert any("restricting" in top.text[start:end] for start, end in top.marks)
    assert all(rank(history).score < 0.2 for history in (TOM, PRIYA, DANIEL))


def test_suicide_risk_puts_the_disclosures_first_and_passes_over_everyday_life():
    ranking = rank(DANIEL, "suicide-risk")
    assert {post.index for post in ranking.posts[:2]} == {9, 11}
    assert ranking.score > 0.9
    for history in (TOM, PRIYA):
        assert rank(history, "suicide-risk").score < 0.2
        assert not any(post.logit > 0 for post in rank(history, "suicide-risk").posts)


@pytest.mark.parametrize("name", RANKERS)
def test_a_well_persons_attention_rests_on_no_post(name):
    ranking = rank(PRIYA, name)
    assert ranking.posts[0].weight < 3 / len(ranking.posts)


@pytest.mark.parametrize("name", RANKERS)
def test_formatting_does_not_move_a_score(name):
    plain, typed = "I dont know what Im doing", "I **don’t** know what I'm DOING"
    first, second = (rank(History.from_texts([text]), name) for text in (plain, typed))
    assert first.logit == second.logit


def test_both_share_the_sign_readers_encoder():
    assert all(load_ranker(name).encoder is load_reader().encoder for name in RANKERS)


def test_a_ranker_of_the_first_release_finds_its_encoder_and_keeps_its_score():
    history = History.from_texts(
        [*TABLE["everyday"], "I think about suicide every day and I want to die."]
    )
    assert rank(history, FIXTURES / "ranker-v1-shared").score == pytest.approx(0.903, abs=0.01)


def test_a_copy_of_a_ranker_on_an_earlier_sign_reader_names_the_release_that_runs_it():
    with pytest.raises(InputError, match=r"PhraseLens 0\.1\.0 runs it"):
        load_ranker(FIXTURES / "ranker-v1-signs")


def score(name, *texts):
    return rank(History.from_texts([*texts, *(post.text for post in PRIYA.posts[:4])]), name).score


@pytest.mark.parametrize("name", RANKERS)
def test_deleting_a_marked_sentence_lowers_its_post_more_than_deleting_the_rest(name):
    ranker, texts = load_ranker(name), [post.text for history in DEMOS for post in history.posts]
    stated = next(check.texts for check in checks_of("ranker") if check.topic == name)
    texts += [f"{TABLE['everyday'][0]} {own} {TABLE['everyday'][1]}" for own in stated]
    marked = [post for post in rank(History.from_texts(texts), name).posts if post.marks]
    cut = ranker.read([without(post.text, post.marks) for post in marked])
    alone = ranker.read([" ".join(post.text[a:b] for a, b in post.marks) for post in marked])
    falls = [post.logit - after.logit for post, after in zip(marked, cut, strict=True)]
    others = [post.logit - after.logit for post, after in zip(marked, alone, strict=True)]
    assert len(marked) >= 5
    assert min(falls) > 0
    assert all(post.logit > 0 for post in marked)
    assert mean(falls) > 2 * max(0, mean(others))


def test_a_reply_is_not_scored_for_the_post_that_it_quotes():
    said, reply = "I am going to end my life tonight.", "Please ring someone. I am listening."
    quoting = score("suicide-risk", f"> {said}\n\n{reply}")
    assert quoting == pytest.approx(score("suicide-risk", reply), abs=1e-6)
    assert quoting < 0.5 < score("suicide-risk", f"{said}\n\n{reply}")


@pytest.mark.parametrize(
    ("name", "own", "other"),
    [
        ("eating-disorder", "I make myself sick after every meal.", "{} makes {}self sick."),
        ("suicide-risk", "I keep planning how to kill myself.", "{} wants to kill {}self."),
    ],
)
def test_the_writers_own_sentence_counts_even_in_a_long_post(name, own, other):
    he, she = (score(name, other.format(*words)) for words in (("He", "him"), ("She", "her")))
    assert he == she < 0.5 < score(name, own)
    everyday = [post.text for post in PRIYA.posts]
    long = [" ".join(everyday), " ".join([*everyday[:8], own, *everyday[8:]])]
    plain, within = load_ranker(name).read(long)
    assert within.logit > max(0, plain.logit + 0.5)
    assert score(name, long[0]) < 0.5 < score(name, long[1])
