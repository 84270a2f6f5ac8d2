"""The patient's answers, the watch list, and the table of corrections."""

import csv
import io
from dataclasses import replace

import pytest

from core.caseload import saved
from core.caseload.case import Case
from core.caseload.corrections import corrections_table
from core.histories.options import ReadOptions
from core.reading.pipeline import load_pipeline
from core.reports.shared.masking import mask
from core.reports.shared.spreadsheet import csv_lines
from core.review import answers
from core.review.search import watched
from core.review.work import DISMISSED, Correction, Item
from core.training.signs.table import read_sign_table
from tests.review.fake import Pipeline, history, of_case, person

JOKE = "It was a joke"


def noted(text, *quotes):
    case = person(text)
    case.on(case.ids[0]).item = Item(list(quotes))
    return case


def answer(case, given):
    answers.withdraw_answer(case.on(case.ids[0]))
    answers.give_answer(case.on(case.ids[0]), of_case(case).posts[0], given)
    return [(sign.status, sign.firm) for sign in of_case(case).posts[0].signs]


@pytest.mark.parametrize(
    ("text", "given", "sign"),
    [
        ("I will die.", JOKE, ("figurative", True)),
        ("I will die.", "It is a lyric or a quotation", ("other", True)),
        ("I will die.", "It is about someone else", ("other", True)),
        ("I will die lol.", answers.MEANT, ("present", True)),
        ("I never cut.", answers.MEANT, ("denied", True)),
        ("She will die.", answers.MEANT, ("other", True)),
        ("Perhaps I will die.", answers.MEANT, ("present", False)),
    ],
)
def test_what_an_answer_makes_of_a_sign(text, given, sign):
    assert answer(noted(text), given) == [sign]


def test_an_answer_leaves_the_sentences_that_were_not_chosen():
    case = noted("I will die. I cut.", "I will die.")
    assert answer(case, JOKE) == [("figurative", True), ("present", True)]


def test_a_changed_answer_brings_back_the_clinicians_correction_even_after_saving():
    case = noted("I cut. I starve.")
    case.on(case.ids[0]).correct(Correction("I cut.", "self-harm", "self-harm", "past"))
    before = dict(case.on(case.ids[0]).corrections)
    answer(case, JOKE)
    case = saved.from_data(saved.as_data(case))
    answer(case, answers.MEANT)
    assert case.on(case.ids[0]).corrections == before


def test_a_possible_sign_does_not_choose_the_question():
    firm, possible = (of_case(noted(text)).posts[0] for text in ("I cut.", "Perhaps I cut."))
    assert answers.questions(firm, Item())[1] == answers.FOLLOWING["self-harm"]
    assert answers.questions(possible, Item())[1] == answers.SINCE


def brought_up(watch, *texts, models=None):
    case, models = Case(history(*texts)), models or Pipeline()
    hits = watched(of_case(case, models).posts, watch, models.meaning_of, case.records)
    return [hit.post.text for hit in hits]


@pytest.mark.parametrize(
    ("watch", "found"),
    [
        ("barcode", ["New Barcodes today."]),
        ('"my drawer"\n\n', ["It is in my drawer."]),
        ("barcode, my drawer", ["New Barcodes today.", "It is in my drawer."]),
        ("she walks the dog", ["My old hound."]),
        ("'\n , \n.", []),
    ],
)
def test_a_watch_list_finds_words_phrases_and_sentences_like_its_examples(watch, found):
    posts = ("New Barcodes today.", "It is in my drawer.", "My old hound.", "A drawer of tea.")
    assert brought_up(watch, *posts) == found


def test_with_the_shipped_model_an_example_finds_its_like_and_not_everything():
    like = "Went by that bridge on the way home again."
    others = ("We had pizza for tea.", "My essay is due on Friday.", "The cat was sick again.")
    found = brought_up("I walked past the bridge again", like, *others, models=load_pipeline())
    assert found == [like]


def test_corrections_make_a_table_that_training_reads(tmp_path):
    case = person("I cut and starve. I will die, ann@example.org says. A barcode. I binge.")
    work, found = case.on(case.ids[0]), of_case(case).posts[0].found
    work.correct(replace(found[0].as_correction(), status="past"))
    work.correct(replace(found[2].as_correction(), status=DISMISSED))
    work.correct(Correction("A barcode.", "self-harm", "self-harm", "present"))
    written = csv_lines(corrections_table([case], mask))
    (path := tmp_path / "corrections.csv").write_text(written, encoding="utf-8")
    texts = read_sign_table(path, ReadOptions()).texts
    assert {t.text: [(label.concept, label.status) for label in t.labels] for t in texts} == {
        "I cut and starve.": [("self-harm", "past"), ("restriction", "present")],
        "I will die, ••••••••••••••• says.": [],
        "A barcode.": [("self-harm", "present")],
    }
    judges = [row["judge"] for row in csv.DictReader(io.StringIO(written))]
    assert judges == ["clinician", "model", "clinician", "clinician"]
    assert case.name not in written
