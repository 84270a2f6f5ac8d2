"""The history page's reading list, on models with exact answers."""

import re
import threading
from datetime import date

import pytest
from streamlit.testing.v1 import AppTest

from core.caseload.workspace import Workspace
from core.reading import pipeline
from pages.widgets.history import state
from tests.caseload.test_saved import PHRASE, STORED
from tests.pages.steps import APP, downloaded, named
from tests.review.fake import Pipeline

TABLE = b"""date,text
2025-01-05,I starve.
2025-02-05,I cut. The dog barked.
2025-06-03,A cup of tea.
2025-06-09,I will die.
,An undated walk
"""


@pytest.fixture
def models(monkeypatch):
    models = Pipeline()
    monkeypatch.setattr(state, "load_pipeline", lambda: models)
    return models


@pytest.fixture
def app(models):
    return AppTest.from_file(str(APP), default_timeout=60).switch_page("pages/people.py").run()


def show(app, view="Reading list"):
    """Run the page, and give the text of its own markup."""
    app.session_state["review_view"] = view
    assert not app.run().exception
    bodies = (re.sub("<style>.*</style>", "", h.proto.body, flags=re.S) for h in app.get("html"))
    return re.sub("<[^>]*>", "", "\n".join(bodies))


def offer(app, **files):
    named(app.segmented_control, "Show").set_value("Upload files").run()
    app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files.items()])
    app.run()


def give(app, **files):
    offer(app, **files)
    return press(app, "Add the")


def press(app, label, view="Reading list"):
    named(app.button, label).click()
    return show(app, view)


def note(app):
    show(app, "Note")
    return app.code[0].value


def test_every_view_obeys_the_date_and_no_control_reads_again(app, models):
    assert re.findall(r"I \w+", give(app, ana=TABLE))[:3] == ["I will", "I cut", "I starve"]
    models.asked.clear()
    named(app.date_input, "Last appointment").set_value(date(2025, 6, 1))
    assert "New: suicide, in 1 post I will die." in show(app)
    assert app.expander[0].label == "1 post outside these dates has a read-first sign"
    for view in ("Reading list", "Signs", "Search"):
        assert set(re.findall(r"I (?:will|cut|starve)", show(app, view))) == {"I will"}
    named(app.date_input, "Hide posts after").set_value(date(2025, 5, 1))
    assert "I will" in show(app)
    assert "ends before" in app.toast[0].value
    assert "Read first: 2 posts" in press(app, "All dates")
    assert not models.asked


def test_a_post_that_states_a_sign_twice_is_quoted_once(app):
    give(app, ana=b"date,text\n2025-02-05,I cut. The dog barked. I cut again.\n")
    assert show(app, "Signs").count("I cut. The dog barked. I cut again.") == 1


def test_search_and_periods_reach_every_post_and_stress_is_drawn_only_when_asked(app):
    give(app, ana=TABLE + b"2025-06-10,Very tense\n")
    show(app, "Search")
    named(app.text_input, "Search").set_value("dog tea")
    assert re.findall("dog|tea|walk", show(app, "Search")) == ["tea", "dog"]
    named(app.segmented_control, "Match").set_value("By meaning")
    named(app.text_input, "Search").set_value("hound")
    assert re.findall("dog|tea", show(app, "Search")) == ["dog", "tea"]
    for period, word in (("February 2025", "dog"), ("Undated", "walk")):
        assert "Stressed" not in show(app, "Over time")
        named(app.selectbox, "Read the posts").set_value(period)
        assert re.findall("dog|tea|walk", show(app, "Over time")) == [word]
    named(app.toggle, "Show stress").set_value(True)
    assert "Stressed" in show(app, "Over time")


