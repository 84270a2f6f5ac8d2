"""The shipped figures are measured again, so that weights, code and evidence cannot part."""

from pathlib import Path

import pytest

from core import statistics
from core.classifiers.load import load_model
from core.evaluation.checks import check_classifier, check_ranker
from core.evaluation.phrases.classifier import evaluate_classifier
from core.evaluation.phrases.explanations import evaluate_explanations, stressed_posts
from core.evaluation.phrases.records import (
    ClassifierEvidence,
    ComparisonEvidence,
    ExplanationEvidence,
)
from core.evaluation.ranking.records import AttentionEvidence
from core.phrases.constraints import Settings
from core.ranking.load import load_ranker
from core.registry.evidence import read_evidence, stored_names
from core.registry.folders import SHIPPED
from core.training.posts.tables import read_labelled
from tests.ranking.baseline import near
from tests.samples import KINDS, RANKERS

DOCS = Path(__file__).parents[2] / "docs"
ROUNDING = 0.03
"""Eight-bit arithmetic differs a little from one processor to another."""


def results(name, kind):
    """Reading one fails if its checksum is not the manifest's, as loading does for the weights."""
    return [read_evidence(SHIPPED / name, kind, n) for n in stored_names(SHIPPED / name, kind)]


def scores(checks):
    return {case.text: case.score for check in checks for case in check.cases}


@pytest.mark.parametrize("name", KINDS)
def test_a_stress_model_still_gives_the_scores_in_its_evidence(name):
    now = pytest.approx(scores(check_classifier(load_model(name))), abs=ROUNDING)
    stored = results(name, ClassifierEvidence)
    assert scores(stored[0].checks) == now
    others = results(name, ExplanationEvidence) + results(name, ComparisonEvidence)
    assert all(result.held_out for result in stored + others)


@pytest.mark.parametrize("name", RANKERS)
def test_a_ranker_still_gives_the_scores_in_its_evidence_and_the_docs_quote_it(name):
    now = scores(check_ranker(load_ranker(name), name))
    stored = results(name, AttentionEvidence)
    assert stored
    for result in stored:
        assert now == {text: near(x, ROUNDING) for text, x in scores(result.checks).items()}
        assert result.held_out
        assert result.against_mean_pooling
        assert f"{result.facts.auc:.3f}" in (DOCS / "ranking.md").read_text("utf-8")


@pytest.fixture(scope="module")
def dreaddit(shared):
    return read_labelled(shared / "data/dreaddit/dreaddit-test.csv")


@pytest.mark.parametrize("name", KINDS)
def test_a_stress_models_figures_come_out_again(name, dreaddit, monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 2)
    stored = read_evidence(SHIPPED / name, ClassifierEvidence)
    now = evaluate_classifier(load_model(name), dreaddit, lambda _: None)
    assert (now.stress.count, now.stress.f1, now.stress.auc, now.context.accuracy) == pytest.approx(
        (stored.stress.count, stored.stress.f1, stored.stress.auc, stored.context.accuracy),
        abs=0.01,
    )


def test_the_figures_on_phrases_come_out_again(dreaddit):
    model, usual = load_model("mnb"), Settings()
    texts = stressed_posts(model, dreaddit)
    (now,) = evaluate_explanations(model, texts, [usual], lambda _: None).runs
    stored = read_evidence(SHIPPED / "mnb", ExplanationEvidence).sweep("clauses", usual.search)[-1]
    for source, spread in stored.spreads.items():
        found = now.spreads[source]
        assert (found.stress, found.entropy) == pytest.approx(
            (spread.stress, spread.entropy), abs=0.005
        )
