import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics

from core.classifiers.load import load_model
from core.evaluation.claims import Verdict
from core.evaluation.facts import binary_facts, contrast, true_alert_share
from core.evaluation.phrases.claims import model_claims, phrase_claims, standings
from core.evaluation.phrases.records import (
    CauseEvidence,
    ClassifierEvidence,
    ComparisonEvidence,
    ExplanationEvidence,
)
from core.phrases.constraints import Constraints
from core.reading.post import explain
from core.registry.evidence import as_json, read_evidence
from tests.samples import CALM, RENT, labelled_rows, write_table

STORED = Path(__file__).parents[1] / "fixtures" / "models-v1"
ROWS = labelled_rows(24, seed=1)


@pytest.fixture
def evaluate(cli, tmp_path):
    model = shutil.copytree(STORED / "mnb", tmp_path / "mine")

    def run(kind, *flags, rows=ROWS):
        table = write_table(tmp_path / "test.csv", rows)
        command = ("evaluate", kind.KIND, table, "--model", model, "--json", "--store")
        status, out, err = cli(*command, *flags)
        assert status == 0, err
        result = read_evidence(model, kind)
        assert json.loads(as_json(result)) == json.loads(out)
        return result

    return run


def test_facts_agree_with_scikit_learn_and_with_arithmetic():
    labels, scores = (
        [1, 1, 1, 0, 0, 0, 0, 1],
        np.array([0.95, 0.95, 0.25, 0.95, 0.05, 0.25, 0.65, 0.65]),
    )
    facts = binary_facts(labels, scores, {"size": ["100 up"] * 3 + ["20 up"] * 5})
    for name in ("accuracy", "precision", "recall", "f1"):
        value, (low, high) = getattr(facts, name), facts.intervals[name]
        assert value == pytest.approx(getattr(metrics, f"{name}_score")(labels, scores > 0.5))
        assert low < value <= high
    assert facts.auc == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert facts.brier == pytest.approx(metrics.brier_score_loss(labels, scores))
    assert facts.calibration_error == pytest.approx((0.85 + 0.5 + 0.05 + 0.3) / 8)
    small, large = facts.groups["size"]
    assert (small.group, small.specificity, large.specificity) == ("20 up", 0.5, None)
    assert true_alert_share(0.8, 0.9, 0.01) == pytest.approx(0.075, abs=5e-4)


def test_a_contrast_is_paired():
    labels = np.arange(60) % 2
    noisy = np.random.default_rng(0).random(60)
    assert contrast("auc", labels, noisy, noisy).difference == (0, 0)
    found = contrast("auc", labels, labels * 1.0, noisy)
    assert 0 < found.difference[0] < found.ours - found.control < found.difference[1]


def test_evaluate_classifier_counts_mistakes_and_stores_no_post(evaluate, tmp_path):
    wrong = [(text, 1 - label, "work") for text, label, _ in ROWS[:4]]
    result = evaluate(ClassifierEvidence, "--out", tmp_path / "out", rows=wrong + ROWS[4:])
    assert result.stress.accuracy == result.context.accuracy == pytest.approx(20 / 24)
    assert result.source == "From test.csv. The model may have been trained on this data."
    written = {file.name: file.read_text() for file in (tmp_path / "out").iterdir()}
    assert set(written) == {"classifier.json", "classifier-calibration.vl.json"}
    assert not any(text in content for text, *_ in ROWS for content in written.values())
    assert evaluate(ClassifierEvidence, "--held-out", "--about", "Ours.").source == "Ours."


