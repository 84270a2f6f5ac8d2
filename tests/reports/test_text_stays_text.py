import json

import pytest

from core.reports.shared.escaping import one_line
from core.reports.shared.spreadsheet import csv_lines
from core.reports.shared.templates import SHARED, fill
from tests.samples import RENT

table_html = SHARED.table


def escape(text):
    return fill("{{ text }}", text=text)


@pytest.mark.parametrize("point", [*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xD83D, 0xDCE9])
def test_direction_controls_and_lone_surrogates_are_spelled_out_in_html(point):
    assert escape(f'<a"{chr(point)}b') == f"&lt;a&#34;⟨U+{point:X}⟩b"
    assert chr(point) not in table_html([chr(point)], [[chr(point)]])


def test_a_template_escapes_text_once_however_deeply_it_is_nested():
    inner = fill("<b>{{ text }}</b>", text="<i>\u202e{{ 1 }}")
    assert fill("<p>{{ inner }}</p>", inner=inner) == "<p><b>&lt;i&gt;⟨U+202E⟩{{ 1 }}</b></p>"


def test_a_table_with_no_header_is_headed_by_its_first_column():
    cells = '<th scope="row">a&amp;</th><td>1</td>'
    assert table_html(None, [["a&", 1]]) == f'<table class="pl-table"><tr>{cells}</tr></table>'


def test_right_to_left_writing_and_joined_emoji_stay_as_they_are():
    text = "שלום\u200f می\u200cخواهم 👩\u200d👧"
    assert escape(text) == text


def test_csv_can_hold_any_string():
    assert csv_lines([["a\ud83d", "b\0"]]).encode() == b'"a\\ud83d","b\\x00"\r\n'


@pytest.mark.parametrize("end", [*"\n\r\x0b\x0c\x1c\x85\u2028\u2029", "\r\n"])
def test_a_message_is_one_line(end):
    assert len(one_line(f"kim{end}forged").splitlines()) == 1


def test_a_name_forges_no_line_on_standard_error(cli, tmp_path):
    rows = [{"author": "kim\nForged", "text": "[deleted]"}, {"author": "lee", "text": RENT}]
    (path := tmp_path / "in.json").write_text(json.dumps(rows))
    for _, _, err in (cli("rank", path), cli("rank", tmp_path / "a\nForged.csv")):
        assert (bool(err), "\nForged" in err) == (True, False)
