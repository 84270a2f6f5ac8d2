import json
import shutil
from dataclasses import FrozenInstanceError, replace

import pytest

from core.errors import InputError
from core.evaluation.checks import Check, run_checks
from core.evaluation.phrases.records import (
    ClassifierEvidence,
    ComparisonEvidence,
    ExplanationEvidence,
)
from core.evaluation.ranking.records import AttentionEvidence
from core.registry import catalogue, folders
from core.registry.evidence import as_json, read_evidence, stored_names, write_evidence
from core.registry.kinds import Role
from core.signs.result import NOT_READ
from tests.evaluation.stored import old_folder, with_old_result
from tests.ranking.toy import FIXTURES, TINY
from tests.samples import labelled_rows, write_table

KINDS = (ClassifierEvidence, ExplanationEvidence, ComparisonEvidence, AttentionEvidence)


def within(old, new):
    if isinstance(old, dict):
        return all(within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return all(within(*pair) for pair in zip(old, new, strict=True))
    return old == new


@pytest.mark.parametrize("kind", KINDS)
def test_version_1_opens_as_a_frozen_record_that_keeps_every_field(kind, tmp_path):
    folder, result = with_old_result(tmp_path, kind)
    (name,) = stored_names(folder, kind)
    old = json.loads((folder / f"evidence/{name}.json").read_bytes())
    assert within(old, json.loads(as_json(result)))
    assert not result.held_out
    with pytest.raises(FrozenInstanceError):
        result.model = "other"
    write_evidence(folder / "evidence", name, result)
    assert read_evidence(folder, kind, name) == result


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"runs": []}, "damaged"),
        ({"runs": [{"alpha": 1}]}, "damaged"),
        ({"posts": "many"}, "damaged"),
        ({"most_entropy": float("nan")}, "damaged"),
        ({"version": None}, "damaged"),
        ({"version": 2, "runs": "another shape"}, "newer PhraseLens"),
        ({"model_checksum": "0123456789ab"}, "other weights"),
        ({"model_checksum": ""}, "other weights"),
    ],
)
def test_a_result_that_cannot_be_shown_says_why(change, cause, tmp_path):
    file = old_folder(tmp_path / "mine") / "evidence/explanations.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | change))
    with pytest.raises(InputError, match=f"explanations.json .*{cause}"):
        read_evidence(tmp_path / "mine", ExplanationEvidence)


def test_shipped_evidence_is_replaced_only_on_demand(cli, tmp_path, monkeypatch, request):
    model = old_folder(tmp_path / "models/mnb")
    for module in (folders, catalogue):
        monkeypatch.setattr(module, "SHIPPED", model.parent)
    monkeypatch.setattr(catalogue, "names", lambda role: ("mnb",))
    catalogue.shipped.cache_clear()
    request.addfinalizer(catalogue.shipped.cache_clear)
    command = ("evaluate", "classifier", write_table(tmp_path / "t.csv", labelled_rows(30)))
    for flags in (["--store"], ["--store", "--model", model], ["--out", model / "evidence"]):
        status, _, err = cli(*command, *flags)
        assert (status, "shipped" in err) == (2, True)
    assert read_evidence(model, ClassifierEvidence).stress.count == 24
    assert cli(*command, "--replace-shipped")[0] == 0
    assert read_evidence(model, ClassifierEvidence).stress.count == 30


def test_a_named_result_is_stored_beside_the_main_one(cli, tmp_path):
    model, table = old_folder(tmp_path / "mine"), write_table(tmp_path / "t.csv", labelled_rows(30))
    command = ("evaluate", "classifier", table, "--model", model, "--store", "--name")
    assert cli(*command, "clinic")[0] == 0
    assert read_evidence(model, ClassifierEvidence, "classifier-clinic").stress.count == 30
    assert read_evidence(model, ClassifierEvidence).stress.count == 24
    assert cli(*command, "../up")[0] == 2


def test_checks_take_scores_or_signs():
    moved = Check("Twins", "", "unmoved", ["ab", "she"], within=0.5)
    (scored,) = run_checks([moved], lambda texts: [float(len(text)) for text in texts])
    assert [(case.score, case.passed) for case in scored.cases] == [(2, True), (3, False)]
    foreign = Check("Foreign", "", "unreadable", ["a", "b"])
    (worded,) = run_checks([foreign], lambda _: [NOT_READ, replace(NOT_READ, readable=True)])
    assert (str(worded), worded.cases[1].answer) == ("Foreign: passed 1 of 2.", "no sign")


def test_only_a_folder_that_holds_such_a_model_is_offered(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASELENS_MODELS", "")
    for folder, cause in ((tmp_path, "no manifest.json"), (TINY, "no stress model")):
        with pytest.raises(InputError, match=cause):
            catalogue.offer(folder, Role.STRESS)
    assert all(entry.shipped for entry in catalogue.offered(Role.STRESS).values())


def test_a_cards_limits_join_the_facts_without_its_prompts(tmp_path):
    folder = shutil.copytree(FIXTURES / "ranker-v1", tmp_path / "mine")
    entry = catalogue.find(folder, Role.RANKER)
    assert entry.about == {}
    with (folder / "CARD.md").open("a", newline="\r\n") as card:
        card.write("\n- **Teenagers** only.\n### More\nOne forum.\n## Terms\nFree.\n")
    assert entry.about == {"Labels, data and limits": "Teenagers only. More One forum."}
