import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from core.classifiers.load import load_model
from core.cli.rebuild import parse_evaluation
from core.errors import InputError
from core.evaluation.phrases.records import ClassifierEvidence
from core.registry import catalogue, folders
from core.registry.evidence import read_evidence
from core.training.recipes import book, stress_lessons, stress_tables, transformer
from core.training.recipes import data as files
from core.training.recipes.dreaddit import FORUMS
from tests.samples import TOPICS, labelled_rows, tiny_encoder

ROOT = Path(__file__).parents[2]


@pytest.fixture
def data(tmp_path):
    """A data folder of made-up posts, under a name that a shell would split."""
    forum = dict(zip(TOPICS, FORUMS, strict=True))
    posts = [(text, label, forum[topic]) for text, label, topic in labelled_rows(120)]
    areas = list(stress_tables.AREAS_OF_LIFE)
    tables = {
        files.DREADDIT_TRAIN: [(*row, number, 1) for number, row in enumerate(posts[:90])],
        files.DREADDIT_TEST: posts[90:],
        files.SAD: [(text, areas[label], 5 * label) for text, label, _ in posts],
        files.CAMS: [(text, "medication", text[:20]) for text, _, _ in posts[:20]],
        files.RMHD: [(name, text) for text, _, name in posts[:20]],
        files.CSSRS_USERS: [("ann", repr([posts[0][0]]), "Supportive")],
    }
    for name, columns in files.COLUMNS.items():
        rows = tables.get(name) or [[f"{name} {row[0]} " * 8] * len(columns) for row in posts[:5]]
        (tmp_path / "my data" / name).parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(rows, columns=columns).to_csv(tmp_path / "my data" / name, index=False)
    return tmp_path / "my data"


@pytest.fixture
def models(tmp_path, monkeypatch):
    """A stand-in for models/, holding a copy of bnb."""
    shutil.copytree(folders.SHIPPED / "bnb", tmp_path / "models/bnb")
    for module in (folders, catalogue):
        monkeypatch.setattr(module, "SHIPPED", tmp_path / "models")
    catalogue.shipped.cache_clear()
    monkeypatch.setattr(catalogue, "names", lambda role: ("bnb",))
    yield tmp_path / "models"
    catalogue.shipped.cache_clear()


def contents(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def manifest(folder):
    return json.loads((folder / folders.MANIFEST).read_bytes())


def test_every_shipped_model_has_a_recipe_whose_commands_parse():
    assert set(book.RECIPES) == {folder.name for folder in folders.SHIPPED.iterdir()}
    for name, recipe in book.RECIPES.items():
        commands = recipe.evaluations(Path("my data"), Path("work"))
        assert all(parse_evaluation(name, command).store for command in commands)
        assert len(commands) == len(list((folders.SHIPPED / name).glob("evidence/*")))


def test_the_docs_name_every_file_and_column():
    page = (ROOT / "docs/data.md").read_text("utf-8")
    corpus_page = (ROOT / "docs/corpus.md").read_text("utf-8")
    for file, columns in files.COLUMNS.items():
        if file in (*files.EVERYDAY, *files.DISTRESS):
            assert f"| `{file.removesuffix('.csv.gz')}` |" in corpus_page
            assert all(f"`{column}`" in corpus_page for column in columns)
            continue
        row = next(line for line in page.splitlines() if line.startswith(f"| `{file}`"))
        assert all(f"`{column}`" in row for column in columns)


def test_a_rebuild_keeps_the_card_and_facts_and_its_evidence_follows(cli, data, models):
    before = contents(models / "bnb")
    status, _, err = cli("rebuild", "models", data, "--model", "bnb")
    assert (status, "new weights" in err) == (0, True)
    after = contents(models / "bnb")
    kept = {name.name for name in before if before[name] == after[name]}
    assert kept == {"CARD.md", "facts.json", "classifier.json"}
    assert load_model("bnb").knows("landlord")
    assert not load_model("bnb").knows("money")
    assert "same weights" in cli("rebuild", "models", data, "--model", "bnb")[2]

    assert cli("rebuild", "evidence", data, "--model", "bnb")[0] == 0
    assert read_evidence(models / "bnb", ClassifierEvidence).stress.count == 30
    assert [folder.name for folder in models.iterdir()] == ["bnb"]


def test_the_digest_follows_the_labels_and_not_how_the_file_is_saved(cli, data, models):
    def digest():
        assert cli("rebuild", "models", data, "--model", "bnb")[0] == 0
        return manifest(models / "bnb")["provenance"]["data_sha256"]

    table, first = data / files.DREADDIT_TRAIN, digest()
    table.write_text(table.read_text(), "utf-8-sig")
    assert digest() == first
    table.write_bytes(table.read_bytes().replace(b",0,", b",1,", 1))
    assert digest() != first


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (Path.unlink, "lacks sad/sentences.csv"),
        (lambda file: file.write_text("sentence\nhello\n"), "no column top_label"),
        (lambda file: file.write_text("sentence,top_label,avg_severity\n"), "no rows"),
        (lambda file: file.write_bytes(b"\xff\xfe\x00"), "not a CSV table"),
    ],
)
def test_a_later_models_bad_file_stops_the_run_before_the_first(cli, data, models, change, cause):
    before = contents(models)
    change(data / files.SAD)
    status, _, err = cli("rebuild", "models", data, "--model", "bnb", "transformer")
    assert (status, cause in err, contents(models) == before) == (2, True, True)


