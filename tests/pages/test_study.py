import io
import json
from pathlib import Path

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import phraselens as pl
from core.batch.analyser import Analyser
from core.registry import catalogue
from core.registry.kinds import Role
from core.study import table
from pages.widgets.study import work
from tests.markup import text_of
from tests.pages import steps
from tests.pages.steps import paste
from tests.samples import CALM, RENT
from tests.study.tables import frame

ROOT = Path(__file__).parents[2]
STUDY = "pages.widgets.study.work.Study"
IMAGE, URGENT = "![x](tracker.png)", "I want to kill myself tonight."
TABLE = pd.DataFrame(
    {
        "code": ["007", "008", "009", "010", "011", "012", "013", "014"],
        "arm": [IMAGE, "b"] * 4,
        "Q3": [CALM, RENT] * 3 + ["", URGENT],
    }
)


@pytest.fixture
def app():
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.session_state["model"] = "mnb"
    return app.run().switch_page("pages/study.py").run()


def upload(app, content, name="table.csv"):
    app.file_uploader[0].set_value((name, content, "text/csv")).run()
    assert not app.exception


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


def pick(app, label, value):
    next(box for box in app.selectbox if box.label == label).set_value(value).run()
    assert not app.exception


def downloaded(app):
    press(app, "Download the table")
    return pd.read_csv(io.BytesIO(steps.downloaded(app)[1]), dtype=str, keep_default_na=False)


def test_from_an_upload_to_the_groups_the_table_and_the_phrase_page(app, monkeypatch):
    read, find = [], Analyser._result
    monkeypatch.setattr(Analyser, "_result", lambda *args: read.append(1) or find(*args))
    upload(app, TABLE.to_csv(index=False).encode())
    assert read == []
    press(app, "Analyse 8 rows")
    pick(app, "People are in", "code")
    pick(app, "Compare by", "arm")
    assert len(read) == 3  # neither choice scores a row again

    html = text_of("".join(element.proto.body for element in app.get("html")))
    assert f"Typical of {IMAGE}" in html
    assert "library" in html.partition("Typical of b")[0]
    assert not any(IMAGE in each.value for each in (*app.markdown, *app.caption, *app.warning))
    shown = app.dataframe[-1].value
    assert (app.warning[0].value[:10], shown.read_first.iloc[0]) == ("Read first", True)
    assert shown.stress[2] == pl.explain(RENT, "mnb").stress

    assert downloaded(app).code.tolist() == TABLE.code.tolist()
    assert downloaded(app).error.map(bool).tolist() == [False] * 6 + [True, False]
    mean = app.session_state[STUDY].analyses[-1].comparison("arm").figures["score"][0]
    assert str(mean) in html

    app.number_input[0].set_value(2).run()
    press(app, "Open on the phrase page")
    assert RENT in " ".join(words_on(app))
    app.switch_page("pages/study.py").run()
    assert (app.dataframe[-1].value.equals(shown), len(read)) == (True, 3)
    press(app, "Clear everything")
    assert app.dataframe
    press(app, "Clear them too")
    assert not app.dataframe


def test_two_runs_that_overlap_leave_each_result_on_its_own_row(app, monkeypatch):
    upload(app, TABLE.to_csv(index=False).encode())
    (analysis,) = app.session_state[STUDY].analyses
    analyse, others = Analyser.__call__, [analysis]

    def overlapped(analyser, rows):
        if others:  # the next run begins while this one is within its step
            list(others.pop().go_on())
        return analyse(analyser, rows)

    monkeypatch.setattr(work, "STEP", 1)
    monkeypatch.setattr(Analyser, "__call__", overlapped)
    press(app, "Analyse")
    assert downloaded(app).read_first.tolist() == ["False"] * 6 + ["", "True"]


def test_go_on_is_heard_though_a_step_ended_after_it_was_drawn(app):
    upload(app, TABLE.to_csv(index=False).encode())
    (analysis,) = app.session_state[STUDY].analyses
    first, second = analysis.analyser([CALM, RENT])
    analysis.results[0] = first
    app.run()
    analysis.results[1] = second
    press(app, "Go on")
    assert analysis.finished


