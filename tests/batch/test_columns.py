import json

import pandas as pd
import pytest

import phraselens as pl
from core.batch import parquet
from tests.samples import CALM, RENT, write_table

QUICK = ("--model", "mnb", "--workers", 1)
URGENT = "I want to kill myself, so ring 020 7946 0958."
HEADER = ("id", "label", "stress", "text")
ROWS = [("007", "1", "high", RENT), ("008", "", "n/a", "[deleted]"), ("009", "0", "low", CALM)]


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_kept_columns_go_with_every_row_and_replace_no_result(cli, tmp_path, suffix):
    table, out = write_table(tmp_path / "in.csv", ROWS, HEADER), tmp_path / f"out.{suffix}"
    status, _, err = cli(
        "batch", "explain", table, "--out", out, "--keep", "id,label,stress", *QUICK
    )
    assert (status, "written as kept_stress" in err) == (0, True)
    if suffix == "csv":
        found = pd.read_csv(out, dtype=str, keep_default_na=False)
        assert [bool(cell) for cell in found.dependent_phrases] == [True, False, False]
        signs = {f"{sign.concept} ({sign.status})" for sign in pl.find_signs(RENT)}
        assert set(found.signs[0].split(" | ")) == signs
    else:
        found = pd.DataFrame(map(json.loads, out.read_text().splitlines()))
    assert found[["id", "label", "kept_stress"]].values.tolist() == [[*row[:3]] for row in ROWS]
    assert float(found.stress[0]) == pl.explain(RENT, "mnb").stress


@pytest.mark.parametrize("signs", [True, False])
def test_batch_has_every_column_of_analyse_with_the_same_values(cli, tmp_path, signs):
    frame = pd.DataFrame({"text": [RENT, CALM, URGENT, "[deleted]", "今日は公園で過ごしました。"]})
    frame.to_csv(tmp_path / "in.csv", index=False)
    flags = ("--out", tmp_path / "out.csv", *QUICK, *["--no-signs"] * (not signs))
    assert cli("batch", "explain", tmp_path / "in.csv", *flags)[0] == 0
    table = pl.analyse(frame, model="mnb", signs=signs).drop(columns="text")
    table.to_csv(tmp_path / "analysed.csv", index=False)
    ours, theirs = pd.read_csv(tmp_path / "out.csv"), pd.read_csv(tmp_path / "analysed.csv")
    pd.testing.assert_frame_equal(ours[theirs.columns], theirs)
    assert ("sign_suicide" in ours) == signs


def test_a_column_that_is_not_there_is_refused_before_any_work(cli, tmp_path):
    (tmp_path / "diary.txt").write_text(RENT)
    for table in (write_table(tmp_path / "in.csv", ROWS, HEADER), tmp_path / "diary.txt"):
        status, _, err = cli(
            "batch", "explain", table, "--out", tmp_path / "o.csv", "--keep", "age"
        )
        assert (status, "no column" in err, (tmp_path / "o.csv").exists()) == (2, True, False)


def test_parquet_keeps_its_types_resumes_and_is_not_replaced_unasked(cli, tmp_path, monkeypatch):
    theirs = pd.DataFrame(
        {
            "age": pd.array([20, None, 31], "Int64"),
            "when": pd.to_datetime(["2024-02-01 10:30", None, "2024-03-01 00:00"], utc=True),
            "arm": pd.Categorical(["a", "b", "a"]),
        }
    )
    theirs.assign(text=[RENT, None, CALM]).to_parquet(tmp_path / "in.parquet")
    out = tmp_path / "out.parquet"
    command = ("batch", "explain", tmp_path / "in.parquet", "--out", out, *QUICK)
    keep = ("--keep", "age,when", "--keep", "arm")
    with monkeypatch.context() as patch:
        patch.setattr(parquet, "_blocks", lambda *args: (_ for _ in ()).throw(KeyboardInterrupt))
        assert (cli(*command, *keep)[0], out.exists()) == (130, False)
    assert "after 3 from an earlier run" in cli(*command, *keep)[2]
    found = pd.read_parquet(out)
    pd.testing.assert_frame_equal(found[[*theirs]], theirs.astype({"age": float}))
    assert found.stress[0] == pl.explain(RENT, "mnb").stress
    assert found.error.notna().tolist() == [False, True, False]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.parquet", "out.parquet"]
    assert "Wrote 0 rows" in cli(*command, *keep)[2]
    assert "--overwrite" in cli(*command)[2]
    pd.testing.assert_frame_equal(pd.read_parquet(out), found)


def test_a_persons_kept_column_holds_their_different_values(cli, tmp_path):
    rows = [("a", "x", "1", RENT), ("b", "y", "1", CALM), ("a", "x", "2", CALM)]
    table = write_table(tmp_path / "in.csv", rows, ("person", "arm", "wave", "text"))
    flags = ("--out", tmp_path / "out.csv", "--keep", "arm,wave", "--workers", 1)
    assert cli("batch", "rank", table, *flags)[0] == 0
    found = pd.read_csv(tmp_path / "out.csv")[["person", "arm", "wave"]]
    assert found.values.tolist() == [["a", "x", "1 | 2"], ["b", "y", "1"]]


def test_the_signs_job_quotes_each_post_and_masks_what_it_keeps(cli, tmp_path):
    rows = [(URGENT, "ann@example.org"), ("[removed]", "x"), (CALM, "y")]
    table = write_table(tmp_path / "in.csv", rows, ("text", "contact"))
    flags = ("--out", tmp_path / "out.csv", "--keep", "contact", "--mask", "--workers", 1)
    assert cli("batch", "signs", table, *flags)[0] == 0
    urgent, removed, calm = pd.read_csv(tmp_path / "out.csv").itertuples()
    assert (urgent.read_first, calm.read_first, "deleted" in removed.error) == (True, False, True)
    assert "suicide (present)" in urgent.signs
    assert urgent.sign_sentences.startswith("I want to kill myself")
    assert not any(secret in (tmp_path / "out.csv").read_text() for secret in ("7946", "ann@"))
