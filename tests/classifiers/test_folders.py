import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from core.classifiers.load import load_model
from core.errors import InputError
from core.registry import folders
from tests.samples import KINDS, labelled_rows, write_table

STORED = Path(__file__).parents[1] / "fixtures" / "models-v1"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(STORED / "mnb", tmp_path / "copy"))


@pytest.mark.parametrize("kind", KINDS)
def test_folders_of_format_version_1_give_the_scores_that_they_gave(kind):
    expected = json.loads((STORED / "scores.json").read_bytes())
    scores = load_model(STORED / kind).predict(expected["texts"])
    tolerance = 0.02 if kind == "transformer" else 1e-9  # int8 rounds differently by processor
    np.testing.assert_allclose(scores.stress, expected[kind]["stress"], atol=tolerance)
    np.testing.assert_allclose(scores.context, expected[kind]["context"], atol=tolerance)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("stress.safetensors", lambda data: data[:-1] + b"\x01", "does not match its checksum"),
        ("context.json", None, "context.json is missing"),
        ("manifest.json", None, "no manifest.json"),
        ("manifest.json", lambda data: data[:40], "damaged manifest"),
        ("manifest.json", lambda data: b"[]", "damaged manifest"),
        ("manifest.json", lambda data: data.replace(b"home", b"hose"), "damaged manifest"),
        ("manifest.json", lambda data: data.replace(b'"version": 1', b'"version": 2'), "Upgrade"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused_even_after_it_was_loaded(folder, name, change, cause):
    load_model(folder)
    if change:
        (folder / name).write_bytes(change((folder / name).read_bytes()))
    else:
        (folder / name).unlink()
    with pytest.raises(InputError, match=cause):
        load_model(folder)


def test_a_users_folder_never_passes_for_a_shipped_model():
    assert (load_model(STORED / "mnb").name, load_model("mnb").name) == ("mnb (own)", "mnb")


def test_a_ranker_is_not_a_stress_model():
    with pytest.raises(InputError, match="kind 'ranker'"):
        load_model(folders.SHIPPED / "suicide-risk")


def test_training_never_writes_over_a_folder(cli, folder, tmp_path):
    before = load_model(folder).checksum
    table = write_table(tmp_path / "posts.csv", labelled_rows())
    status, _, err = cli("train", "bnb", table, "--out", folder)
    assert (status, "already exists" in err, load_model(folder).checksum) == (2, True, before)


def test_shipped_models_are_small_carded_and_hold_no_pickle():
    files = [file for file in folders.SHIPPED.rglob("*") if file.is_file()]
    sizes = [file.stat().st_size for file in files]
    assert max(sizes) < 50e6
    assert sum(sizes) < 220e6
    assert {file.suffix for file in files} <= {".json", ".safetensors", ".md", ".txt"}
    assert all(
        "Terms" in (folders.SHIPPED / kind / folders.CARD).read_text("utf-8") for kind in KINDS
    )
