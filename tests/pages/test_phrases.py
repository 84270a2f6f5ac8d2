import json
import re
from pathlib import Path
from textwrap import dedent

import pytest
from streamlit.testing.v1 import AppTest

from core.phrases.constraints import PLAIN, Constraints
from core.phrases.drivers import find_drivers
from core.phrases.span_scores import SpanScores
from core.reading.post import explain
from core.reports.phrases import wording
from core.reports.phrases.html import POST
from core.serving import access
from pages.widgets.phrases.box import EXAMPLES
from tests.markup import text_of
from tests.pages.steps import downloaded, paste, press
from tests.samples import CALM, MARKUP, RENT, as_on_the_page

ROOT = Path(__file__).parents[2]


@pytest.fixture
def app():
    return AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()


def html(app):
    return "".join(element.proto.body for element in app.get("html"))


def shows(app, result):
    """Streamlit dedents HTML, which empties any line of spaces."""
    return dedent(POST.overview(result)).strip() in html(app)


def scores(app):
    return re.findall(r'"pl-figure">(.*?)<', html(app))


def previous(app):
    return re.findall(r"Previous wording: (.*?)<", html(app))


def details(app):
    app.session_state["details"] = True
    return " ".join(caption.value for caption in app.run().caption)


def view(app, name):
    app.radio(key="view").set_value(name).run()
    assert not app.exception


def test_an_empty_page_says_what_to_do_and_gives_no_score(app):
    paste(app, " \n\t ")
    assert "Paste a post and press Explain" in html(app)
    assert not scores(app)
    press(app, "Rent")
    assert shows(app, as_on_the_page(EXAMPLES["Rent"]))


def test_the_highlights_follow_every_control(app):
    paste(app, RENT)
    assert shows(app, as_on_the_page(RENT))
    assert "reached the best possible" in details(app)
    app.selectbox(key="model").set_value("mlp")
    app.slider(key="phrases").set_value(2)
    app.select_slider(key="length").set_value((3, 14))
    app.slider(key="share").set_value((10, 30))
    app.select_slider(key="alpha").set_value(1.0)
    app.selectbox(key="search").set_value("paper")
    app.selectbox(key="boundaries").set_value("words").run()
    assert shows(app, explain(RENT, "mlp", Constraints(2, 3, 0.1, 0.3, "words", 14), 1, "paper"))
    assert "fell short" in details(app)
    press(app, "Reset")
    assert shows(app, as_on_the_page(RENT, "mlp"))
    press(app, "The paper's settings")
    assert shows(app, explain(RENT, "mlp", Constraints(boundaries="words")))


def test_a_slider_scores_no_span_again(app, monkeypatch):
    scored, start = [], SpanScores.__init__

    def counting(self, scorer, *sizes):
        def record(first, last):
            scored.extend(zip(first, last, strict=True))
            return scorer(first, last)

        start(self, record, *sizes)

    monkeypatch.setattr(SpanScores, "__init__", counting)
    paste(app, RENT)
    before = len(scored)
    for shortest in (12, 3, 12):
        app.select_slider(key="length").set_value((shortest, 30)).run()
    assert 0 < before < len(scored) == len(set(scored))


def test_areas_of_life_name_what_the_phrases_are_about(app):
    press(app, "Work")
    assert "Context-dependent · about work" in html(app)


def test_rewording_shows_the_new_score_beside_the_previous_one(app):
    paste(app, RENT)
    before = scores(app)
    paste(app, RENT.replace("so scared", "fine"), after="Reword")
    app.slider(key="phrases").set_value(1).run()
    assert previous(app) == before
    assert "<del>so scared.</del> <ins>fine.</ins>" in html(app)


def test_a_calm_post_has_no_highlights(app):
    paste(app, CALM)
    assert "does not find" in html(app)
    assert "<mark" not in html(app)


@pytest.mark.parametrize(
    "text", ["Мне очень тяжело, я не сплю уже неделю.", "我最近压力很大，睡不着觉。"]
)
def test_another_language_gets_no_score_and_no_advice_on_the_sliders(app, text):
    paste(app, text)
    assert html(app).count('class="pl-note"') == 1
    assert not scores(app)


def test_a_tweet_gets_a_phrase_and_is_told_what_gave_way(app):
    paste(app, "I am so scared and hopeless")
    assert "</mark>" in html(app).split('class="pl-text"')[1]
    assert "has 6 words, so phrases may" in html(app)


def test_only_three_sliders_stand_outside_the_research_settings(app):
    (fold,) = app.sidebar.expander
    assert len(app.sidebar.selectbox) == len(fold.selectbox)
    assert len(app.sidebar.slider) + len(app.sidebar.select_slider) - len(fold.select_slider) == 3
    assert "Swanson, Hsu and Suzgun" in fold.caption[-1].value


def test_two_models_read_one_post_in_any_view(app):
    app.selectbox(key="model").set_value("mlp")
    app.selectbox(key="rival").set_value("mnb")
    paste(app, RENT)
    results = [as_on_the_page(RENT, name) for name in ("mlp", "mnb")]
    assert scores(app) == [wording.percent(r.stress) for r in results]
    assert all(shows(app, result) for result in results)
    view(app, "What drives the score")
    for name in ("mlp", "mnb"):
        assert wording.counterfactual(find_drivers(RENT, name)) in html(app)


