import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.special import expit

from core import statistics
from core.evaluation.claims import Verdict
from core.evaluation.facts import Contrast
from core.evaluation.ranking import people as attention_people
from core.evaluation.ranking.claims import critics_claims, network_tested, paper_claims
from core.evaluation.ranking.critics import adversary, divergence, erasure, swaps
from core.evaluation.ranking.experiments import (
    against_mean_pooling,
    against_random_posts,
    agreement,
    curves_of,
    early_detection,
    early_metrics,
    nth_weights,
    top_n,
)
from core.evaluation.ranking.people import RankedPerson
from core.evaluation.ranking.records import TOLERANCE, AttentionEvidence, NthWeight
from core.ranking.load import load_ranker
from core.registry.evidence import read_evidence
from core.training.rankers.cohort import RankerRecipe, gather
from tests.evaluation.stored import with_old_result
from tests.ranking.toy import CALM, TINY, people, write


def verdicts_of(findings):
    return [found.verdict for found in findings.values()]


def person(label, weights, logits, post_labels=None):
    """Later posts are longer."""
    labels = np.array(post_labels or [np.nan] * len(logits), float)
    words = np.arange(1, len(logits) + 1)
    return RankedPerson(label, np.log(weights), np.array(logits, float), words, labels, dated=True)


POSITIVE = person(True, [0.7, 0.15, 0.1, 0.05], [3, -3, -3, -3], [1, 0, 0, np.nan])
NEGATIVE = person(False, [0.35, 0.3, 0.2, 0.15], [1, -3, -3, -3])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_erisk_check_values():
    labels = [True] * 4 + [False] * 6
    found = early_metrics(labels, [1, 5, 60, None, 3, None, None, None, None, None])
    expected = {"erde_5": 0.291799, "erde_50": 0.239995, "f1": 0.75, "speed": 0.984401}
    assert {name: getattr(found, name) for name in expected} == pytest.approx(expected, abs=1e-6)
    assert found.latency_weighted_f1 == pytest.approx(0.75 * 0.984401)
    assert early_metrics([True], [10**6]).erde_5 == 1
    assert early_metrics([True], [None]).speed is None


def test_an_alert_is_at_the_first_post_that_reaches_a_half():
    late = person(True, [0.1, 0.1, 0.8], [-3, -3, 3])
    assert early_detection([late]).latency == 3
    assert early_detection([replace(late, dated=False)]) is None


def test_top_n_with_attention_and_with_a_mean(rng):
    both = [POSITIVE, NEGATIVE]
    at = {(row.curve, row.n): row for row in top_n(both, curves_of(both, rng))}
    assert (at["attention", 1].precision, at["attention", 1].recall) == (0.5, 1)
    assert at["attention", 2].f1 == at["attention", 1000].f1 == 1
    assert (at["mean", 2].recall, at["mean", 3].recall) == (1, 0)
    assert (at["longest", 3].recall, at["longest", 4].recall) == (0, 1)


def test_nth_weights_go_by_the_call_and_not_the_label():
    rows = nth_weights([replace(POSITIVE, label=False), NEGATIVE])
    assert vars(rows[0]) == pytest.approx({"n": 1, "positive": 0.7, "negative": 0.35, "ratio": 2})
    assert rows[4] == NthWeight(5, None, None, None)


def test_agreement_leaves_unlabelled_posts_out():
    found = agreement([POSITIVE, NEGATIVE])
    assert (found.people, found.attention.auc, found.longest.auc) == (1, 1, 0)
    assert found.random.first == pytest.approx(1 / 3)
    assert agreement([NEGATIVE]) is None


def test_erasure_and_shuffling(rng):
    found = erasure([POSITIVE], rng)
    change = expit(1.2) - expit(-3)
    expected = {"first_change": change, "first_flips": 1, "share_to_flip": 0.25}
    assert vars(found.attention) == pytest.approx(expected)
    assert (found.longest.first_flips, found.longest.share_to_flip) == (0, 1)
    swapped = swaps([POSITIVE], rng)
    assert swapped.longest.median_change == pytest.approx(expit(1.2) - expit(-2.7))
    assert swapped.shuffled.flipped == pytest.approx(0.75, abs=0.12)


@pytest.mark.parametrize("seed", range(8))
def test_no_search_beats_the_adversary(seed):
    rng = np.random.default_rng(seed)
    someone = person(True, rng.dirichlet(np.ones(4)), rng.normal(size=4) * (1 + seed))
    found = adversary(someone)
    assert (found.sum(), found.min()) == pytest.approx((1, 0))
    assert abs(expit(found @ someone.logits) - someone.score) <= TOLERANCE + 1e-9
    tries = rng.dirichlet(np.full(4, 0.2), 20_000)
    allowed = tries[np.abs(expit(tries @ someone.logits) - someone.score) <= TOLERANCE]
    best = divergence(someone.weights, found)
    assert best == pytest.approx(jensenshannon(someone.weights, found) ** 2)
    assert best >= (jensenshannon(someone.weights[None], allowed, axis=1) ** 2).max() - 1e-9


def test_cross_validation_scores_nobody_with_weights_that_saw_them(monkeypatch):
    cohort = gather([people(20)], background=people(2, seed=5))

    class Memory:
        def fit(self, folds):
            return {"seen": np.concatenate([*folds, cohort.background]), "bias": [0]}

        def outputs(self, weights):
            outputs = np.zeros((len(cohort.texts), 2))
            outputs[np.concatenate([cohort.members[p] for p in weights["seen"]]), 1] = 9
            return outputs

    monkeypatch.setattr(attention_people, "trainer_for", lambda *_: Memory())
    scored = attention_people.cross_validated(load_ranker(TINY), RankerRecipe(), cohort, 5)
    assert [someone.score for someone in scored] == pytest.approx([0.5] * 20)


