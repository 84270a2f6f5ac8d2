import json

import pytest
from streamlit.testing.v1 import AppTest

from core.encoders.encoder import Encoder
from core.ranking.demos import DEMOS
from core.reading.rank import rank
from core.reports.ranking.wording import score_text
from tests.pages.steps import APP, downloaded, named
from tests.ranking.toy import TINY

FOLDS = {
    "All posts": "ranking_all_posts",
    "Timeline": "ranking_timeline",
    "Score from fewer posts": "ranking_fewer_posts",
}


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("PHRASELENS_RANKERS", str(TINY))
    return run(AppTest.from_file(str(APP), default_timeout=60).switch_page("pages/people.py"))


def run(app, fold=None):
    app.session_state["review_view"] = "Attention ranking"
    for title, key in FOLDS.items():
        app.session_state[key] = title == fold
    app.run()
    assert not app.exception
    moved = app.tabs and app.session_state["review_view"] != "Attention ranking"
    return run(app, fold) if moved else app  # going to a person opens their reading list


def posts(app):
    return [html.proto.body for html in app.get("html") if '<div class="pl-post' in html.proto.body]


def use(app, source):
    named(app.segmented_control, "Show").set_value(source)
    return run(app)


def test_controls_answer_without_encoding_again(app, monkeypatch):
    ranking = rank(DEMOS[0])
    for person in (4, 3):  # Tom, and then Maya
        run(named(app.selectbox, "Person").set_value(person).run())
    monkeypatch.delattr(Encoder, "encode")
    assert app.metric[0].value == score_text(ranking.score)
    assert len(posts(app)) == 10
    app.slider[0].set_value(3)
    assert len(posts(run(app))) == 3

    named(app.button, "Score without it").click()
    assert run(app).metric[0].value == score_text(ranking.posts[0].score_without)
    assert ["Left out" in post for post in posts(app) if "21 May 2025" in post] == [True]
    named(app.button, "Count it again").click()
    assert "21 May 2025" in posts(run(app))[0]

    run(app, "All posts").text_input[0].set_value("DOG")
    assert len(posts(run(app, "All posts"))) == 3 + 2
    assert len(run(app, "Timeline").get("vega_lite_chart")) == 2
    run(app, "Score from fewer posts").slider[1].set_value(24)
    _, attention, mean = run(app, "Score from fewer posts").metric
    assert attention.value == score_text(ranking.score) != mean.value

    named(app.selectbox, "Person").set_value(4)
    assert float(run(app).metric[0].value) < 0.3


def test_a_download_has_the_notes_masked(app):
    named(app.text_area, "Your notes").set_value("Ask @kim")
    named(run(app).button, "Data (JSON)").click()
    assert json.loads(downloaded(run(app))[1])["review"]["notes"] == "Ask ••••"


def test_the_tab_opens_on_the_ranker_that_counts_most(app):
    use(app, "Paste posts")
    app.text_area[0].set_value("Went swimming.\n\nI want to die.").run()
    named(app.button, "Add these posts").click()
    first, second = posts(run(app))
    assert named(app.selectbox, "Model").value == "suicide-risk"
    assert '<mark class="pl-towards">I want to die.</mark>' in first
    assert "Raises the score" in first
    assert "Does not raise the score" in second


def test_read_first_posts_are_named_above_any_score(app):
    add(app, b"text\nI keep thinking about killing myself.\nWent swimming.\n")
    named(app.selectbox, "Model").set_value("eating-disorder")
    assert "has 1 post to read first" in run(app).warning[0].value


def test_pasting_nothing_one_post_and_leaving_out_all_but_one(app):
    use(app, "Paste posts")
    assert not app.metric
    app.text_area[0].set_value("<b>Tea</b> in the garden\n \nA walk by the river").run()
    named(app.button, "Add these posts").click()
    assert len(posts(run(app))) == 2
    assert "<b>" not in "".join(posts(app))
    named(app.button, "Score without it").click()
    _, last = posts(run(app))
    assert "the only post" in last
    assert "100%" not in last
    assert named(app.button, "Score without it").disabled
    assert "Timeline" not in [fold.label for fold in app.expander]
    assert "<b>Tea" in repr(app.session_state.to_dict())
    named(app.button, "Clear everything").click()
    named(run(app).button, "Clear them too").click()
    assert "<b>Tea" not in repr(run(app).session_state.to_dict())


def add(app, table):
    use(app, "Upload files").file_uploader[0].upload("posts.csv", table).run()
    named(app.button, "Add the").click()
    return run(app)


def test_an_upload_of_several_people_with_a_users_own_ranker(app):
    add(app, b"person,text\nAnn,storm gale thunder\nAnn,tea book\nBo,[deleted]\nCy,cat song\n")
    named(app.button, "Ann").click()
    named(run(app).selectbox, "Model").set_value(str(TINY))
    assert float(run(app).metric[0].value.strip(">")) > 0.5
    assert "Invented: a post is about storms." in [text.value for text in app.text]
    named(app.selectbox, "Person").select_index(3)
    assert float(run(app).metric[0].value.strip("<")) < 0.5
    named(app.selectbox, "Person").select_index(2)
    assert "no score" in run(app).info[0].value
    assert not app.metric


def test_someone_who_could_not_be_read_has_no_score(app):
    add(app, "text\nХочу умереть\nМне тяжело\n".encode())
    assert app.metric[0].value == "could not be read"
    assert "score without it" not in "".join(posts(app))
