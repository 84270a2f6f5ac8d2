"""DataFrames and Parquet files."""

import numpy as np
import pandas as pd
import pytest

import phraselens as pl
from core.histories import limits
from core.histories.options import ReadOptions
from core.histories.preview import preview
from core.training.posts.tables import read_labelled
from tests.histories.files import Upload, dated, read, skips, texts, utc, zipped


@pytest.fixture
def frame():
    moments = ["2024-03-14 13:00", None, "2024-03-15 13:00", "2024-03-16 13:00"]
    return pd.DataFrame(
        {
            "Patient ID": [7, 12, 7, None],
            "Date": pd.to_datetime(moments).tz_localize("America/Bogota"),
            "Post": ["NA", "one\r\ntwo", None, "whose?"],
            "label": pd.array([True, False, None, True], dtype="boolean"),
            "vector": list(np.eye(4)),
        },
        index=[9, 9, 3, 1],
    )


def test_a_frame_and_its_parquet_file_read_like_a_table(frame):
    before, file = frame.copy(), frame.to_parquet()
    zip_file = zipped({"a.parquet": file, "_SUCCESS": ""})
    for people in (pl.read_histories(frame), read("a.parquet", file), read("a.zip", zip_file)):
        assert dated(people) == [("7", utc(2024, 3, 14, 18), "NA"), ("12", None, "one\ntwo")]
        assert [history.label for history in people] == ["True", "False"]
        assert skips(people) == [("empty", "row 3"), ("deleted or missing author", "row 4")]
    pd.testing.assert_frame_equal(frame, before)


def test_a_parquet_file_trains_and_previews(frame):
    upload = Upload("a.parquet", frame.to_parquet())
    assert [post.stressed for post in read_labelled(upload)] == [True, False, True]
    assert preview(upload, ReadOptions()).rows[0]["Post"] == "NA"


def test_a_named_index_is_a_column(frame):
    people = pl.read_histories(frame.set_index(["Patient ID", "Date"]))
    assert people == pl.read_histories(frame)


def test_a_list_of_posts_in_a_cell():
    frame = pd.DataFrame({"user": ["ann"], "posts": [["one", "it's two"]]})
    for people in (pl.read_histories(frame), read("a.parquet", frame.to_parquet())):
        assert texts(people) == {"ann": ["one", "it's two"]}


def test_a_frame_names_the_keyword_that_it_needs():
    frame = pd.DataFrame({0: ["hi"]})
    with pytest.raises(pl.InputError, match="keyword text_column"):
        pl.read_histories(frame)
    assert texts(pl.read_histories(frame, text_column="0")) == {"Unnamed": ["hi"]}
    with pytest.raises(pl.InputError, match="no posts"):
        pl.read_histories(pd.DataFrame())


def test_too_many_rows_are_refused_unread(frame, monkeypatch):
    monkeypatch.setattr(limits, "POSTS", 3)
    monkeypatch.setattr("core.histories.formats.table.read", lambda *_: pytest.fail("it was read"))
    with pytest.raises(limits.LimitError, match="3 posts"):
        pl.read_histories(frame)
    with pytest.raises(limits.LimitError, match="3 posts"):
        read("a.parquet", frame.to_parquet())


@pytest.mark.parametrize("names", [["ann", "bo/b"], ["ann"]])
def test_a_partitioned_data_set_keeps_its_person_column(names, tmp_path):
    pd.DataFrame({"person": names, "text": "hi"}).to_parquet(tmp_path, partition_cols=["person"])
    assert texts(pl.read_histories(tmp_path)) == {name: ["hi"] for name in names}


def test_only_the_columns_in_use_count_against_the_limits(monkeypatch, tmp_path):
    pd.DataFrame({"text": ["one", "two"], "html": "x" * 5000}).to_parquet(tmp_path / "a.parquet")
    monkeypatch.setattr(limits, "WHOLE_BYTES", 99)
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 4999)
    assert texts(pl.read_histories(tmp_path)) == {"a": ["one", "two"]}
    with pytest.raises(limits.LimitError, match="4,999 bytes in a cell"):
        pl.read_histories(tmp_path, text_column="html")
