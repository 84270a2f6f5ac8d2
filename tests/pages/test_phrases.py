import json
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.phrases.constraints import READABLE, Constraints
from core.phrases.drivers import find_drivers
from core.phrases.explain import explain
from core.phrases.span_scores import SpanScores
from core.reports.phrases import html as post_html
from core.reports.phrases import wording
from core.serving import access
from pages.widgets.phrases.examples import EXAMPLES
from tests.markup import text_of
from tests.pages.steps import paste, press
from tests.samples import CALM, MARKUP, RENT, as_on_the_page

ROOT = Path(__file__).parents[2]


@pytest.fixture
def app():
    return AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()


def html(app):
    return "".join(element.proto.body for element in app.get("html"))


def shows(app, result):
    return post_html.overlaid(result) in html(app)


def view(app, name):
    app.radio(key="view").set_value(name).run()
    assert not app.exception


def test_an_empty_page_says_what_to_do_and_gives_no_score(app):
    paste(app, " \n\t ")
    assert ("Paste a post and press Explain" in html(app), len(app.metric)) == (True, 0)
    press(app, "Rent")
    assert shows(app, as_on_the_page(EXAMPLES["Rent"]))


def test_the_highlights_follow_every_control(app):
    paste(app, RENT)
    assert shows(app, as_on_the_page(RENT))
    assert any("reached the best possible" in caption.value for caption in app.caption)
    app.selectbox(key="model").set_value("mlp")
    app.slider(key="phrases").set_value(2)
    app.select_slider(key="length").set_value((3, 14))
    app.slider(key="share").set_value((10, 30))
    app.select_slider(key="alpha").set_value(1.0)
    app.selectbox(key="search").set_value("paper")
    app.selectbox(key="boundaries").set_value("words").run()
    assert shows(app, explain(RENT, "mlp", Constraints(2, 3, 0.1, 0.3, "words", 14), 1, "paper"))
    assert any("fell short" in caption.value for caption in app.caption)
    press(app, "Reset")
    assert shows(app, as_on_the_page(RENT, "mlp"))
    press(app, "Paper's settings")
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
    for longest in (25, 10, 14):
        app.select_slider(key="length").set_value((4, longest)).run()
    assert 0 < before < len(scored) == len(set(scored))


def test_areas_of_life_name_what_the_phrases_are_about(app):
    press(app, "Work")
    assert "about <strong>work" in html(app)


def test_rewording_shows_the_new_score_beside_the_previous_one(app):
    paste(app, RENT)
    (before,) = app.metric
    paste(app, RENT.replace("so scared", "fine"), after="Reword")
    app.slider(key="phrases").set_value(1).run()
    assert (app.metric[1].label, app.metric[1].value) == ("Previous wording", before.value)
    assert "<del>so scared.</del> <ins>fine.</ins>" in html(app)


def test_a_calm_post_shows_phrases_only_on_request_and_muted(app):
    paste(app, CALM)
    assert ("does not find" in app.info[0].value, "<mark" in html(app)) == (True, False)
    app.toggle[0].set_value(True).run()
    assert 'class="pl-text pl-muted"' in html(app)


@pytest.mark.parametrize(
    "text", ["Мне очень тяжело, я не сплю уже неделю.", "我最近压力很大，睡不着觉。"]
)
def test_another_language_gets_no_score_and_no_advice_on_the_sliders(app, text):
    paste(app, text)
    assert (["almost none" in note.value for note in app.info], len(app.metric)) == ([True], 0)


def test_a_tweet_gets_phrases_and_is_told_what_gave_way(app):
    paste(app, "I am so scared and hopeless")
    assert "</mark>" in html(app).split('class="pl-text"')[1]
    assert any("has 6 words, so phrases may" in note.value for note in app.info)
    paste(app, "Terrified!")
    assert wording.SAME_WORDS in html(app)


def test_the_papers_alpha_is_one_click_away_and_back(app):
    paste(app, RENT)
    press(app, "Favour the situation")
    assert shows(app, as_on_the_page(RENT, alpha=10))
    press(app, "Favour stressed phrases")
    assert app.select_slider(key="alpha").value == READABLE.alpha


def test_two_models_read_one_post_in_any_view(app):
    app.selectbox(key="model").set_value("mlp")
    app.selectbox(key="rival").set_value("mnb")
    paste(app, RENT)
    results = [as_on_the_page(RENT, name) for name in ("mlp", "mnb")]
    assert [metric.value for metric in app.metric] == [wording.percent(r.stress) for r in results]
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


def test_refusals_name_their_cause_and_keep_the_post(app):
    paste(app, "a " * 50_001)
    assert "100,000 characters" in app.error[0].value
    paste(app, RENT)
    app.slider(key="share").set_value((0, 0)).run()
    assert "would work with a largest share of" in app.info[0].value
    assert app.metric[0].value == wording.percent(explain(RENT).stress)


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
        READABLE.constraints.max_phrases,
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
    assert "Previous wording" in [metric.label for metric in quick.metric]
    paste(quick, "Slept well, all calm today")
    assert quick.text_area[0].value == ""
    assert "Previous wording" not in [metric.label for metric in quick.metric]


def test_a_long_posts_scores_are_its_highest_and_the_one_that_was_on_screen(quick):
    paste(quick, text := f"{RENT} " * 3 + "\n\n" + f"{CALM} " * 12)
    before = quick.metric[0].value
    paste(quick, text := text.replace(CALM, "Tea in the garden.", 1), after="Reword")
    assert quick.metric[0].value == wording.percent(explain(text, "mnb").stress)
    assert quick.metric[1].value == before
    quick.selectbox(key="model").set_value("mlp").run()
    assert len(quick.metric) == 1


def test_an_example_asks_before_it_replaces_what_was_pasted(quick):
    quick.text_area[0].set_value(RENT)
    press(quick, "Work")
    press(quick, "Keep my post")
    assert quick.text_area[0].value == RENT
    press(quick, "Work")
    press(quick, "Replace it")
    assert EXAMPLES["Work"] in text_of(html(quick))