def test_the_command_stores_figures_and_no_post(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 20)
    model, out = shutil.copytree(TINY, tmp_path / "mine"), tmp_path / "out"
    data = write(people(12, seed=3), tmp_path / "data")
    flags = ["--model", model, "--store", "--out", out, "--checks", "suicide-risk"]
    status, summary, err = cli("evaluate", "attention", data, *flags)
    assert status == 0, err
    assert "AUC 1.000" in summary
    result = read_evidence(model, AttentionEvidence)
    assert result.agreement.attention.first == 1
    assert result.early_detection.latency == 4
    stated, denied, *_ = result.checks
    assert stated.passed == sum(case.score >= 0.5 for case in stated.cases)
    assert denied.passed == sum(case.score < 0.5 for case in denied.cases)
    assert (out / "attention-top-n-f1.vl.json").is_file()
    written = "".join(file.read_text() for file in out.iterdir())
    assert not any(f"{word} {other}" in written for word in CALM for other in CALM)
    assert "p3-" not in written

    assert not result.held_out
    assert verdicts_of(paper_claims(result))[1] == Verdict.UNTESTED
    assert verdicts_of(critics_claims(result))[2] == Verdict.HELD


@pytest.mark.parametrize(
    ("telling", "verdict"), [(1, Verdict.HELD), (40, Verdict.UNCLEAR)], ids=["one post", "any post"]
)
def test_ten_top_posts_must_beat_ten_random_ones(telling, verdict, rng, tmp_path):
    weights = np.array([1000] + [1] * 39)
    logits = np.where(np.arange(40) < telling, 3, -3)
    some = 20 * [person(True, weights, logits), person(False, weights, [-3] * 40)]
    curves = curves_of(some, rng)
    result = replace(
        with_old_result(tmp_path, AttentionEvidence)[1],
        top_n=top_n(some, curves),
        against_random_posts=against_random_posts(some, curves),
    )
    assert result.top(10).f1 == result.top(None).f1 == 1
    assert verdicts_of(paper_claims(result))[0] == verdict
    slight = replace(result, against_random_posts=Contrast(1, 0.99, (0.005, 0.015)))
    assert verdicts_of(paper_claims(slight))[0] == Verdict.UNCLEAR


def test_attention_must_beat_its_control_and_the_network_is_named(tmp_path):
    old = with_old_result(tmp_path, AttentionEvidence)[1]
    right = 20 * [POSITIVE, NEGATIVE]
    blind = [replace(NEGATIVE, label=someone.label) for someone in right]
    patchy = [*blind[:2], *right[2:]], [*right[:-2], *blind[-2:]]
    verdicts = [
        verdicts_of(paper_claims(replace(old, against_mean_pooling=against_mean_pooling(*pair))))[1]
        for pair in ((right, blind), patchy, (right, right), (blind, right))
    ]
    assert verdicts == [Verdict.HELD, Verdict.UNCLEAR, Verdict.FAILED, Verdict.FAILED]
    assert verdicts_of(paper_claims(old))[:2] == [Verdict.UNTESTED] * 2
    assert "is not Amini and Kosseim's" in network_tested(old)
    theirs = replace(old, settings=replace(old.settings, network="paper"))
    assert "published network" in network_tested(theirs)


def test_a_control_is_the_same_recipe_on_the_same_people_with_mean_pooling(cli, tmp_path):
    first, second = (write(people(12, seed), tmp_path / f"data{seed}") for seed in (1, 2))
    for name, data, pooling in (
        ("ours", first, "attention"),
        ("mean", first, "mean"),
        ("stranger", second, "mean"),
    ):
        flags = ("--out", tmp_path / name, "--encoder", TINY / "encoder", "--pooling", pooling)
        assert cli("train", "ranker", data, *flags)[0] == 0

    def evaluate(model, *flags):
        return cli("evaluate", "attention", second, "--json", "--model", tmp_path / model, *flags)

    found = json.loads(evaluate("ours", "--control", tmp_path / "mean")[1])
    alone = json.loads(evaluate("mean")[1])
    assert found["against_mean_pooling"]["ours"] == found["facts"]["auc"]
    assert found["against_mean_pooling"]["control"] == alone["facts"]["auc"]
    for control, cause in (("ours", "--pooling mean"), ("stranger", "same histories")):
        status, _, err = evaluate("ours", "--control", tmp_path / control)
        assert (status, cause in err) == (2, True)


def test_the_command_wants_folds_for_the_training_data(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 20)
    command = ["evaluate", "attention", write(people(40), tmp_path / "data"), "--model", TINY]
    status, _, err = cli(*command)
    assert (status, "--folds" in err) == (2, True)
    assert cli(*command, "--folds", 30)[0] == cli(*command, "--folds", 1)[0] == 2
    result = json.loads(cli(*command, "--folds", 2, "--json")[1])
    assert (result["folds"], result["facts"]["count"]) == (2, 40)
    assert result["facts"]["auc"] > 0.9
    assert result["held_out"]
    assert 0.5 < result["against_mean_pooling"]["control"] < result["facts"]["auc"]
