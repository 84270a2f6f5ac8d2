import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import phraselens as pl
from tests.samples import NoiseModel
from tests.study.tables import frame, saved

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
UNSEEN = frame(80, seed=1)


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    return pl.train(frame(), tmp_path_factory.mktemp("compare") / "good").model


def test_the_figures_are_scikit_learns_and_the_disagreements_are_complete(good):
    noise = NoiseModel()
    result, scores = pl.evaluate(UNSEEN, [noise, good]), noise.predict(UNSEEN.text).stress
    expected = {
        "AUC": metrics.roc_auc_score(UNSEEN.label, scores),
        "accuracy": metrics.accuracy_score(UNSEEN.label, scores >= 0.5),
        "F1": metrics.f1_score(UNSEEN.label, scores >= 0.5),
        "precision": metrics.precision_score(UNSEEN.label, scores >= 0.5),
        "recall": metrics.recall_score(UNSEEN.label, scores >= 0.5),
    }
    assert {name: result.figure(name).value for name in expected} == pytest.approx(expected)
    gain = result.to_frame().query("minus == 'noise' and measure == 'accuracy'").iloc[0]
    assert 0 < gain.low < gain.value == pytest.approx(1 - expected["accuracy"])
    wrong = UNSEEN.text[(scores >= 0.5) != UNSEEN.label]
    assert sorted(result.disagreements_frame().text) == sorted(wrong)


def test_differences_are_paired():
    result = pl.evaluate(UNSEEN, [NoiseModel(), NoiseModel()])
    same = [(d.value, d.low, d.high) for d in result.differences if d.minus == "noise (1)"]
    assert same == [(0, 0, 0)] * 6
    assert result.figure("accuracy").high - result.figure("accuracy").low > 0.1


def test_more_posts_of_the_same_people_narrow_no_interval():
    def width(table):
        figure = pl.evaluate(table, NoiseModel()).figure("accuracy")
        return figure.high - figure.low

    tenfold = pd.concat([UNSEEN] * 10)
    assert width(tenfold) == pytest.approx(width(UNSEEN))
    assert width(tenfold.drop(columns="person")) < width(UNSEEN) / 2


def test_the_command_writes_tables_and_charts(cli, good, tmp_path):
    table = saved(UNSEEN.assign(text="=" + UNSEEN.text), tmp_path / "posts.csv")
    flags = ("--model", "mnb", "--model", good.folder.path)
    status, out, _ = cli("evaluate", "compare", table, *flags, "--out", tmp_path / "out")
    assert (status, "good minus mnb" in out, "different labels" in out) == (0, True, True)
    written, expected = pd.read_csv(tmp_path / "out/models.csv"), pl.evaluate(table, ["mnb", good])
    np.testing.assert_allclose(written.low, expected.to_frame().low)
    rows = pd.read_csv(tmp_path / "out/disagreements.csv")
    assert len(rows) == len(expected.disagreements) > 0
    assert rows.text.str.startswith("'=").all()
    assert "good minus mnb" in (tmp_path / "out/model-differences.svg").read_text()
    assert (tmp_path / "out/models.png").read_bytes().startswith(b"\x89PNG")


def test_models_can_be_compared_without_labels(cli, tmp_path):
    table = saved(UNSEEN[["text"]], tmp_path / "posts.csv")
    out = cli("evaluate", "compare", table, "--model", "mnb", "--model", "bnb", "--json")[1]
    mnb, bnb = (pl.load_model(name).predict(UNSEEN.text).stress for name in ("mnb", "bnb"))
    assert json.loads(out)["differences"][0]["value"] == pytest.approx((bnb - mnb).mean())
    assert "--model twice" in cli("evaluate", "compare", table, "--model", "mnb")[2]
