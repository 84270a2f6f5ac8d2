import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import phraselens as pl
from core import statistics
from core.registry.seen import count_seen, read_seen, seen_json
from core.training.posts.tables import read_labelled
from tests.ranking.toy import TINY, people, write
from tests.samples import MOODS
from tests.study.tables import frame, saved

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TABLE, UNSEEN = frame(), frame(40, seed=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return pl.train(TABLE, tmp_path_factory.mktemp("seen") / "m").folder


def test_rows_of_the_training_table_are_counted_however_they_were_saved(cli, folder, tmp_path):
    resaved = TABLE[:7].assign(text=TABLE.text.str.upper().str.replace(" ", "  ") + ".\r\n")
    mixed = saved(pd.concat([UNSEEN, resaved]), tmp_path / "test.csv")
    _, out, err = cli("evaluate", "classifier", mixed, "--model", folder, "--held-out", "--json")
    assert "7 of these 47 posts overlap" in err
    assert (json.loads(out)["overlap"], json.loads(out)["held_out"]) == (7, False)
    with pytest.warns(UserWarning, match="7 of these 47"):
        assert pl.evaluate(mixed, [folder, "mnb"]).overlap == {"m": 7, "mnb": 0}
    clean = saved(UNSEEN, tmp_path / "clean.csv")
    assert "overlap" not in cli("evaluate", "classifier", clean, "--model", folder)[2]


def test_digests_are_salted_hold_no_text_and_can_be_deleted(folder, tmp_path):
    again = pl.train(TABLE, tmp_path / "m")
    assert again.model.checksum == pl.load_model(folder).checksum
    assert read_seen(folder).digests.isdisjoint(read_seen(again.folder).digests)
    assert not any(word in (folder / "seen.json").read_text() for word in MOODS[1])
    (again.folder / "seen.json").write_text("{}")
    with pytest.raises(pl.InputError, match="damaged"):
        pl.evaluate(TABLE, again.folder)
    (again.folder / "seen.json").unlink()
    result = pl.evaluate(TABLE, again.folder)
    assert (result.overlap, "cannot be ruled out" in result.warnings[0]) == ({"m": None}, True)


def test_on_another_machine_a_folder_opens_and_says_nothing_of_its_posts(folder, monkeypatch):
    stored = json.loads((folder / "seen.json").read_bytes())
    without_the_secret = replace(read_seen(folder), key=bytes.fromhex(stored["salt"]))
    assert not any(text in without_the_secret for text in TABLE.text)
    monkeypatch.setenv("PHRASELENS_DATA", str(folder.with_name("elsewhere")))
    assert pl.evaluate(TABLE, folder).overlap == {"m": None}


def test_a_record_of_public_posts_needs_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASELENS_DATA", str(tmp_path / "nowhere"))
    (tmp_path / "seen.json").write_text(seen_json(["A fine day!"], public=True))
    assert count_seen(tmp_path, ["A fine day!", "No."]) == 1


def test_a_ranker_notices_a_partial_overlap(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 20)
    known, flags = people(12), ("--encoder", TINY / "encoder", "--out", tmp_path / "ranker")
    assert cli("train", "ranker", write(known, tmp_path / "train"), *flags)[0] == 0
    mixed = write([*known[:3], *people(9, seed=1)], tmp_path / "test")
    status, _, err = cli("evaluate", "attention", mixed, "--model", tmp_path / "ranker")
    assert (status, "18 of these 72 posts overlap" in err) == (0, True)


@pytest.mark.parametrize("version", [1, 2])
def test_each_versions_digests_keep_opening(version, monkeypatch):
    stored = Path(__file__).parents[1] / f"fixtures/seen-v{version}"
    monkeypatch.setenv("PHRASELENS_DATA", str(stored))  # the second has its invented secret there
    assert count_seen(stored, ["A fine day!", "No."]) == 1


def test_the_shipped_models_know_dreaddits_training_split(shared):
    texts = [post.text for post in read_labelled(shared / "data/dreaddit/dreaddit-train.csv")]
    assert count_seen(pl.load_model("mnb").folder.path, texts) == len(texts)