def test_evaluate_explanations_averages_what_explain_finds(evaluate):
    result = evaluate(ExplanationEvidence, "--alpha", 1, "--boundaries", "words", "--min-length", 2)
    assert [run.search for run in result.runs] == ["mcts", "exact", "paper"]
    limits = Constraints(min_length=2, boundaries="words")
    found = [explain(text, STORED / "mnb", limits, 1, "exact") for text, label, _ in ROWS if label]
    exact = result.runs[1]
    assert exact.dependent.stress == pytest.approx(np.mean([r.dependent.stress for r in found]))
    assert sum(exact.independent.entropy_histogram) == result.posts == 12
    separated = next(test for test in exact.wilcoxon if test.measure == "entropy")
    assert separated.p == pytest.approx(2 / 2**12, rel=0.5)

    def verdicts(run):
        return [finding.verdict for finding in phrase_claims([run]).values()]

    assert verdicts(exact) == [Verdict.HELD, Verdict.HELD, Verdict.UNTESTED]
    calm = replace(exact.dependent, stress=0.4)
    swapped = replace(exact, dependent=exact.independent, independent=calm)
    assert verdicts(swapped)[:2] == [Verdict.FAILED, Verdict.FAILED]


@pytest.mark.parametrize(
    ("accuracy", "data", "verdict"),
    [
        (0.7, "test.csv", Verdict.HELD),
        (0.79, "test.csv", Verdict.UNCLEAR),
        (0.9, "test.csv", Verdict.FAILED),
        (0.7, "other.csv", Verdict.UNTESTED),
    ],
)
def test_the_transformer_must_win_clearly_and_on_the_same_posts(accuracy, data, verdict):
    counts = read_evidence(STORED / "mnb", ClassifierEvidence)
    ours = replace(counts.stress, accuracy=0.8, intervals={"accuracy": (0.77, 0.83)})
    results = [
        replace(counts, model="transformer", stress=ours),
        replace(counts, data=data, stress=replace(counts.stress, accuracy=accuracy)),
    ]
    assert next(iter(model_claims(results).values())).verdict == verdict


def test_the_comparison_runs_the_real_shap_and_lime(evaluate):
    pytest.importorskip("shap", reason="needs the benchmark extra")
    pytest.importorskip("lime", reason="needs the benchmark extra")
    from core.evaluation.phrases.comparison import by_lime, by_shap

    words = ["the", "rent", "is", "panic", "today", "and", "so"]
    model = load_model(STORED / "mnb")
    assert by_shap(model, words, 0).argmax() == by_lime(model, words, 0, 200).argmax() == 3
    assert (by_shap(model, words, 0) == by_shap(model, words, 1)).all()
    contests = evaluate(ComparisonEvidence, "--lime-samples", 100, "--sample", 6).contests()
    drivers, _, _, chance = contests[0, "words", "drivers"]
    assert drivers.comprehensiveness > chance.comprehensiveness
    rows = contests[10, "clauses", "dependent"]
    ours, _, _, chance = rows
    assert [row.method for row in rows] == ["PhraseLens", "SHAP", "LIME", "Random"]
    assert ours.fragments == 1 < chance.fragments
    assert "fragments" in standings(rows)[2].split(";")[0].split("better on")[1]
    assert "comprehensiveness" in standings(rows)[0].split("worse on")[1].split(";")[0]


def test_evaluate_causes_counts_the_marked_characters_that_are_highlighted(cli, tmp_path):
    (phrase, *_) = phrases = explain(RENT, "mnb").dependent.phrases
    rows = [(RENT, f" {phrase.text[:15].upper()},not in the post"), (CALM, "nowhere")]
    table = write_table(tmp_path / "marks.csv", rows, ("text", "cause_words"))
    status, out, err = cli("evaluate", "causes", table, "--model", "mnb", "--json")
    assert status == 0, err
    result = json.loads(out)
    assert (result["kind"], result["posts"]) == (CauseEvidence.KIND, 1)
    assert result["rows"][0]["lift"] == pytest.approx(len(RENT) / sum(len(p.text) for p in phrases))
    flags = ("--model", "mnb", "--json", "--control-from", table)
    picker = json.loads(cli("evaluate", "causes", table, *flags)[1])["rows"][-1]
    assert (picker["method"], picker["of_marked"]) == ("A TF-IDF clause picker", 1)
    status, _, err = cli("evaluate", "causes", write_table(table, ROWS), "--model", "mnb")
    assert (status, "no column cause_words" in err) == (2, True)
