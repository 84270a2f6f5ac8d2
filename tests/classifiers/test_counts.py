import csv

import numpy as np
import pytest

from core.classifiers.count_heads import HEADS
from core.classifiers.load import load_model
from core.errors import InputError
from core.training.posts.counts import pipeline
from core.words import find_words
from tests.samples import RENT, TOPICS, labelled_rows, write_table


@pytest.mark.parametrize("kind", HEADS)
@pytest.mark.parametrize("topics", [("home", "work"), tuple(TOPICS)])
def test_a_trained_folder_gives_scikit_learns_probabilities(cli, tmp_path, kind, topics):
    rows = labelled_rows(topics=topics)
    table = write_table(tmp_path / "posts.csv", rows)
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
        (labelled_rows(topics=("home",)), [], "from 2 to 50 contexts"),
        (labelled_rows(), ["--contexts", "home,sport"], "'sport'"),
        (labelled_rows(8), [], "5 posts of each"),
    ],
)
def test_training_refuses_a_table_that_cannot_teach(cli, tmp_path, rows, flags, cause):
    table = write_table(tmp_path / "posts.csv", rows)
    status, _, err = cli("train", "svm", table, "--out", tmp_path / "mine", *flags)
    assert (status, cause in err) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["posts.csv"]