def test_a_long_post_is_shown_whole_with_every_stressed_passage_marked(app):
    app.selectbox(key="model").set_value("mnb")
    paste(app, text := "\n\n".join([f"{RENT} " * 2, f"{CALM} " * 5, f"{RENT} " * 2]))
    passages = html(app).split('<p class="pl-text')[1:]
    assert ["<mark" in passage.split("</p>")[0] for passage in passages] == [True, False, True]
    assert all(text[p.start : p.end] in text_of(html(app)) for p in explain(text, "mnb").passages)
    phrases = wording.phrases_by_set(as_on_the_page(text, "mnb")).values()
    assert len(app.get("button_group")) == sum(map(len, phrases))


def test_refusals_name_their_cause_and_keep_the_post(app):
    paste(app, "a " * 50_001)
    assert "100,000 characters" in app.error[0].value
    paste(app, RENT)
    app.slider(key="share").set_value((0, 0)).run()
    assert "fits in the largest share" in html(app)
    assert scores(app) == [wording.percent(explain(RENT).stress)]


def test_the_question_before_clearing_outlasts_a_redraw_until_it_is_answered(app):
    paste(app, RENT)
    app.text_area[0].set_value("my private notes").run()
    press(app, "Clear everything")
    press(app.run(), "Keep everything")
    assert "Keep everything" not in [button.label for button in app.run().button]
    assert app.text_area[0].value == "my private notes"


def test_clear_forgets_the_post_the_notes_and_the_settings(app):
    paste(app, MARKUP)
    app.slider(key="phrases").set_value(1)
    app.text_area[0].set_value("my private notes").run()
    press(app, "Clear everything")
    assert app.text_area[0].value == "my private notes"
    press(app, "Clear them too")
    left = repr(app.session_state.to_dict())
    assert ("landlord" in left, "private" in left, app.slider(key="phrases").value) == (
        False,
        False,
        PLAIN.constraints.max_phrases,
    )


def test_a_users_own_model_is_offered(monkeypatch):
    folder = str(ROOT / "tests/fixtures/models-v1/mnb")
    monkeypatch.setenv("PHRASELENS_MODELS", folder)
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()
    app.selectbox(key="model").set_value(folder)
    paste(app, text := "my boss is awful and so is the shift today " * 3)
    assert shows(app, as_on_the_page(text, folder))


@pytest.mark.parametrize("page", sorted(path.name for path in (ROOT / "pages").glob("*.py")))
def test_every_page_is_locked_where_a_login_is_needed_and_missing(page, monkeypatch):
    monkeypatch.setenv(access.LOGIN_REQUIRED, "1")
    app = AppTest.from_file(str(ROOT / "pages" / page), default_timeout=60).run()
    assert ([title.value for title in app.title], len(app.button)) == (["PhraseLens is locked"], 0)


def test_the_awkward_posts_appear_literally_and_never_as_markdown(app, shared):
    for case in json.loads((shared / "cases/posts.json").read_bytes()):
        if case["name"] not in ("blank", "long"):
            paste(app, case["text"])
            assert case["text"] in text_of(html(app))
            formatted = (*app.markdown, *app.caption, *app.info, *app.error)
            assert not any(case["text"][:9] in element.value for element in formatted)


@pytest.fixture
def quick(app):
    """With a count model."""
    return app.selectbox(key="model").set_value("mnb").run()


def test_a_note_goes_with_a_rewording_however_unlike_and_with_no_new_post_however_like(quick):
    paste(quick, "I can't sleep and I am so scared")
    quick.text_area[0].set_value("Ann: ring back").run()
    paste(quick, "Slept well, all calm today", after="Reword")
    assert quick.text_area[0].value == "Ann: ring back"
    assert previous(quick)
    paste(quick, "Slept well, all calm today")
    assert quick.text_area[0].value == ""
    assert not previous(quick)


def test_a_long_posts_scores_are_its_highest_and_the_one_that_was_on_screen(quick):
    paste(quick, text := f"{RENT} " * 3 + "\n\n" + f"{CALM} " * 12)
    before = scores(quick)
    paste(quick, text := text.replace(CALM, "Tea in the garden.", 1), after="Reword")
    assert scores(quick) == [wording.percent(explain(text, "mnb").stress)]
    assert previous(quick) == before
    quick.selectbox(key="model").set_value("mlp").run()
    assert not previous(quick)


def test_an_example_asks_before_it_replaces_what_was_pasted(quick):
    quick.text_area[0].set_value(RENT)
    press(quick, "Work")
    press(quick, "Keep my post")
    assert quick.text_area[0].value == RENT
    press(quick, "Work")
    press(quick, "Replace it")
    assert EXAMPLES["Work"] in text_of(html(quick))


@pytest.mark.parametrize(
    ("label", "kind"), [("Report", "html"), ("Table", "csv"), ("Data", "json")]
)
def test_a_download_holds_the_second_model_and_the_previous_wording_masked(quick, label, kind):
    quick.selectbox(key="rival").set_value("bnb")
    paste(quick, f"Zebra 0161 496 0000. {RENT}")
    press(paste(quick, RENT, after="Reword"), label)
    name, content = downloaded(quick)
    file = content.decode()
    assert name.endswith(kind)
    assert "bnb" in file
    assert "Zebra" in file
    assert "496" not in file.split("Zebra")[1][:90]
