import csv
import io
import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.histories.history import History, Post, Skipped
from core.phrases.constraints import Constraints
from core.reading.post import explain
from core.reading.rank import rank
from core.reports.masked import masked_ranking, masked_result
from core.reports.phrases import export as post_export
from core.reports.phrases.export import Beside
from core.reports.ranking import export as person_export
from core.reports.ranking.charts import top_posts_chart
from core.reports.shared.masking import mask
from core.reports.shared.spreadsheet import csv_lines
from core.review.work import RankingWork
from core.wording import NOTICE
from tests.markup import Parsed
from tests.samples import CALM, MARKUP, RENT

NOTES = "=SUM(1) <script>ring</script>"
SAVED = Path(__file__).parents[1] / "fixtures" / "results-v1"


@pytest.fixture(scope="module")
def result():
    return explain(f"=1+1 {MARKUP}", "mnb")


@pytest.fixture(scope="module")
def ranking():
    texts = [f"=1+1 {MARKUP}", CALM, "Ring me on 0161 496 0000."]
    posts = [Post(text, datetime(2025, 1, day, tzinfo=UTC)) for day, text in enumerate(texts, 1)]
    return rank(History("<i>kim_92", tuple(posts), (Skipped("empty", "kim_92.csv", "kim_92"),)))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_a_posts_exports_hold_the_text_as_text_with_the_review(result):
    phrase = result.dependent.phrases[0]
    review = Beside(NOTES, {(phrase.start, phrase.end): "Not relevant"})
    report = Parsed(post_export.as_html(result, review))
    for part in (result.text, NOTES, "Not relevant", NOTICE, result.model_checksum, "α = 10"):
        assert part in report.text
    assert not report.tags & {"script", "img", "link", "a"}
    rows = {row["kind"]: row for row in reversed(rows_of(post_export.as_csv(result, review)))}
    assert (rows["post"]["text"], rows["clinician's notes"]["text"]) == (
        f"'{result.text}",
        f"'{NOTES}",
    )
    assert rows["dependent"]["mark"] == "Not relevant"
    saved = json.loads(post_export.as_json(result, review))
    assert (saved["text"], saved["review"]["marks"][0]["start"]) == (result.text, phrase.start)


def test_a_persons_report_holds_the_top_posts_and_every_marked_one(ranking):
    first, second, last = ranking.posts
    review = RankingWork(NOTES, {last.index: "Relevant"})
    report = Parsed(person_export.as_html(ranking, review, top=1))
    for part in (first.text, last.text, "mark: Relevant", NOTES, "<i>kim_92", ranking.meaning):
        assert part in report.text
    assert second.text not in report.text
    assert report.tags & {"svg", "script", "img", "i"} == {"svg"}
    rows = rows_of(person_export.as_csv(ranking, review))
    assert [row["mark"] for row in rows[:3]] == ["", "", "Relevant"]
    assert f"'=1+1 {MARKUP}" in [row["text"] for row in rows]


def test_a_calm_posts_report_presents_no_phrases():
    result = explain(CALM, "mnb")
    assert "mark" not in Parsed(post_export.as_html(result, Beside())).tags
    assert "dependent" not in {row["kind"] for row in rows_of(post_export.as_csv(result, Beside()))}


def test_results_draw_themselves_in_a_notebook(result, ranking, no_charts):
    for drawn in (Parsed(result._repr_html_()), Parsed(ranking._repr_html_())):
        assert MARKUP in drawn.text
        assert drawn.tags & {"mark", "img"} == {"mark"}


@given(st.text(st.sampled_from('=+-@\t\r\n ;,"a1'), max_size=6))
def test_no_cell_reads_as_a_formula_and_numbers_stay_numbers(text):
    ((cell, number),) = csv.reader(io.StringIO(csv_lines([[text, -1.5]]), newline=""))
    assert cell in (text, f"'{text}")
    if set(cell[1:]) - set("1, ") or "1" not in cell:  # anything but a signed number
        assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert number == "-1.5"


@pytest.mark.parametrize("number", ["-5", "+3", "-0.25", "-1,5", "-.5", "-1e-05", "-12%"])
def test_a_signed_number_that_was_read_as_text_is_written_unchanged(number):
    assert csv_lines([[number]]) == f'"{number}"\r\n'


@pytest.mark.parametrize("formula", ["=5", "@5", "-5+3", "-1+cmd|a", "+A1", "-", "-5\n=1"])
def test_what_only_starts_like_a_number_is_kept_from_running(formula):
    assert csv_lines([[formula]]).startswith("\"'")


@pytest.mark.parametrize(
    "detail",
    [
        *(
            "@kim_92",
            "u/kim-92",
            "/u/kim_92",
            "@kim@social.example",
            "kim.o'neil+x@mail.example.org",
        ),
        *("+44 161 496 0000", "(202) 555-0143", "202.555.0143", "555-0143", "07700900123"),
        *("https://example.org/a?b=c", "www.example.org", "example.org/kim", "kim.example.com"),
    ],
)
def test_contact_details_are_masked_in_place(detail):
    assert mask(f"Try {detail} today.") == f"Try {'•' * len(detail)} today."


def test_dates_money_and_plain_words_are_not_masked():
    text = "On 2025-01-31 or 31/01/2025 @ 9, I owed $1200000 and/or 1,500 to you/them. I'm 25."
    assert mask(text) == text


def test_masking_reaches_every_part_of_an_export(ranking, no_charts):
    text = f"{RENT} Ring 0161 496 0000 now."
    hidden = masked_result(explain(text, "mnb", Constraints(1, 1, 1, 1)))
    for write in (post_export.as_html, post_export.as_csv, post_export.as_json):
        assert "0161 496" not in write(hidden, Beside())
    for write in (person_export.as_html, person_export.as_csv, person_export.as_json):
        exported = write(masked_ranking(ranking), RankingWork())
        assert ("0161 496" in exported, "kim_92" in exported) == (False, False)


def shape(value, path=""):
    """Every field's path and type."""
    if isinstance(value, dict):
        return {field for key, inner in value.items() for field in shape(inner, f"{path}/{key}")}
    if isinstance(value, list):
        return {field for inner in value for field in shape(inner, f"{path}[]")}
    return {(path, type(value))}


def test_every_field_of_a_version_1_result_is_still_written(result, ranking):
    ranking = replace(ranking, posts=tuple(replace(p, marks=((0, 4),)) for p in ranking.posts))
    now = {
        "post.json": post_export.as_json(result, Beside("", {(0, 4): "Relevant"})),
        "person.json": person_export.as_json(ranking, RankingWork("", {0: "Relevant"})),
    }
    for name, written in now.items():
        assert shape(json.loads((SAVED / name).read_bytes())) <= shape(json.loads(written))


def test_a_direction_override_shows_in_every_part_of_a_report(no_charts):
    text = f"\u202e{RENT}"
    review = RankingWork(text, left_out=frozenset({0}))
    beside = Beside(text, earlier=((text, "Relevant"),))
    for report in (
        post_export.as_html(explain(text, "mnb"), beside),
        person_export.as_html(rank(History.from_texts([text, f"{text} Again."], text)), review),
    ):
        assert ("\u202e" in report, "⟨U+202E⟩" in report) == (False, True)


def test_the_top_posts_chart_ends_at_the_last_post(ranking):
    x = top_posts_chart(ranking, 1).to_dict()["layer"][0]["encoding"]["x"]
    assert (x["scale"]["domain"], x["axis"]["values"]) == ([1, 3], [1, 2])
