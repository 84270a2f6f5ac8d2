import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.special import expit

from core.evaluation.facts import figures as facts
from core.evaluation.ranking import held_out as attention_people
from core.evaluation.ranking.claims import critics_claims, paper_claims
from core.evaluation.ranking.early import early_detection, early_metrics
from core.evaluation.ranking.erasure import erasure
from core.evaluation.ranking.paper import agreement, nth_weights, top_n
from core.evaluation.ranking.person import Person
from core.evaluation.ranking.swaps import TOLERANCE, adversary, divergence, swaps
from core.registry.evidence import read_evidence
from core.training.rankers.cohort import RankerRecipe, gather
from tests.ranking.toy import CALM, TINY, people, write


def person(label, weights, logits, post_labels=None):
    """Later posts are longer."""
    labels = np.array(post_labels or [np.nan] * len(logits), float)
    words = np.arange(1, len(logits) + 1)
    return Person(label, np.log(weights), np.array(logits, float), words, labels, dated=True)


POSITIVE = person(True, [0.7, 0.15, 0.1, 0.05], [3, -3, -3, -3], [1, 0, 0, np.nan])
NEGATIVE = person(False, [0.35, 0.3, 0.2, 0.15], [1, -3, -3, -3])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_erisk_check_values():
    labels = [True] * 4 + [False] * 6
    found = early_metrics(labels, [1, 5, 60, None, 3, None, None, None, None, None])
    expected = {"erde_5": 0.291799, "erde_50": 0.239995, "f1": 0.75, "speed": 0.984401}
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert found["latency_weighted_f1"] == pytest.approx(0.75 * 0.984401)
    assert early_metrics([True], [10**6])["erde_5"] == 1
    assert early_metrics([True], [None])["speed"] is None


def test_an_alert_is_at_the_first_post_that_reaches_a_half():
    late = person(True, [0.1, 0.1, 0.8], [-3, -3, 3])
    assert early_detection([late])["latency"] == 3
    assert early_detection([replace(late, dated=False)]) is None


def test_top_n_with_attention_and_with_a_mean(rng):
    at = {(row["curve"], row["n"]): row for row in top_n([POSITIVE, NEGATIVE], rng)}
    assert (at["attention", 1]["precision"], at["attention", 1]["recall"]) == (0.5, 1)
    assert at["attention", 2]["f1"] == at["attention", 1000]["f1"] == 1
    assert (at["mean", 2]["recall"], at["mean", 3]["recall"]) == (1, 0)
    assert (at["longest", 3]["recall"], at["longest", 4]["recall"]) == (0, 1)


def test_nth_weights_go_by_the_call_and_not_the_label():
    rows = nth_weights([replace(POSITIVE, label=False), NEGATIVE])
    assert rows[0] == pytest.approx({"n": 1, "positive": 0.7, "negative": 0.35, "ratio": 2})
    assert rows[4] == {"n": 5, "positive": None, "negative": None, "ratio": None}


def test_agreement_leaves_unlabelled_posts_out(rng):
    found = agreement([POSITIVE, NEGATIVE], rng)
    assert (found["people"], found["attention"]["auc"], found["longest"]["auc"]) == (1, 1, 0)
    assert found["random"]["first"] == pytest.approx(1 / 3)
    assert agreement([NEGATIVE], rng) is None


def test_erasure_and_shuffling(rng):
    found = erasure([POSITIVE], rng)
    change = expit(1.2) - expit(-3)
    expected = {"first_change": change, "first_flips": 1, "share_to_flip": 0.25}
    assert found["attention"] == pytest.approx(expected)
    assert (found["longest"]["first_flips"], found["longest"]["share_to_flip"]) == (0, 1)
    swapped = swaps([POSITIVE], rng)
    assert swapped["longest"]["median_change"] == pytest.approx(expit(1.2) - expit(-2.7))
    assert swapped["shuffled"]["flipped"] == pytest.approx(0.75, abs=0.12)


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
    scored = attention_people.cross_validated(None, RankerRecipe(), cohort, 5)
    assert [someone.score for someone in scored] == pytest.approx([0.5] * 20)


def test_the_command_stores_figures_and_no_post(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(facts, "RESAMPLES", 20)
    model, out = shutil.copytree(TINY, tmp_path / "mine"), tmp_path / "out"
    data = write(people(12, seed=3), tmp_path / "data")
    flags = ["--model", model, "--store", "--out", out, "--checks", "suicide-risk"]
    status, summary, err = cli("evaluate", "attention", data, *flags)
    assert status == 0, err
    assert "AUC 1.000" in summary
    result = read_evidence(model, "attention")
    assert result["agreement"]["attention"]["first"] == 1
    assert result["early_detection"]["latency"] == 4
    stated, denied, *_ = result["checks"]
    assert stated["passed"] == sum(case["score"] >= 0.5 for case in stated["cases"])
    assert denied["passed"] == sum(case["score"] < 0.5 for case in denied["cases"])
    assert (out / "attention-top-n-f1.vl.json").is_file()
    written = "".join(file.read_text() for file in out.iterdir())
    assert not any(f"{word} {other}" in written for word in CALM for other in CALM)
    assert "p3-" not in written

    assert paper_claims(result)[1].verdict == "Held"
    for row in result["top_n"]:
        row["f1"] = 1
    assert paper_claims(result)[1].verdict == "Did not hold"
    assert critics_claims(result)[2].verdict == "Held"


def test_the_command_wants_folds_for_the_training_data(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(facts, "RESAMPLES", 20)
    command = ["evaluate", "attention", write(people(40), tmp_path / "data"), "--model", TINY]
    status, _, err = cli(*command)
    assert (status, "--folds" in err) == (2, True)
    assert cli(*command, "--folds", 30)[0] == cli(*command, "--folds", 1)[0] == 2
    result = json.loads(cli(*command, "--folds", 2, "--json")[1])
    assert (result["folds"], result["facts"]["count"]) == (2, 40)
    assert result["facts"]["auc"] > 0.9