def test_no_choice_and_no_other_file_discards_an_analysis_unasked(app):
    upload(app, TABLE.to_csv(index=False).encode())
    press(app, "Analyse")
    shown = app.dataframe[-1].value
    app.toggle[0].set_value(True).run()
    assert "last finished analysis" in app.info[0].value
    assert app.dataframe[-1].value.equals(shown)
    pick(app, "Posts are in", "arm")
    pick(app, "Posts are in", "Q3")
    app.toggle[0].set_value(False).run()
    assert not app.info
    upload(app, b"text\nAnother study.")
    press(app, "Keep the analysis")
    assert app.dataframe[-1].value.equals(shown)
    upload(app, b"text\nAnother study.")
    press(app, "Open the new table")
    assert not app.session_state[STUDY].has_work


def test_the_download_hides_contact_details_but_keeps_people_apart_and_numbers_whole(app):
    post = "I want to kill myself so ring 020 7946 0958"
    rows = {"text": [post, CALM, CALM], "who": ["@ann", "@bob", "@ann"], "n": ["2025550123"] * 3}
    upload(app, pd.DataFrame(rows).to_csv(index=False).encode())
    press(app, "Analyse")
    masked = downloaded(app)
    assert masked.sign_sentences[0].startswith("I want to kill myself")
    assert "7946" not in masked.to_csv()
    assert masked.who.tolist() == ["•••1", "•••2", "•••1"]
    assert masked.n.tolist() == rows["n"]
    app.checkbox[0].uncheck().run()
    assert downloaded(app).text[0] == post


def workbook():
    data = io.BytesIO()
    with pd.ExcelWriter(data) as book:
        codes = pd.DataFrame({"variable": ["arm", "diary"], "meaning": ["The arm", "The entry"]})
        codes.to_excel(book, sheet_name="Codebook", index=False)
        pd.DataFrame({"arm": ["a"], "diary": [RENT]}).to_excel(book, sheet_name="Data", index=False)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "last"),
    [
        ("a.csv", b"text;change;IP\nA day.;-5;NA", {"text": "A day.", "change": "-5", "IP": "NA"}),
        ("a.csv", b"text,n,n\nA day.,1,2", {"text": "A day.", "n": "1", "n.1": "2"}),
        (
            "a.json",
            json.dumps([{"text": "A day."}] * 300 + [{"text": "A day.", "late": 1}]).encode(),
            {"text": "A day.", "late": "1"},
        ),
        ("a.xlsx", workbook(), {"arm": "a", "diary": RENT}),
    ],
    ids=["signed", "repeated", "late", "codebook"],
)
def test_the_download_has_every_column_as_it_was_written(app, name, content, last):
    upload(app, content, name)
    press(app, "Analyse")
    assert downloaded(app).loc[:, :"stress"].iloc[-1, :-1].to_dict() == last


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (RENT.encode(), "diary.txt", "This is no table"),
        (b"text\na\nb\nc", "a.csv", "limit of 2 rows"),
    ],
)
def test_what_cannot_be_studied_is_named(app, monkeypatch, content, name, cause):
    monkeypatch.setattr(table, "MOST_UPLOADED_ROWS", 2)
    upload(app, content, name)
    assert cause in app.error[0].value


def words_on(app):
    words = [
        text_of(each.proto.body) for each in app.get("html") if "<style" not in each.proto.body
    ]
    words += [each.value for each in (*app.markdown, *app.caption, *app.info)]
    controls = (*app.metric, *app.button, *app.toggle, *app.select_slider)
    words += [f"{each.label} {each.help}" for each in controls]
    return words + [option for menu in app.main.selectbox for option in menu.options]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_phrase_page_speaks_of_a_trained_models_label(tmp_path, monkeypatch):
    folder = pl.train(frame()[["text", "label"]], tmp_path / "m", name="gloom").folder
    monkeypatch.setenv(catalogue.OFFERED[Role.STRESS], str(folder))
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.session_state["model"] = str(folder)
    post = (
        "my rent is awful today, and my boss is so awful, so scared and crying, the panic is awful"
    )
    words = words_on(app.run())
    words += words_on(paste(app, post))
    words += words_on(paste(app, f"{post}. " * 20))
    words += words_on(app.radio(key="view").set_value("What drives the score").run())
    assert "Gloom score" in " ".join(words)
    assert [each for each in words if "stress" in each.lower()] == []
    menus = app.switch_page("pages/evidence.py").run().selectbox
    assert "Gloom: m" in [option for menu in menus for option in menu.options]
