"""A table keeps every column, whatever its cells hold."""

import json

import pandas as pd
import pytest

from core.histories import limits
from core.histories.options import ReadOptions
from core.study.table import read_table, read_upload
from tests.histories.files import Upload, workbook

RECORD = {"text": "A day.", "title": {"by": "Zoë", "n": 2}, "scores": [1.5, None]}


@pytest.mark.parametrize(
    "file",
    [
        Upload("a.json", json.dumps([RECORD])),
        Upload("a.jsonl", json.dumps(RECORD)),
        Upload("a.json", pd.DataFrame([RECORD]).to_json()),
        Upload("a.parquet", pd.DataFrame([RECORD]).to_parquet()),
    ],
    ids=["list", "lines", "columns", "parquet"],
)
def test_nested_values_are_kept_as_json_and_take_no_role(file):
    table = read_upload(file, "text", None)
    assert table.rows == ["A day."]
    assert table.columns == {
        "text": ["A day."],
        "title": ['{"by": "Zoë", "n": 2}'],
        "scores": ["[1.5, null]"],
    }
    assert read_table(file, ReadOptions(keep=("scores",))).columns == {"scores": ["[1.5, null]"]}


def test_an_authors_object_gives_the_person_and_is_kept_too():
    file = Upload("a.json", json.dumps([{"text": "Hi", "author": {"name": "ann", "age": 31}}]))
    table = read_upload(file, "text", "author")
    assert table.people == ["ann"]
    assert table.columns["author.1"] == ['{"name": "ann", "age": 31}']


def test_the_values_around_a_list_of_posts_stand_in_each_row():
    file = Upload("a.json", json.dumps([{"person": "A", "wave": 2, "posts": ["one", "two"]}]))
    assert read_upload(file, "text", "person").columns["wave"] == ["2", "2"]


def test_contact_details_are_masked_within_nested_values():
    record = {"text": "Hi", "about": {"bio": "Find me:\n@mia_rose\n020 7946 0958"}}
    (cell,) = (
        read_upload(Upload("a.json", json.dumps([record])), "text", None).masked().columns["about"]
    )
    assert json.loads(cell) == {"bio": f"Find me:\n{'•' * 9}\n{'•' * 13}"}


def test_a_sheets_last_column_needs_no_name():
    file = Upload(
        "a.xlsx", workbook(Data=[["text", "arm"], ["one", "app"], ["two", "app", "moved"]])
    )
    assert read_upload(file, "text", None).columns["Unnamed: 2"] == ["", "moved"]


def test_a_long_text_within_a_nested_value_is_refused_before_it_is_unpacked(monkeypatch):
    frame = pd.DataFrame({"text": "Hi", "about": [{"pages": [{"html": "x" * 5000}]}] * 2})
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 4999)
    with pytest.raises(limits.LimitError, match="4,999 bytes in a cell"):
        read_upload(Upload("a.parquet", frame.to_parquet()), "text", None)
