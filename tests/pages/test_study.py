import io
from pathlib import Path

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import phraselens as pl
from core.registry import catalogue
from core.registry.kinds import Role
from core.study import findings, sheet
from core.study.files import as_csv
from tests.markup import text_of
from tests.pages.steps import paste
from tests.samples import CALM, RENT
from tests.study.tables import frame

ROOT = Path(__file__).parents[2]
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


def test_from_an_upload_to_the_groups_the_table_and_the_phrase_page(app, monkeypatch):
    read, find = [], findings.Finder._find
    monkeypatch.setattr(findings.Finder, "_find", lambda *args: read.append(1) or find(*args))
    upload(app, TABLE.to_csv(index=False).encode())
    assert read == []
    press(app, "Analyse 8 rows")
    pick(app, "People are in", "code")
    pick(app, "Compare by", "arm")
    assert len(read) == 7  # neither choice scores a row again

    html = text_of("".join(element.proto.body for element in app.get("html")))
    assert f"Typical of {IMAGE}" in html
    assert "library" in html.partition("Typical of b")[0]
    assert not any(IMAGE in each.value for each in (*app.markdown, *app.caption, *app.warning))
    shown = app.dataframe[-1].value
    assert (app.warning[0].value[:10], shown.read_first.iloc[0]) == ("Read first", True)
    assert shown.stress[2] == pl.explain(RENT, "mnb").stress

    job = app.session_state["pages.widgets.study.work.Study"].job[1]
    downloaded = pd.read_csv(io.StringIO(as_csv(job.frame)), dtype=str)
    assert downloaded.code.tolist() == TABLE.code.tolist()
    assert downloaded.error.notna().tolist() == [False] * 6 + [True, False]

    app.number_input[0].set_value(2).run()
    press(app, "Open on the phrase page")
    assert RENT in " ".join(words_on(app))
    app.switch_page("pages/study.py").run()
    assert (app.dataframe[-1].value.equals(shown), len(read)) == (True, 7)
    press(app, "Clear everything")
    assert not app.dataframe


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (RENT.encode(), "diary.txt", "This is no table"),
        (b"text\na\nb\nc", "a.csv", "limit of 2 rows"),
    ],
)
def test_what_cannot_be_studied_is_named(app, monkeypatch, content, name, cause):
    monkeypatch.setattr(sheet, "MOST_ROWS", 2)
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
