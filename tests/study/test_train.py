import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import FixedThresholdClassifier, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import phraselens as pl
from core.reports.phrases import export
from tests.samples import CALM, RENT, tiny_encoder
from tests.study.tables import frame, saved, signatures

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TABLE, UNSEEN = frame(), frame(40, seed=1)
POST = "my rent is awful today, and my boss is so awful, so scared and crying, the panic is awful"


def accuracy(model):
    return np.mean((model.predict(UNSEEN.text).stress > 0.5) == UNSEEN.label)


@pytest.mark.parametrize("kind", ["mnb", "svm"])
def test_text_and_label_are_enough_and_training_ends_with_a_baseline(cli, tmp_path, kind):
    table = saved(TABLE[["text", "label"]], tmp_path / "posts.csv")
    status, out, _ = cli("train", kind, table, "--out", tmp_path / "m", "--label-name", "worry")
    assert status == 0
    assert re.search(r"m\n  AUC .*\n  accuracy +1\.000 \(0\.862 to 1\.000\)", out)
    assert re.search(r"majority class\n  accuracy +0\.500 \(0\.\d+ to 0\.\d+\)", out)
    assert "The table is small: 60 positive and 60 negative" in out
    assert "majority class" in (tmp_path / "m/CARD.md").read_text()
    assert accuracy(pl.load_model(tmp_path / "m")) == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["m", "posts.csv"]


def test_a_transformer_needs_no_contexts_either(tmp_path):
    encoder = tiny_encoder(tmp_path / "encoder")
    table = TABLE[["text", "mood", "person"]][:40]
    result = pl.train(table, tmp_path / "m", "transformer", label="mood", encoder=encoder, epochs=1)
    assert (result.model.label.name, result.held_out.posts) == ("mood", 8)
    assert result.model.predict(["rent"]).context.tolist() == [[1]]


def test_reports_use_the_labels_name_and_never_stress(cli, tmp_path):
    model = pl.train(TABLE, tmp_path / "m", label="phq9", cut=10, name="low_mood <b>").model
    for post in (POST, POST.replace("awful", "lovely happy")):
        result = pl.explain(post, model)
        shown = [
            cli("explain", "--model", tmp_path / "m", stdin=post.encode())[1],
            export.as_html(result, export.Beside()),
            export.as_csv(result, export.Beside()),
        ]
        assert all("low mood b" in each.lower() for each in shown)
        assert not any("stress" in each.lower() for each in shown)
    assert "10 or more" in shown[1]
    assert result.to_dict()["construct"] == {"name": "low mood b", "rule": "10 or more"}


@pytest.mark.parametrize(
    ("choices", "name"),
    [
        ({"label": "phq9", "cut": 10}, "phq9"),
        ({"label": "band", "cut": "Moderate"}, "the label"),
        ({"label": "band", "cut": "moderate", "order": "none,mild,moderate,severe"}, "the label"),
        ({"label": "band", "positive": ["severe", "moderate"], "name": "gloom"}, "gloom"),
        ({"label": "mood"}, "mood"),
    ],
)
def test_every_spelling_of_a_label_trains_the_same_model(tmp_path, choices, name):
    plain = pl.train(TABLE, tmp_path / "plain").model
    model = pl.train(TABLE, tmp_path / "m", **choices).model
    assert model.label.name == name
    assert (model.predict(UNSEEN.text).stress == plain.predict(UNSEEN.text).stress).all()
    for test in (UNSEEN.drop(columns="label"), UNSEEN[["text", "label"]]):  # read alike, unasked
        assert pl.evaluate(test, model).positives == 20


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--label-column", "phq9"], "line 3 is not 1 or 0"),
        (["--label-column", "phq9", "--cut", "99"], "has 0 and 120. Check the label column and"),
        (["--label-column", "topic", "--cut", "work"], "Use --order"),
        (["--label-column", "band", "--cut", "10"], "line 3 is no number"),
        (["--label-column", "band", "--cut", "mild", "--order", "none,mild"], "line 3 is not one"),
        (["--label-column", "band", "--positive", "sever"], "No post has the label sever"),
        (["--folds", "31"], "from 2 to 30"),
    ],
)
def test_labels_that_cannot_be_read_are_refused_with_the_remedy(cli, tmp_path, flags, cause):
    table = saved(TABLE, tmp_path / "posts.csv")
    status, _, err = cli("train", "mnb", table, "--out", tmp_path / "m", *flags)
    assert (status, cause in err, (tmp_path / "m").exists()) == (2, True, False)


def test_folds_keep_a_person_on_one_side_whatever_other_columns_there_are(tmp_path):
    table = signatures().assign(post_id=range(240), group="treated")
    by_person = pl.train(table, tmp_path / "a", folds=4).held_out
    by_post = pl.train(table.drop(columns="person"), tmp_path / "b", folds=4).held_out
    assert (by_person.posts, by_person.people, by_post.people) == (240, 40, 240)
    assert by_person.figure("accuracy").value < 0.65 < 0.95 < by_post.figure("accuracy").value
    assert "not clearly more accurate" in " ".join(by_person.warnings)


def test_one_sided_and_tiny_tables_get_a_warning_and_a_sound_one_none(tmp_path):
    table = frame(600)
    assert pl.train(table, tmp_path / "a").warnings == ()
    with pytest.warns(UserWarning, match="one-sided: 17% of its posts"):
        pl.train(table[(table.label == 0) | (table.index < 120)], tmp_path / "b")
    tiny = pl.train(table[["text", "label"]][:2], tmp_path / "c")
    assert (tiny.held_out, "nothing was measured" in repr(tiny)) == (None, True)
    assert json.dumps(tiny.to_dict())


def test_a_model_stands_in_scikit_learn():
    model = pl.load_model("mnb")
    table = TABLE[:8].assign(text=[CALM, RENT] * 4)
    expected = model.predict(table.text).stress
    pipeline = make_pipeline(FunctionTransformer(lambda rows: rows[["text"]]), model)
    found = pipeline.fit(table, table.label).predict_proba(table)
    np.testing.assert_allclose(found, np.column_stack([1 - expected, expected]))
    assert cross_val_score(pipeline, table, table.label, cv=2, scoring="roc_auc").tolist() == [1, 1]
    labeller = FixedThresholdClassifier(model).fit(table.text, table.label)
    assert labeller.predict(table.text).tolist() == table.label.tolist()
    assert pickle.loads(pickle.dumps(model)) is model
    with pytest.raises(pl.InputError, match="one column"):
        model.predict_proba(table)


def test_a_model_goes_to_shap():
    shap = pytest.importorskip("shap", reason="needs shap")
    model, text = pl.load_model("mnb"), "the garden scared me"
    found = shap.Explainer(model.predict_proba, shap.maskers.Text(r"\W+"))([text], silent=True)[0]
    assert found.data[found.values[:, 1].argmax()].strip() == "scared"
    total = found.base_values[1] + found.values[:, 1].sum()
    assert total == pytest.approx(model.predict([text]).stress[0])


@pytest.mark.parametrize("code", [-99, 999])
def test_a_code_for_missing_is_not_taken_for_a_score(code, tmp_path):
    table = pd.DataFrame({"text": ["a calm day", "a bad day"] * 10, "label": [2, 21] * 10})
    table.loc[3, "label"] = code
    with pytest.raises(pl.InputError, match=f"{code} looks like a code for missing"):
        pl.train(table, tmp_path / "model", cut=10)