@pytest.mark.parametrize("step", ["train", "swap"])
def test_a_failed_rebuild_leaves_the_shipped_model(cli, data, models, monkeypatch, step):
    before, rename = contents(models), Path.rename

    def stop(*args):
        raise KeyboardInterrupt

    if step == "train":
        monkeypatch.setitem(book.RECIPES, "bnb", replace(book.RECIPES["bnb"], train=stop))
    else:
        monkeypatch.setattr(
            Path, "rename", lambda a, b: (stop if a.name == "new" else rename)(a, b)
        )
    assert cli("rebuild", "models", data, "--model", "bnb")[0] == 130
    assert contents(models) == before


def test_the_transformers_manifest_names_its_teacher(cli, data, models, tmp_path, monkeypatch):
    tiny = {"encoder": str(tiny_encoder(tmp_path / "tiny")), "epochs": 1, "frozen_layers": 1}
    for role in ("TEACHER", "STUDENT"):
        monkeypatch.setattr(transformer, role, replace(getattr(transformer, role), **tiny))
    monkeypatch.setattr(transformer, "PASSAGES", 10)
    monkeypatch.setattr(stress_lessons, "TRAINING", tmp_path)  # the sign reader's lines are many
    (tmp_path / "calm-01.txt").write_text("none\tA fine day.\nisolation:present\tI have no one.\n")
    labels = {"source": "cams", "row": 0, "area": ["loss", "none"], "stressed": ["-", "yes"]}
    labelled = pd.DataFrame({**labels, "text": ["Mum died", "so scared"], "part": "test"})
    monkeypatch.setattr(stress_tables, "labelled", lambda data, file: labelled)
    work = tmp_path / "work"
    assert cli("rebuild", "models", data, "--model", "transformer", "--work", work)[0] == 0
    student, teacher = manifest(models / "transformer"), manifest(work / "teacher")
    assert student["provenance"]["teacher"] == {
        "checksum": teacher["checksum"][:12],
        "recipe": teacher["settings"]["recipe"],
    }
    areas = load_model(models / "transformer", contexts="stressors").predict(["so scared"]).context
    assert areas.sum() == pytest.approx(1)
    assert teacher["provenance"]["teacher"] is None
    assert teacher["provenance"]["data_sha256"] != student["provenance"]["data_sha256"]

    table = data / files.DREADDIT_TRAIN
    table.write_bytes(table.read_bytes().replace(b",0,", b",1,", 1))
    status, _, err = cli("rebuild", "models", data, "--model", "transformer", "--work", work)
    assert (status, "comes from other data" in err) == (2, True)


def test_labels_by_row_refuse_another_copy_of_the_data(data):
    with pytest.raises(InputError, match="not the post that was labelled"):
        stress_tables.clauses(data, "test")


def test_the_real_data_gives_the_shipped_bnb_again(cli, shared, models):
    before = contents(models)
    assert cli("rebuild", "models", shared / "data", "--model", "bnb")[0] == 0
    assert manifest(models / "bnb")["provenance"] == json.loads(
        before[Path("bnb/manifest.json")]
    ).get("provenance")
    assert load_model("bnb").contexts == FORUMS
