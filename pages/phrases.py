"""Explain a post: paste it, move the sliders, read the phrases."""

from dataclasses import replace

import streamlit as st

from core.classifiers.load import load_model
from core.phrases.constraints import DRIVER_SHARE
from core.phrases.sheet import Sheets
from core.reports.phrases.html import POST, SIGNS
from core.signs.find import load_reader
from pages.widgets.phrases.box import paste_box, post_buttons
from pages.widgets.phrases.record import keep_a_record, other_posts
from pages.widgets.phrases.result import choose_drivers, show_details, show_result, work_on
from pages.widgets.phrases.settings import choose_contexts, sidebar
from pages.widgets.shared.frame import frame
from pages.widgets.shared.session import held, workspace

frame("Explain a post", "See what a post says, and which phrases give it its score.")

sheets = held(Sheets)
sheets.keep_to(workspace().at_hand())
with st.container(gap="xsmall"):
    paste_box(sheets)
    if sheet := sheets.open:
        with st.container(horizontal=True, vertical_alignment="center"):
            post_buttons(sheets)
            drivers = choose_drivers()
    main = st.container(gap="xsmall")

if sheet:
    with main:  # before any setting is looked at, so that none can hide the urgent signs
        work = work_on(sheet)
        if urgent := SIGNS.read_first(work.signs):
            st.html(urgent)
chosen = sidebar()
if not sheet:
    st.html(POST.introduction(chosen.label))
    other_posts(sheets)
# Last, so that the page is drawn first and the model is ready by the time a post is pasted.
with chosen.contexts_slot:
    with st.spinner("Loading the model…"):
        model = load_model(chosen.model)
        load_reader()
    model = choose_contexts(model)
if not sheet:
    st.stop()

# The drivers cost a search of their own, so they are found only when they are in view.
settings = replace(chosen.settings, drivers=DRIVER_SHARE if drivers else None)
rival = None
with main:
    result = show_result(work, model, settings, chosen.model if chosen.rival else None)
    if chosen.rival:
        other = load_model(chosen.rival)
        shared = model.context_set if model.context_set in other.context_sets else None
        rival = show_result(work, other.using(shared), settings, chosen.rival)

if sheet.previous:
    with st.expander("What changed from the previous wording"):
        st.html(POST.changes(sheet.previous.text, sheet.text))
keep_a_record(sheet, result, rival)
show_details(work.explainer(model), result)
other_posts(sheets)