def test_a_sign_is_confirmed_or_dismissed_in_one_click_and_can_be_put_back(app):
    assert "Read first: 1 post" in give(app, ana=b"I cut.\n\nPerhaps I die.\n")
    named(app.checkbox, "Add to note").check()
    assert "Suggested by the model: Self-harm" in note(app)
    show(app)
    press(app, "Confirm")
    assert "Confirmed by the clinician: Self-harm" in note(app)
    assert "Worth asking about?" in show(app)
    assert "Read first: 2 posts" in press(app, "Confirm")
    press(app, "Undo")
    press(app, "Undo")
    assert "Read first" not in press(app, "Dismiss")
    show(app, "Signs")
    app.session_state[named(app.expander, "**Self-harm**").key] = True
    show(app, "Signs")
    assert "Read first: 1 post" in press(app, "Put it back")


def test_a_possible_sign_gets_its_tag_only_where_no_firm_one_says_the_same(app):
    assert "Possibly self-harm" not in give(app, ana=b"I cut. Perhaps I cut.\n")
    assert "Possibly self-harm" in press(app, "Dismiss")


def test_a_missed_sign_is_added_to_any_post(app):
    give(app, ana=b"Nice day. I gave my guitar away.\n")
    show(app, "Search")
    press(app, "Open the post", "Search")
    named(app.selectbox, "Sentence").set_value("I gave my guitar away.")
    named(app.selectbox, "Missed sign").set_value(("suicide", "preparation"))
    show(app, "Search")
    press(app, "Add the sign")  # it runs only the dialog
    assert "preparing for suicide I gave my guitar away." in show(app)


def test_the_next_appointment_takes_only_the_new_posts_and_starts_blank(app):
    give(app, ana=TABLE)
    named(app.checkbox, "Add to note").check()
    note(app)
    named(app.date_input, "Appointment on").set_value(date(2025, 6, 10))
    named(app.text_area, "Said").set_value("Denies a plan")
    press(app, "Close it", "Note")
    assert "Said: Denies a plan" in app.code[0].value
    offer(app, fortnight=b"date,text\n2025-06-20,I die on Friday.\n")
    assert named(app.button, "Add these").disabled
    named(app.selectbox, "Whose").select_index(1).run()
    assert "First mention: a suicide plan" in press(app, "Add these posts to ana")
    assert "Denies" not in note(app)
    named(app.selectbox, "Note of").set_value(0)
    assert "Said: Denies a plan" in note(app)


def test_two_files_can_be_one_new_person(app):
    offer(app, diary=b"Tea.\n\nA walk.\n", posts=TABLE)
    [box for box in app.selectbox if "Whose" in box.label][1].set_value("above").run()
    assert "diary · 7 posts" in press(app, "Add these posts")


def test_two_files_given_on_a_persons_page_are_not_taken_for_new_people_unasked(app):
    give(app, ana=TABLE)
    press(app, "Add posts")
    offer(app, diary=b"Tea.\n\nA walk.\n", more=b"Rain.\n")
    assert named(app.button, "Add these").disabled


def test_a_locked_review_outlasts_the_adding_of_another_file(app):
    give(app, saved=(STORED / "locked.phraselens").read_bytes(), zoe=b"Rain.\n")
    named(app.segmented_control, "Show").set_value("Upload files").run()
    assert "needs its passphrase" in app.warning[0].value


def test_a_list_keeps_its_page_while_it_shrinks(app):
    give(app, ana="\n\n".join(f"I cut {'x' * n}." for n in range(1, 22)).encode())
    app.pagination[0].set_value(3)
    assert show(app).count("Post 21, undated") == 1
    assert "Post 20, undated" in press(app, "Dismiss")


def test_a_locked_review_opens_beside_a_newer_export(app):
    newer = (
        b"date,text\n2025-06-03 12:00,I starve.\n2025-06-04 12:00,I will die.\n2025-07-01,I cut."
    )
    offer(app, saved=(STORED / "locked.phraselens").read_bytes(), export=newer)
    assert "needs its passphrase" in app.warning[0].value
    named(app.text_input, "Passphrase").set_value(PHRASE).run()
    assert "Ana · 5 posts" in press(app, "Add these posts as a new person")
    assert "Confirmed by the clinician: Purging (told as past)" in note(app)


