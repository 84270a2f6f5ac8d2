import pytest
from streamlit.testing.v1 import AppTest

from tests.histories.files import FIXTURES, SOURCES, contents, texts, utc
from tests.pages.steps import named

MARKDOWN = "![x](tracker.png)"


def page():
    import streamlit as st

    from pages.widgets.history.upload import Box, draw_files, draw_reading
    from pages.widgets.shared.frame import frame
    from pages.widgets.shared.session import held

    frame("Upload", "A page that holds only the box.")
    if not st.session_state.get("away"):
        box = held(Box)
        st.button("Done", key="done", on_click=box.empty)
        draw_files(box)
        draw_reading(box)
        st.session_state["people"] = box.exports or None


@pytest.fixture
def app():
    return AppTest.from_function(page, default_timeout=30).run()


def upload(app, files):
    given = [(name, content, "application/octet-stream") for name, content in files.items()]
    app.file_uploader[0].set_value(given).run()
    assert not app.exception
    return app.session_state["people"]


def told(app):
    """The first line that is said of the files, after their names."""
    return app.text[sum(button.label == "Remove" for button in app.button)].value


def pick(app, label, option):
    next(box for box in app.selectbox if box.label == label).select(option).run()
    return app.session_state["people"]


def test_several_files_are_read_together_and_only_once(app):
    assert app.session_state["people"] is None
    people = upload(app, contents(FIXTURES / "erisk"))
    assert [(history.person, history.label) for history in people] == [
        ("subject7", "1"),
        ("subject8", "0"),
    ]
    assert told(app) == "Read 4 posts of 2 people; skipped none."
    assert app.run().session_state["people"] is people


def test_pickers_settle_an_ambiguous_file_and_do_not_outlast_it(app):
    assert upload(app, {"a.csv": b"date,text,body\n01/02/2024,one,two\n"}) is None
    assert "could each be the text" in told(app)
    assert app.dataframe[0].value.to_dict("records") == [
        {"date": "01/02/2024", "text": "one", "body": "two"}
    ]
    assert pick(app, "Column with the posts", "body") is None
    assert "day first or month first" in told(app)
    (history,) = pick(app, "Order of day and month", "Day first (31/01)")
    assert (history.posts[0].text, history.posts[0].date) == ("two", utc(2024, 2, 1))
    named(app.button, "Remove").click().run()
    assert texts(upload(app, {"b.csv": b"text\nthree\n"})) == {"b": ["three"]}


def test_the_columns_taken_are_shown_and_follow_a_choice(app):
    upload(app, {"a.csv": b"Patient name,Date of post,Post,Mood\nAna,2024-01-15,one,low\n"})
    assert "the posts from “Post”, who wrote them from “Patient name”" in told(app)
    pick(app, "Column with the posts", "Mood")
    assert "the posts from “Mood”" in told(app)


def test_a_column_that_was_not_recognised_can_be_chosen(app):
    assert texts(upload(app, {"a.csv": b"voice,text\nann,one\nbo,two\n"})) == {"a": ["one", "two"]}
    assert texts(pick(app, "Column with who wrote them", "voice")) == {
        "ann": ["one"],
        "bo": ["two"],
    }


@pytest.mark.parametrize("content", [f"user,text,{MARKDOWN}\n{MARKDOWN},,\na,hi,\n", "\0" * 99])
def test_nothing_from_a_file_reaches_markdown(app, content):
    upload(app, {f"{MARKDOWN}.csv": content.encode()})
    assert any(MARKDOWN in str(shown.value) for shown in [*app.text, *app.dataframe])
    rendered = [e.value for e in [*app.markdown, *app.caption, *app.error, *app.warning]]
    rendered += [e.label for e in [*app.expander, *app.selectbox]]
    assert not any("tracker" in string for string in rendered)


