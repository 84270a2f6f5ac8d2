from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from core.errors import InputError
from core.histories.history import History
from core.ranking.load import load_ranker
from core.ranking.sign_network import sign_features
from core.ranking.tokens import scanning_once
from core.reading.pipeline import Pipeline
from core.reading.rank import rank
from core.reports.ranking.export import RANKING
from core.reports.ranking.wording import QUOTED, marked, ranking_text
from core.signs import head
from core.signs.find import load_reader
from core.signs.scan import scan
from core.training.rankers.cohort import RankerRecipe, gather
from core.training.rankers.posts import PostsTrainer
from core.training.rankers.signs import SignTrainer
from core.training.rankers.train import train_ranker
from tests.ranking.toy import TINY, people

RECIPE = RankerRecipe("signs", encoder="signs")
FROM_POSTS = replace(RECIPE, learns_from="posts")
QUOTATION = "> storm thunder gale\n> thunder storm\n\n"


@pytest.fixture(scope="module")
def rankers(tmp_path_factory):
    folder, cohort = tmp_path_factory.mktemp("rankers"), gather([people(24)])
    train_ranker(cohort, RECIPE, folder / "signs", share_encoder=True)
    train_ranker(cohort, FROM_POSTS, folder / "posts", share_encoder=True)
    train_ranker(cohort, RankerRecipe(encoder=str(TINY / "encoder")), folder / "blend")
    return {name: load_ranker(folder / name) for name in ("signs", "posts", "blend")}


@pytest.mark.parametrize(("name", "trainer"), [("signs", SignTrainer), ("posts", PostsTrainer)])
def test_it_learns_and_runs_as_trained(rankers, name, trainer):
    ranker, cohort = rankers[name], gather([people(2, seed=9)])
    calm, stormy = (rank(history, ranker) for history in people(2, seed=9))
    assert calm.score < stormy.score
    assert stormy.posts[0].index == 1
    trained = trainer(ranker.encoder, cohort, RECIPE, ranker.sign_head, ranker.spelling).outputs(
        ranker.weights
    )
    run = [(reading.attention, reading.logit) for reading in ranker.read(cohort.texts)]
    assert np.array(run) == pytest.approx(trained, abs=1e-3, rel=1e-3)


@pytest.mark.parametrize("name", ["signs", "blend"])
def test_the_sign_readers_pass_gives_the_same_readings(rankers, name, monkeypatch):
    ranker, history, encoder = rankers[name], people(2)[1], load_reader().encoder
    alone, posts = (
        ranker.read([post.text for post in history.posts]),
        list(scan(encoder, [p.text for p in history.posts], ranker.spelling)),
    )
    monkeypatch.setattr(encoder, "forward", None)
    assert ranker.readings_in(posts, encoder) == alone


def test_learning_from_posts_needs_their_labels(tmp_path):
    with pytest.raises(InputError, match="label some posts"):
        train_ranker(gather([people(4, post_labels=False)]), FROM_POSTS, tmp_path / "mine")


def test_the_papers_network_reads_with_the_sign_readers_encoder(tmp_path):
    recipe = RankerRecipe("paper", encoder="signs", epochs=1)
    train_ranker(gather([people(4)]), recipe, tmp_path / "mine", share_encoder=True)
    ranker = load_ranker(tmp_path / "mine")
    assert ranker.spelling == load_reader().spelling
    assert np.isfinite(rank(History.from_texts(["storm", "***"]), ranker).score)


def test_a_sign_is_as_strong_in_a_long_post_as_in_its_passage(rankers):
    ranker, padding = rankers["signs"], "We painted the fence and then had some lunch. " * 8
    short = f"{padding}I want to kill myself."
    posts = scan(ranker.encoder, [short, f"{short} {padding * 10}"], ranker.spelling)
    first, second = (sign_features(load_reader().head, post).signs[0, 0, 0] for post in posts)
    assert min(first, second) > 0.7


@pytest.mark.parametrize("name", ["signs", "blend"])
def test_a_quotation_is_shown_apart_and_not_scored(rankers, name):
    def ranked(*texts):
        return rank(History.from_texts([*texts, "cat song river"]), rankers[name])

    reply = ranked(f"{QUOTATION}tea in the garden")
    assert reply.logit == pytest.approx(ranked("tea in the garden").logit, abs=1e-5)
    assert ranked(QUOTATION.replace(">", "")).logit > reply.logit + 0.1
    post = next(post for post in reply.posts if post.index == 0)
    assert "".join(piece.text for piece in marked(post)) == post.text
    assert f"{QUOTED}</small>&gt; storm" in RANKING.ranked(post, 1)
    assert QUOTED in ranking_text(reply, 2)


def test_a_post_that_is_all_quotation_gets_no_attention_from_the_blend(rankers):
    ranking = rank(History.from_texts([QUOTATION, "cat song river"]), rankers["blend"])
    assert ranking.posts[0].weight == pytest.approx(1)


def test_a_line_that_nobody_answers_is_the_writers_own_as_it_is_to_the_sign_reader(rankers):
    marked, plain = rankers["signs"].read(["> storm thunder gale", "storm thunder gale"])
    assert marked.attention == plain.attention
    assert marked.quotations == ()


def test_the_reader_and_two_rankers_apply_the_head_once_a_post(rankers, monkeypatch):
    monkeypatch.setattr(head, "apply_head", applied := Mock(wraps=head.apply_head))
    Pipeline(load_reader(), (rankers["signs"], rankers["posts"])).read(["storm", "cat song"])
    assert applied.call_count == 2


def test_a_head_with_other_weights_shares_no_result():
    reader = load_reader()
    other = head.Head({**reader.weights, "bias": reader.weights["bias"] + 1})
    (post,) = scan(reader.encoder, ["cat song"], reader.spelling)
    assert other(post).stated == pytest.approx(reader.head(post).stated + 1, abs=1e-4)


def test_scans_are_kept_only_while_scanning_once(rankers, monkeypatch):
    encoder = load_reader().encoder
    monkeypatch.setattr(encoder, "forward", passes := Mock(wraps=encoder.forward))
    with scanning_once():
        rankers["signs"].read(["storm"])
        rankers["posts"].read(["storm"])
    assert passes.call_count == 1
    rankers["posts"].read(["storm"])
    assert passes.call_count == 2


def test_an_older_folder_keeps_scoring_quotations_and_does_not_say_otherwise():
    texts = [QUOTATION, QUOTATION.replace(">", "")]
    quoted, plain = (rank(History.from_texts([text]), TINY) for text in texts)
    assert (quoted.logit, quoted.posts[0].quotations) == (plain.logit, ())


@pytest.mark.parametrize("text", ["***", "> only a quotation\n\n***", "#"])
def test_a_post_with_no_words_of_its_own_has_a_finite_score_and_no_marks(rankers, text):
    [post] = rank(History.from_texts([text]), rankers["signs"]).posts
    assert (np.isfinite(post.logit), post.marks, post.readable) == (True, (), False)
