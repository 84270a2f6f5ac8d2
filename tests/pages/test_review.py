"""The history page's reading list, on models with exact answers."""

import re
import threading
from datetime import date

import pytest
from streamlit.testing.v1 import AppTest

from core.review import read
from pages.widgets.history import state
from tests.pages.test_people import APP, named
from tests.review.fake import Readers
from tests.review.test_saved import PHRASE, STORED

TABLE = b"""date,text
2025-01-05,I starve.
2025-02-05,I cut. The dog barked.
2025-06-03,A cup of tea.
2025-06-09,I will die.
,An undated walk
"""


@pytest.fixture
def readers(monkeypatch):
    readers = Readers()
    monkeypatch.setattr(state, "load_readers", lambda: readers)
    return readers


@pytest.fixture
def app(readers):
    app = AppTest.from_file(str(APP), default_timeout=60).switch_page("pages/people.py").run()
    named(app.segmented_control, "Posts from").set_value("Upload files").run()
    return app


def show(app, view="Reading list"):
    """Run the page, and give the text of its own markup."""
    app.session_state["everyone"] = app.session_state["range"] = True
    app.session_state["review_view"] = view
    assert not app.run().exception
    bodies = (re.sub("<style>.*</style>", "", h.proto.body, flags=re.S) for h in app.get("html"))
    return re.sub("<[^>]*>", "", "\n".join(bodies))


def give(app, **files):
    app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files.items()])
    return show(app)


def test_every_view_obeys_the_date_and_no_control_reads_again(app, readers):
    assert re.findall(r"I \w+", give(app, ana=TABLE)) == ["I will", "I cut", "I starve"]
    readers.read = None
    named(app.date_input, "Last appointment").set_value(date(2025, 6, 1))
    assert "NewSuicide, first on 9 Jun 2025" in show(app)
    assert app.expander[-1].label == "1 post outside these dates has a read-first sign"
    for view in ("Reading list", "Signs", "Search", "Attention ranking"):
        assert re.findall(r"I (?:will|cut|starve)", show(app, view)) == ["I will"]
    named(app.date_input, "To").set_value(date(2025, 5, 1))
    assert "I will" in show(app)
    assert "was not changed" in app.toast[0].value


def test_a_post_that_states_a_sign_twice_is_quoted_once(app):
    give(app, ana=b"date,text\n2025-02-05,I cut. The dog barked. I cut again.\n")
    assert show(app, "Signs").count("I cut. The dog barked. I cut again.") == 1


def test_search_and_periods_reach_every_post(app):
    give(app, ana=TABLE)
    show(app, "Search")
    named(app.text_input, "Search").set_value("dog tea")
    assert re.findall("dog|tea|walk", show(app, "Search")) == ["tea", "dog"]
    named(app.segmented_control, "Match").set_value("By meaning")
    named(app.text_input, "Search").set_value("hound")
    assert re.findall("dog|tea", show(app, "Search")) == ["dog", "tea"]
    for period, word in (("February 2025", "dog"), ("Undated", "walk")):
        show(app, "Over time")
        named(app.selectbox, "Read the posts").set_value(period)
        assert re.findall("dog|tea|walk", show(app, "Over time")) == [word]


def test_a_tick_reaches_the_note_and_a_dismissal_can_be_undone(app):
    give(app, ana=TABLE)
    app.checkbox[1].check()
    show(app, "Note and save")
    assert re.findall(r'\[.*"', app.code[0].value) == ['[Self-harm]: "I cut."']
    show(app)
    assert [box.value for box in app.checkbox] == [False, True, False]
    named(app.button, "Correct a sign").click()
    show(app)
    named(app.button, "Dismiss").click().run()  # only the dialog
    assert "Read first: 1 post" in show(app)
    named(app.button, "Put it back").click().run()
    assert "Read first: 2 posts" in show(app)


def test_a_locked_review_opens_beside_a_newer_export(app):
    files = {"saved": (STORED / "locked.phraselens").read_bytes()}
    give(app, **files)
    assert "needs its passphrase" in app.warning[0].value
    named(app.text_input, "Passphrase").set_value(PHRASE)
    show(app)
    assert app.text_area[0].value.startswith("Ask about meals")
    newer = (
        b"date,text\n2025-06-03 12:00,I starve.\n2025-06-04 12:00,I will die.\n2025-07-01,I cut."
    )
    assert re.findall(r"(\d \w+ 2025)Self-harmNew", give(app, **files, ana=newer)) == ["1 Jul 2025"]
    show(app, "Note and save")
    assert '[Purging (told as past)]: "I starve."' in app.code[0].value


def test_the_newest_findings_show_while_the_rest_are_read(app, readers, monkeypatch):
    monkeypatch.setattr(read, "FIRST_STEP", 1)
    monkeypatch.setattr(state, "QUICK", 0)
    monkeypatch.setattr(state, "GRACE", 0)
    go, usual = threading.Event(), readers.read
    readers.read = lambda texts: (texts == ["I will die."] or go.wait(30)) and usual(texts)
    early = give(app, ana=TABLE)
    assert ("I will die" in early, "4 not read yet" in early) == (True, True)
    assert app.get("progress")
    go.set()
    while app.run().get("progress"):
        pass
    assert "Read first: 2 posts" in show(app)


def test_the_overview_counts_and_keeps_each_persons_file_out_of_the_others_note(app):
    give(app, ana=TABLE, olga="text\nМне тяжело\n".encode())
    table = next(t.value for t in app.dataframe if "Read first" in t.value)
    assert table["Read first"].fillna(-1).tolist() == [2, -1]
    assert (table["Could not be read"].tolist(), table["Last post"][0]) == (
        [0, 1],
        date(2025, 6, 9),
    )
    show(app, "Note and save")
    assert "olga" not in app.code[0].value