def test_files_and_choices_outlast_a_visit_to_another_page(app):
    upload(app, {"a.csv": b"voice,text\nann,one\n"})
    people = pick(app, "Column with who wrote them", "voice")
    for away in (True, False):
        app.session_state["away"] = away
        app.run()
    assert app.session_state["people"] is people
    assert app.text[0].value == "a.csv"
    assert named(app.button, "Remove").click().run().session_state["people"] is None


def test_half_an_emoji_can_be_previewed(app):
    people = upload(app, {"a.json": rb'[{"text": "hi \ud83d", "label": "\ud83d"}]'})
    assert (texts(people), people[0].label) == ({"a": ["hi \ufffd"]}, "\ufffd")


def test_clear_empties_the_box(app):
    upload(app, {"a.csv": b"text\nmarker\n"})
    app.button(key="clear").click().run()
    assert app.session_state["people"] is None
    assert not app.file_uploader[0].value
    assert "marker" not in repr(app.session_state.to_dict())


def test_wrong_files_do_not_block_the_good_ones_or_their_labels(app):
    wrong = {"photo.png": b"\x89PNG\r\n\x1a\n" + bytes(99), "cut.zip": b"PK\x03\x04"}
    people = upload(app, wrong | contents(FIXTURES / "erisk"))
    assert [history.label for history in people] == ["1", "0"]
    assert all(any(name in text.value for text in app.text) for name in wrong)


def test_a_choice_for_one_file_outlasts_a_second_and_does_not_spoil_it(app):
    unclear = {"a.csv": b"text,body\none,two\n"}
    upload(app, unclear)
    pick(app, "Column with the posts", "body")
    assert texts(upload(app, unclear | {"b.csv": b"text\nthree\n"})) == {
        "a": ["two"],
        "b": ["three"],
    }
    assert not app.error


def test_two_files_of_one_name_are_two_people(app):
    app.file_uploader[0].set_value([("a.txt", text, "text/plain") for text in (b"one", b"two")])
    assert texts(app.run().session_state["people"]) == {"a": ["one"], "a (2)": ["two"]}


def test_a_choice_belongs_to_its_file(app):
    solo = b"ref no,date,text\n1,03/04/2025,one\n1,03/04/2025,two\n2,03/04/2025,three\n"
    upload(
        app,
        {"clinic.csv": b"name,date,text\nAnn,06/02/2025,a\nBob,6/14/2025,b\n", "solo.csv": solo},
    )
    pick(app, "Column with who wrote them", "(none)")
    ann, bob, solo = pick(app, "Order of day and month", "Day first (31/01)")
    assert (ann.person, bob.person, solo.person) == ("Ann", "Bob", "solo")
    assert ann.posts[0].date == utc(2025, 6, 2)
    assert solo.posts[0].date == utc(2025, 4, 3)


def test_an_emptied_box_keeps_nothing(app):
    upload(app, {"a.csv": b"text\nmarker\n"})
    assert app.button(key="done").click().run().session_state["people"] is None
    assert not app.exception
    assert not app.file_uploader[0].value


def test_a_chat_asks_whose_words_to_read_and_shows_none_of_them(app):
    assert upload(app, contents(SOURCES / "telegram")) is None
    assert not app.dataframe
    people = pick(app, "Whose words should be read?", "Person A")
    assert [len(history.posts) for history in people] == [2]
    assert list(texts(pick(app, "Whose words should be read?", "Person B"))) == ["Person B"]


def test_writing_that_was_not_read_is_a_warning(app):
    upload(app, contents(SOURCES / "tiktok"))
    assert "was not read" in app.warning[0].value
    assert app.text[-1].value == "Not read: private messages."


def test_a_file_that_waits_for_a_choice_outlasts_the_adding_of_the_others(app):
    upload(app, {"a.csv": b"text\none\n"} | contents(SOURCES / "telegram"))
    app.button(key="done").click().run()
    assert list(texts(pick(app, "Whose words should be read?", "Person A"))) == ["Person A"]
