import dataclasses
import json
import math
import pickle
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.histories.history import History, Post
from core.ranking import pooling
from core.ranking.load import load_ranker
from core.ranking.tokens import clean, read_posts
from core.ranking.what_if import in_time_order, leave_out, scores_so_far, top_scores
from core.reading.rank import MAX_POSTS, rank, rank_each
from core.text.limits import POST_CHARACTERS
from core.text.rules import BARE_WORDS
from tests.ranking.toy import FIXTURES, TINY, people

PERSON = people(2, seed=7)[1]
FOLDERS = ["ranker-v1", "ranker-v1-paper"]


def only(history, indices):
    return History("part", tuple(history.posts[index] for index in indices))


@pytest.mark.parametrize(
    ("folder", "logit", "order"),
    [("ranker-v1", 5.9066, [1, 2, 0]), ("ranker-v1-paper", 0.2002, [0, 1, 2])],
)
def test_a_stored_folder_keeps_giving_its_answer(folder, logit, order):
    texts = ["tea garden book, don’t walk", "lamp storms and thunder https://example.org/a river"]
    ranking = rank(History.from_texts([*texts, "cat song"]), FIXTURES / folder)
    assert ranking.logit == pytest.approx(logit, abs=0.01)
    assert [post.index for post in ranking.posts] == order
    assert ranking.meaning == "Invented: a post is about storms."


@pytest.mark.parametrize("folder", FOLDERS)
def test_contributions_and_scores_without_are_exact(folder):
    ranking = rank(PERSON, FIXTURES / folder)
    total = ranking.bias + sum(post.contribution for post in ranking.posts)
    assert ranking.logit == pytest.approx(total, abs=1e-12)
    assert ranking.score == pytest.approx(1 / (1 + math.exp(-ranking.logit)))
    weights = [post.weight for post in ranking.posts]
    assert weights == sorted(weights, reverse=True)
    assert sum(weights) == pytest.approx(1)
    for post in ranking.posts:
        rest = only(PERSON, [index for index in range(6) if index != post.index])
        assert post.score_without == pytest.approx(rank(rest, FIXTURES / folder).score, abs=1e-6)
        assert (post.text, post.date) == dataclasses.astuple(PERSON.posts[post.index])[:2]


@given(st.lists(st.tuples(st.floats(-200, 200), st.floats(-20, 20)), min_size=2, max_size=8))
def test_leaving_out_survives_a_post_with_all_the_weight(pairs):
    attention, logits = np.array(pairs).T
    expected = [
        pooling.pooled_logit(np.delete(attention, i), np.delete(logits, i))
        for i in range(len(pairs))
    ]
    assert pooling.without_each(attention, logits) == pytest.approx(expected, abs=1e-9)


def test_order_and_company_change_nothing():
    alone = rank(PERSON, TINY)
    shuffled = rank(only(PERSON, random.Random(0).sample(range(6), 6)), TINY)
    assert shuffled.logit == alone.logit
    assert [(p.text, p.weight) for p in shuffled.posts] == [(p.text, p.weight) for p in alone.posts]
    shares = []
    assert list(rank_each([*people(3), PERSON], TINY, shares.append))[-1] == alone
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_threads_each_get_their_own_answer():
    histories = people(12)
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda history: rank(history, TINY), histories))
    assert found == [rank(history, TINY) for history in histories]


def test_the_end_of_a_long_post_is_read():
    calm = "tea and book " * 40
    ranking = rank(History.from_texts([calm + "tea", calm + "**thunder**"]), TINY)
    first, second = ranking.posts
    assert first.index == 1
    assert first.logit > second.logit


def test_each_token_of_every_window_knows_its_word():
    encoder, text = load_ranker(TINY).encoder, "**Tea**\n\n don’t r/cats storms " * 20
    [(_, post)] = read_posts(encoder, [text])
    assert (post.words < 0).sum() > 2  # several windows
    found = [
        (encoder.tokenizer.id_to_token(token), text[slice(*post.spans[word])])
        for token, word in zip(post.ids, post.words, strict=True)
        if word >= 0
    ]
    assert found == [("tea", "Tea"), ("dont", "don’t"), ("storm", "storms"), ("##s", "storms")] * 20


