import csv
import json

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.sparse import csc_array

import phraselens as pl
from core.classifiers.count_heads import HEADS
from core.classifiers.load import load_model
from core.errors import InputError
from core.registry.folders import SHIPPED
from core.text.words import find_words
from core.training.posts.counts import pipeline, train_counts
from core.training.posts.tables import read_labelled
from tests.samples import RENT, TOPICS, labelled_rows, write_table
from tests.study.tables import frame


@pytest.mark.parametrize("kind", HEADS)
@pytest.mark.parametrize("topics", [("home", "work"), tuple(TOPICS)])
def test_a_trained_folder_gives_scikit_learns_probabilities(cli, tmp_path, kind, topics):
    rows = labelled_rows(topics=topics)
    table = write_table(tmp_path / "posts.csv", rows)
    if kind == "svm":  # a user's is averaged, which another test compares with this one
        train_counts(kind, read_labelled(table), "topics", topics, tmp_path / "mine", averaged=0)
    else:
        assert cli("train", kind, table, "--out", tmp_path / "mine")[0] == 0
    texts, labels, contexts = zip(*rows, strict=True)
    unseen = [row[0] for row in labelled_rows(70, seed=1)] + ["", "RENT, rent! Ça", RENT]
    model = load_model(tmp_path / "mine")
    scores = model.predict(unseen)
    assert model.contexts == topics
    stress = pipeline(kind).fit(texts, labels).predict_proba(unseen)[:, 1]
    np.testing.assert_allclose(scores.stress, stress, atol=1e-6)
    context = pipeline(kind).fit(texts, contexts).predict_proba(unseen)
    np.testing.assert_allclose(scores.context, context, atol=1e-6)


@pytest.mark.parametrize("kind", ["bnb", "mnb"])
def test_shipped_models_are_scikit_learns_on_dreaddit(shared, kind):
    with (shared / "data/dreaddit/dreaddit-train.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    texts = [row["text"] for row in rows]
    fitted = pipeline(kind).fit(texts, [row["label"] for row in rows])
    expected = fitted.predict_proba(texts[:200])[:, 1]
    np.testing.assert_allclose(load_model(kind).predict(texts[:200]).stress, expected, atol=1e-9)


@pytest.mark.parametrize("kind", HEADS)
def test_span_scores_equal_scores_of_the_spans_text(kind):
    text = "I can't pay,can't SLEEP\u00a0and I can't pay the rent—so scared. İ 😮 qqqq"
    words, model = find_words(text), load_model(kind)
    first, last = np.triu_indices(len(words) + 1, 1)
    quick = model.span_scorer(text, words.starts, words.ends)(first, last)
    spans = zip(words.starts[first], words.ends[last - 1], strict=True)
    slow = model.predict([text[start:end] for start, end in spans])
    np.testing.assert_allclose(quick.stress, slow.stress, atol=1e-9)
    np.testing.assert_allclose(quick.context, slow.context, atol=1e-9)


def test_predict_takes_a_list_of_any_length():
    assert load_model("mnb").predict([]).context.shape == (0, 3)
    with pytest.raises(InputError, match="list"):
        load_model("mnb").predict("one post")


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        ([("so scared", 1, "home"), ("so sad", 1, "work")], [], "both stressed and unstressed"),
        (labelled_rows(), ["--contexts", "home"], "from 2 to 50 contexts"),
        (labelled_rows(), ["--contexts", "home,sport"], "'sport'"),
        (labelled_rows(8), [], "5 posts of each"),
    ],
)
def test_training_refuses_a_table_that_cannot_teach(cli, tmp_path, rows, flags, cause):
    table = write_table(tmp_path / "posts.csv", rows)
    status, _, err = cli("train", "svm", table, "--out", tmp_path / "mine", *flags)
    assert (status, cause in err) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["posts.csv"]


def vectors_of(folder, task):
    weights = load_file(folder / f"{task}.safetensors")
    parts = tuple(weights[name] for name in ("vector_counts", "vector_numbers", "word_starts"))
    return csc_array(parts).toarray()


def test_an_averaged_svm_holds_means_of_several_posts_and_decides_as_the_whole_one(tmp_path):
    rows = [(f"{row[0]} only{i}", *row[1:]) for i, row in enumerate(labelled_rows(240))]
    posts = read_labelled(write_table(tmp_path / "posts.csv", rows))
    for size in (0, 4):
        train_counts("svm", posts, "topics", tuple(TOPICS), tmp_path / str(size), averaged=size)
    for task in ("stress", "context"):
        words = json.loads((tmp_path / f"4/{task}.json").read_bytes())
        own = vectors_of(tmp_path / "4", task)[:, np.char.startswith(words, "only")]
        members = (own > 0).sum(1)
        assert members.min() >= 4
        np.testing.assert_allclose(own.max(1), 1 / members, rtol=1e-6)
        assert (own > 0).sum(0).max() == 1  # or the difference of two means could be one post
    unseen = [row[0] for row in labelled_rows(100, seed=1)]
    whole, averaged = (load_model(tmp_path / name).predict(unseen) for name in "04")
    assert np.mean((whole.stress > 0.5) == (averaged.stress > 0.5)) >= 0.95
    assert np.mean(whole.context.argmax(1) == averaged.context.argmax(1)) >= 0.95


@pytest.mark.parametrize("size", [14, 120])
def test_a_users_svm_holds_no_single_post_and_no_word_of_one_writer(tmp_path, size):
    table = frame(size).assign(person=[f"p{row // 2}" for row in range(size)])[
        ["text", "label", "person"]
    ]
    table["text"] += " ring " + table.person + "name"
    folder = pl.train(table, tmp_path / "m", kind="svm").folder
    words = json.loads((folder / "stress.json").read_bytes())
    assert "ring" in words
    assert [word for word in words if word.endswith("name")] == []
    assert len(vectors_of(folder, "stress")) <= max(2, size // 10)


@pytest.mark.parametrize("task", ["stress", "context"])
def test_the_shipped_svm_holds_no_single_post(task):
    vectors = vectors_of(SHIPPED / "svm", task)
    least = np.where(vectors > 0, vectors, np.inf).min(1)  # a word that one member used once
    assert least.max() <= np.float32(1 / 10)
