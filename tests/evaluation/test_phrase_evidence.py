import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics

from core.classifiers.load import load_model
from core.errors import InputError
from core.evaluation.facts.figures import binary_facts
from core.evaluation.facts.prevalence import true_alert_share
from core.evaluation.phrases.claims import paper_claims, standings
from core.phrases.constraints import Constraints
from core.phrases.explain import explain
from core.registry import folders
from core.registry.evidence import read_evidence
from tests.samples import KINDS, labelled_rows, write_table

STORED = Path(__file__).parents[1] / "fixtures" / "models-v1"
ROWS = labelled_rows(24, seed=1)


@pytest.fixture
def evaluate(cli, tmp_path):
    model = shutil.copytree(STORED / "mnb", tmp_path / "mine")

    def run(what, *flags, rows=ROWS):
        table = write_table(tmp_path / "test.csv", rows)
        status, out, err = cli("evaluate", what, table, "--model", model, "--json", *flags)
        assert status == 0, err
        return json.loads(out)

    return run


def test_facts_agree_with_scikit_learn_and_with_arithmetic():
    labels, scores = (
        [1, 1, 1, 0, 0, 0, 0, 1],
        np.array([0.95, 0.95, 0.25, 0.95, 0.05, 0.25, 0.65, 0.65]),
    )
    facts = binary_facts(labels, scores, {"size": ["100 up"] * 3 + ["20 up"] * 5})
    for name in ("accuracy", "precision", "recall", "f1"):
        assert facts[name] == pytest.approx(getattr(metrics, f"{name}_score")(labels, scores > 0.5))
        assert facts["intervals"][name][0] < facts[name] <= facts["intervals"][name][1]
    assert facts["calibration_error"] == pytest.approx((0.85 + 0.5 + 0.05 + 0.3) / 8)
    small, large = facts["groups"]["size"]
    assert (small["group"], small["specificity"], large["specificity"]) == ("20 up", 0.5, None)
    assert true_alert_share(0.8, 0.9, 0.01) == pytest.approx(0.075, abs=5e-4)


def test_evaluate_classifier_counts_mistakes_and_stores_no_post(evaluate, tmp_path):
    wrong = [(text, 1 - label, "work") for text, label, _ in ROWS[:4]]
    result = evaluate("classifier", "--store", "--out", tmp_path / "out", rows=wrong + ROWS[4:])
    assert result["stress"]["accuracy"] == result["context"]["accuracy"] == pytest.approx(20 / 24)
    assert read_evidence(tmp_path / "mine", "classifier") == result
    written = {file.name: file.read_text() for file in (tmp_path / "out").iterdir()}
    assert set(written) == {"classifier.json", "classifier-calibration.vl.json"}
    assert not any(text in content for text, *_ in ROWS for content in written.values())


def test_evaluate_explanations_averages_what_explain_finds(evaluate):
    result = evaluate("explanations", "--alpha", 1, "--boundaries", "words", "--min-length", 2)
    assert [run["search"] for run in result["runs"]] == ["mcts", "exact", "paper"]
    limits = Constraints(min_length=2, boundaries="words")
    found = [explain(text, STORED / "mnb", limits, 1, "exact") for text, label, _ in ROWS if label]
    exact = result["runs"][1]
    assert exact["dependent"]["stress"] == pytest.approx(
        np.mean([r.dependent.stress for r in found])
    )
    assert sum(exact["independent"]["entropy_histogram"]) == result["posts"] == 12
    separated = next(test for test in exact["wilcoxon"] if test["measure"] == "entropy")
    assert separated["p"] == pytest.approx(2 / 2**12, rel=0.5)
    assert paper_claims({}, {"mine": result})[0][1] == "Held"
    for run in result["runs"]:
        run["dependent"], run["independent"] = run["independent"], run["dependent"]
    assert paper_claims({}, {"mine": result})[0][1] == "Did not hold"


def test_the_comparison_runs_the_real_shap_and_lime(evaluate):
    pytest.importorskip("shap", reason="needs the benchmark extra")
    pytest.importorskip("lime", reason="needs the benchmark extra")
    from core.evaluation.phrases import rivals

    words = ["the", "rent", "is", "panic", "today", "and", "so"]
    model = load_model(STORED / "mnb")
    assert (
        rivals.by_shap(model, words, 0).argmax()
        == rivals.by_lime(model, words, 0, 200).argmax()
        == 3
    )
    rows = evaluate("comparison", "--lime-samples", 100, "--sample", 6)["rows"][:4]
    ours, _, _, chance = rows
    assert [row["method"] for row in rows] == ["PhraseLens", "SHAP", "LIME", "Random"]
    assert ours["fragments"] == 1 < chance["fragments"]
    assert "fragments" in standings(rows)[2].split(";")[0].split("better on")[1]


def test_stored_results_open_only_with_the_weights_that_they_measured(tmp_path):
    assert read_evidence(STORED / "mnb", "classifier")["stress"]["count"] == 24
    other = shutil.copytree(STORED / "bnb", tmp_path / "other")
    shutil.copytree(STORED / "mnb" / "evidence", other / "evidence")
    with pytest.raises(InputError, match="other weights"):
        read_evidence(other, "classifier")


@pytest.mark.parametrize("kind", KINDS)
def test_each_shipped_models_stored_accuracy_is_its_own(shared, cli, kind):
    stored = read_evidence(folders.SHIPPED / kind, "classifier")
    assert stored["model_checksum"] == load_model(kind).checksum
    if kind == "mnb":
        table = shared / "data/dreaddit/dreaddit-test.csv"
        measured = json.loads(cli("evaluate", "classifier", table, "--model", kind, "--json")[1])
        assert measured["stress"]["f1"] == stored["stress"]["f1"] == pytest.approx(0.760, abs=1e-3)