def test_a_repeated_post_is_encoded_once(monkeypatch):
    encoder, seen = load_ranker(TINY).encoder, []
    forward = encoder.forward
    monkeypatch.setattr(encoder, "forward", lambda ids: seen.append(len(ids)) or forward(ids))
    ranking = rank(History.from_texts(["tea book"] * 5 + ["cat song"]), TINY)
    assert sum(seen) == 2
    assert len(ranking.posts) == 6


def test_the_sources_formatting_is_not_read():
    typed = "**I don’t**\n\nknow&amp;#x200B; r/keto @sam [here](https://example.org/x?y=1)"
    cleaned = clean(typed, BARE_WORDS)
    assert cleaned.text == "I dont know here ("
    assert [typed[start:end] for start, end in cleaned.spans[:3]] == ["I", "don’t", "know"]
    assert clean("either/or and our/their", BARE_WORDS).text == "either/or and our/their"


@given(st.text(st.characters(), min_size=1).filter(str.strip) | st.just("https://example.org"))
def test_any_text_gets_a_score_and_marks_inside_it(text):
    [post] = rank(History.from_texts([text]), TINY).posts
    assert math.isfinite(post.logit)
    assert all(0 <= start < end <= len(text) for start, end in post.marks)
    assert (post.weight, post.score_without) == (1, None)


def test_what_ifs_match_ranking_those_posts_afresh():
    ranking = rank(PERSON, TINY)
    indices = [post.index for post in ranking.posts]
    attention, mean = top_scores(ranking)
    so_far = scores_so_far(in_time_order(ranking.posts), ranking.bias)
    for n in range(1, 7):
        top = rank(only(PERSON, indices[:n]), TINY)
        assert attention[n - 1] == pytest.approx(top.score)
        plain = top.bias + np.mean([post.logit for post in top.posts])
        assert mean[n - 1] == pytest.approx(1 / (1 + math.exp(-plain)))
        assert so_far[n - 1] == pytest.approx(rank(only(PERSON, range(n)), TINY).score)
    fewer = leave_out(ranking, indices[:2])
    assert fewer.score == pytest.approx(rank(only(PERSON, indices[2:]), TINY).score)
    assert [post.index for post in fewer.posts] == indices[2:]
    assert len(fewer.skipped) == 2
    with pytest.raises(InputError, match="no score"):
        leave_out(ranking, indices)


def test_a_ranking_is_frozen_and_stands_alone():
    ranking = rank(History.from_texts(["storm", " ", "tea"], "A"), TINY)
    with pytest.raises(dataclasses.FrozenInstanceError):
        ranking.score = 0
    assert pickle.loads(pickle.dumps(ranking)) == ranking
    record = json.loads(json.dumps(ranking.to_dict(), allow_nan=False))
    assert (record["format"], record["version"]) == ("phraselens-ranking", 1)
    assert (record["model"], record["checksum"]) == ("ranker-v1", ranking.checksum)
    assert record["settings"]["network"] == "blend"
    assert [skip["reason"] for skip in record["skipped"]] == ["empty"]
    assert rank(PERSON, TINY).to_dict()["posts"][0]["date"] == "2024-01-02T00:00:00+00:00"


@pytest.mark.parametrize(
    ("history", "model", "message"),
    [
        (History.from_texts([" "]), TINY, "no posts"),
        (["a post"], TINY, "one History"),
        (History.from_texts(["a" * (POST_CHARACTERS + 1)]), TINY, "past the limit"),
        (History("A", (Post("tea"),) * (MAX_POSTS + 1)), TINY, "past the limit"),
        (PERSON, "anorexia", "eating-disorder, suicide-risk"),
        (PERSON, FIXTURES, "not a PhraseLens model"),
    ],
)
def test_bad_input_is_named(history, model, message):
    with pytest.raises(InputError, match=message):
        rank(history, model)


def test_a_folder_loads_once_until_it_changes(tmp_path):
    folder = shutil.copytree(TINY, tmp_path / "mine")
    assert load_ranker(folder) is load_ranker(str(folder))
    (folder / "network.safetensors").write_bytes(b"cut short")
    with pytest.raises(InputError, match="damaged"):
        load_ranker(folder)


def test_importing_is_light():
    code = (
        "import sys, core.reading.rank, core.ranking.load;"
        "print([m for m in ('torch', 'onnxruntime', 'sklearn', 'pandas') if m in sys.modules])"
    )
    found = subprocess.check_output([sys.executable, "-c", code], cwd=FIXTURES.parents[1])
    assert found.strip() == b"[]"
