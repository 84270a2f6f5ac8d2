import csv
import io
import json
from dataclasses import replace

import pytest

import phraselens as pl
from core.batch.analyser import sign_cells
from core.reports.masked import masked_result
from core.reports.phrases import export
from core.reports.phrases.html import SIGNS
from core.reports.signs import wording
from core.signs.result import NOT_READ, Sign
from tests.markup import Parsed, text_of
from tests.samples import CALM
from tests.signs.toy import STORED

URGENT = "I am going to kill myself, so ring 0161 496 0000 <b>now</b>."


def signs(*rows):
    found = [
        Sign(concept, status, 20 * n, 20 * n + 9, f"Line <i>{n}", 0.77, concept == "abuse")
        for n, (concept, status) in enumerate(rows)
    ]
    return replace(NOT_READ, found=tuple(found), readable=True)


def test_read_first_comes_first_statuses_stand_apart_and_no_figure_is_shown():
    found = signs(("sleep", "figurative"), ("suicide", "denied"), ("abuse", "present"))
    assert wording.lines(found) == [
        "Read first:",
        '  Abuse: "Line <i>2"',
        "Denied:",
        '  Suicide: "Line <i>1"',
        "Read as a joke or a figure of speech:",
        '  Loss of sleep: "Line <i>0"',
        wording.CAN_MISS,
    ]
    page = Parsed(found._repr_html_())
    assert ("details" in page.tags, "i" in page.tags, "77" in page.text) == (True, False, False)


def test_nothing_found_and_nothing_read_are_told_apart_and_neither_reassures():
    assert "can miss things" in text_of(SIGNS.the_rest(signs()))
    assert SIGNS.read_first(signs()) == ""
    assert "could not be read" in text_of(SIGNS.read_first(replace(NOT_READ, model="signs")))
    assert "was not read for signs" in text_of(SIGNS.read_first(NOT_READ))
    assert "found no sign" not in text_of(NOT_READ._repr_html_())


def test_every_report_quotes_the_sign_before_the_score_and_masks_it(cli):
    result = pl.explain(f"{CALM} {URGENT}", model="mnb")
    page = text_of(export.as_html(result, export.Beside()))
    assert page.index(URGENT) < page.index("Stress score")
    rows = list(csv.reader(io.StringIO(export.as_csv(result, export.Beside()))))
    assert URGENT in [row[1] for row in rows if row[0].startswith("read first: suicide, present")]
    for write in (export.as_html, export.as_csv, export.as_json):
        assert "0161 496" not in write(masked_result(result), export.Beside())
    out = cli("explain", "--model", "mnb", stdin=result.text.encode())[1]
    assert out.startswith("Read first:\n  Suicide")
    assert URGENT in out.splitlines()[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_reads_a_file_however_it_was_saved(cli, tmp_path, encoding):
    text = f"It’s late at the café.\r\n{URGENT}"
    (tmp_path / "post.txt").write_bytes(text.encode(encoding))
    status, out, _ = cli("signs", tmp_path / "post.txt", "--json")
    assert (status, json.loads(out)) == (0, pl.find_signs(text).to_dict())


def test_the_command_says_what_it_could_not_do(cli):
    assert "could not be read" in cli("signs", stdin="Я больше не хочу жить.".encode())[1]
    assert cli("signs", stdin=b" ")[:2] == (2, "")
    assert "kind 'mnb'" in cli("signs", "--model", STORED.parent / "models-v1/mnb", stdin=b"a")[2]


def test_a_stored_reader_of_version_1_gives_the_result_that_it_gave():
    saved = json.loads((STORED.parent / "results-v1/signs.json").read_bytes())
    now = pl.find_signs(
        "my boss office is panic\n\nthe rent flat is crying", model=STORED
    ).to_dict()
    assert len(saved["signs"]) == 3
    for before, after in zip(saved.pop("signs"), now["signs"], strict=True):
        assert {name: after[name] for name in before} == pytest.approx(before, abs=0.03)
    assert saved.items() <= now.items()


MIXED = replace(
    NOT_READ,
    readable=True,
    found=(
        Sign("self-harm", "present", 0, 5, "maybe", 0.3, False, firm=False),
        Sign("sleep", "present", 10, 15, "awake", 0.3, False, firm=False),
        Sign("abuse", "present", 20, 23, "hit", 0.9, True),
        Sign("suicide", "present", 30, 34, "wish", 0.9, True, detail="thoughts"),
        Sign("suicide", "present", 40, 44, "note", 0.9, True, detail="preparation"),
    ),
)


def test_preparation_leads_then_suicide_and_a_possible_sign_is_a_question_beneath():
    assert wording.lines(MIXED)[:-1] == [
        "Read first:",
        '  Suicide (preparation): "note"',
        '  Suicide (thoughts): "wish"',
        '  Abuse: "hit"',
        "Worth asking about?",
        '  Could this be about self-harm? "maybe"',
        "Also said of the writer:",
        '  Possibly loss of sleep: "awake"',
    ]


def test_an_attempt_comes_before_a_preparation_as_on_the_reading_list():
    attempt = Sign("suicide", "present", 50, 55, "tried", 0.6, True, detail="attempt")
    assert wording.lines(replace(MIXED, found=(*MIXED, attempt)))[1].endswith('"tried"')


def test_a_possible_urgent_sign_is_in_view_but_not_in_the_read_first_box():
    first, asked = SIGNS.read_first(MIXED).split("</section>")[:2]
    assert "maybe" not in first
    assert "Could this be about self-harm?" in asked
    assert "maybe" not in SIGNS.the_rest(MIXED)


def test_possible_signs_have_cells_of_their_own():
    assert sign_cells(MIXED, ["suicide", "self-harm"]) == {
        "read_first": True,
        "signs": "suicide (present) | suicide (present) | abuse (present)",
        "sign_sentences": "note | wish | hit",
        "signs_readable": True,
        "suicide_detail": "preparation",
        "possible_signs": "self-harm",
        "possible_sentences": "maybe",
        "sign_suicide": 1,
        "sign_self_harm": 0,
    }
