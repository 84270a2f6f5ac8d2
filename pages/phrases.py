"""Explain a post: paste it, move the sliders, read the phrases."""

from functools import partial

import streamlit as st

from core.classifiers.load import load_model
from core.errors import InputError
from core.phrases.explain import check_post
from core.reports.phrases import html as post_html
from core.reports.signs import html as signs_html
from core.signs.find import load_reader
from pages.widgets.phrases import result as phrase_result
from pages.widgets.phrases import settings as phrase_settings
from pages.widgets.phrases.examples import EXAMPLES
from pages.widgets.phrases.record import keep_a_record, other_posts
from pages.widgets.phrases.signs import show_read_first, signs_of
from pages.widgets.phrases.work import work_on
from pages.widgets.shared.frame import frame
from pages.widgets.shared.handoff import PostBox, set_post
from pages.widgets.shared.messages import stop_with
from pages.widgets.shared.session import held, workspace
from pages.widgets.shared.typed import text_box

frame("Explain a post", "See what a post says, and which phrases give it its score.")

box = held(PostBox)
text = box.text
text_box(
    "Post",
    "post",
    text,
    partial(setattr, box, "text"),
    height=130,
    placeholder="Paste a post here. It is not stored, and goes to no outside service.",
    label_visibility="collapsed",
)
with st.container(horizontal=True, vertical_alignment="center"):
    st.button("Explain", type="primary")
    st.caption("or try an invented, model-written post:", width="content")
    for title, example in EXAMPLES.items():
        st.button(title, on_click=set_post, args=(example,))

try:
    with st.container():
        if text.strip():
            show_read_first(signs_of(text))
    with st.sidebar:
        name, contexts_slot = phrase_settings.choose_model(), st.container()
        settings = phrase_settings.choose_settings()
    if text.strip():
        check_post(text)
        sheet = workspace().open_post(text)
    else:
        st.html(post_html.introduction())
        other_posts(text)
    # Last, so that the page is drawn first and the model is ready by the time a post is pasted.
    with contexts_slot:
        with st.spinner("Loading the model…"):
            model = load_model(name)
            load_reader()
        model = phrase_settings.choose_contexts(model)
    if not text.strip():
        st.stop()

    work = work_on(sheet)
    with st.spinner("Reading the post…"):
        explainer = work.explainer(model)
    passage = phrase_result.choose_passage(explainer, work.rewording)
    result = work.result(explainer, settings, passage)
except InputError as error:
    stop_with(error)

st.html(signs_html.the_rest(result.signs))
with st.container():
    if result.readable:
        phrase_result.show_scores(result, work.rewording, work.stress_before(model, result))
    for note in result.notes:
        st.info(note)
with st.container():
    phrase_result.show_phrases(result)
    if result.stressed:
        exact = result.settings.search == "exact"
        phrase_result.show_search(result, result if exact else explainer.best_possible(result))
keep_a_record(sheet, result)
other_posts(text)
