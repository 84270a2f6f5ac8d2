"""Explain a post: paste it, move the sliders, read the phrases."""

import streamlit as st

from core.classifiers.load import load_model
from core.errors import InputError
from core.phrases.sheet import Sheets
from core.reports.phrases import html as post_html
from core.signs.find import load_reader
from pages.widgets.phrases import settings as phrase_settings
from pages.widgets.phrases.box import paste_box, post_buttons
from pages.widgets.phrases.record import keep_a_record, other_posts
from pages.widgets.phrases.signs import show_read_first, signs_of
from pages.widgets.phrases.views import one_model, two_models
from pages.widgets.phrases.work import work_on
from pages.widgets.shared.frame import frame
from pages.widgets.shared.messages import stop_with
from pages.widgets.shared.session import held

frame("Explain a post", "See what a post says, and which phrases give it its score.")

sheets = held(Sheets)
with st.container():
    paste_box(sheets)
sheet = sheets.open

try:
    with st.container():
        if sheet:
            with st.container(horizontal=True):
                post_buttons(sheets)
            show_read_first(signs_of(sheet.text))
    with st.sidebar:
        name, contexts_slot = phrase_settings.choose_model(), st.container()
        rival, label = phrase_settings.choose_rival(name), phrase_settings.model_label(name)
        settings = phrase_settings.choose_settings(label)
    if not sheet:
        st.html(post_html.introduction(label))
        other_posts(sheets)
    # Last, so that the page is drawn first and the model is ready by the time a post is pasted.
    with contexts_slot:
        with st.spinner("Loading the model…"):
            model = load_model(name)
            load_reader()
        model = phrase_settings.choose_contexts(model)
    if not sheet:
        st.stop()

    work = work_on(sheet)
    if rival:
        other = load_model(rival)
        other = other.using(model.context_set if model.context_set in other.context_sets else None)
        titles = map(phrase_settings.model_title, (name, rival))
        result = two_models(work, list(zip(titles, (model, other), strict=True)), settings)
    else:
        result = one_model(work, model, settings)
except InputError as error:
    stop_with(error)

keep_a_record(sheet, result)
other_posts(sheets)