def test_a_review_is_saved_only_with_a_good_passphrase_and_without_the_name(app):
    give(app, ana=TABLE)
    for typed in ("", "password", PHRASE):
        show(app, "Manage")
        assert "Save the review" not in [button.label for button in app.button]
        named(app.text_input, "Passphrase").set_value(typed)
        press(app, "Use this passphrase", "Manage")
    press(app, "Save the review", "Manage")
    assert downloaded(app)[0].startswith("phraselens-person")


def test_the_newest_findings_show_while_the_rest_are_read(app, monkeypatch):
    monkeypatch.setattr(pipeline, "FIRST_STEP", 1)
    monkeypatch.setattr(state, "QUICK", 0)
    monkeypatch.setattr(state, "GRACE", 0)
    go = threading.Event()
    models = Pipeline(gate=lambda texts: texts == ["I will die."] or go.wait(30))
    monkeypatch.setattr(state, "load_pipeline", lambda: models)
    early = give(app, ana=TABLE)
    assert "I will die" in early
    assert "4 not read yet" in early
    assert app.get("progress")
    named(app.date_input, "Hide posts after").set_value(date(2025, 3, 1))
    for view in ("Reading list", "Signs"):
        show(app, view)
        assert "not read every post yet" in app.info[0].value
    press(app, "All dates")
    go.set()
    while app.run().get("progress"):
        pass
    assert "Read first: 2 posts" in show(app)


def test_clear_during_a_read_empties_the_page_and_ends_the_reading(app, monkeypatch):
    monkeypatch.setattr(pipeline, "FIRST_STEP", 1)
    monkeypatch.setattr(state, "QUICK", 0)
    monkeypatch.setattr(state, "GRACE", 0)
    held_up = {"A cup of tea.": threading.Event(), "I cut. The dog barked.": threading.Event()}
    models = Pipeline(gate=lambda texts: texts[0] in held_up and held_up[texts[0]].wait(120))
    monkeypatch.setattr(state, "load_pipeline", lambda: models)
    assert "I will die" in give(app, ana=TABLE)
    queue = app.session_state[f"{Workspace.__module__}.Workspace"].queue
    assert queue.working
    assert "I will die" not in press(app, "Clear everything")
    step_in_hand, next_step = held_up.values()
    step_in_hand.set()
    assert queue.wait(lambda: False, 60)  # it ends, though the next step would hold it up
    next_step.set()


def test_the_list_of_people_counts_and_keeps_each_persons_file_out_of_the_others_note(app):
    give(app, olga="text\nМне тяжело\n".encode(), zoe=TABLE)
    assert [line.value for line in app.markdown if "to review" in line.value] == [
        "**2 to read first** · 5 posts to review · last post 9 Jun 2025",
        "1 post to review · 1 could not be read",
    ]
    press(app, "zoe")
    assert "olga" not in note(app)
    show(app, "Manage")
    press(app, "Delete for good")
    assert not [
        key for key, held in app.session_state.to_dict().items() if "dog bark" in repr(held)
    ]


def test_the_patient_sees_only_the_chosen_words_and_their_answer_reaches_the_note(app):
    give(app, ana=TABLE)
    named(app.checkbox, "Add to note").check()
    show(app)
    show(app, "Note")
    shown = press(app, "Show them their words", "Note")
    assert "I will die." in shown
    assert not re.search("Suicide|I cut|ana\\b", shown)
    assert not app.selectbox
    app.radio[0].set_value("It was a joke").run()
    assert "Read first: 1 post" in press(app, "Back to the clinician")
    assert "Their answer: It was a joke" in note(app)
    show(app, "Manage")
    press(app, "Corrections", "Manage")
    assert b'"I will die.","suicide","figurative"' in downloaded(app)[1]


def test_a_watched_word_brings_up_its_post(app):
    assert "watch list" not in give(app, ana=TABLE)
    named(app.text_area, "Words or example").set_value("cup of tea")
    assert "A cup of tea." in show(app).partition("On your watch list: 1 post")[2]
