"""Read a person's posts, the most telling first."""

import streamlit as st

from pages.widgets.ranking.choice import choose_origin, choose_person, choose_ranker, people_from
from pages.widgets.ranking.person import draw_person
from pages.widgets.ranking.record import keep_a_record
from pages.widgets.ranking.state import View, ranked
from pages.widgets.shared.frame import frame

frame(
    "Read a history",
    "See which of a person's posts the model paid most attention to, and read those first.",
)

top_row = st.container(horizontal=True, gap="medium")
with top_row:
    origin = choose_origin()
    model = choose_ranker()
if cases := people_from(origin):
    rankings = ranked(cases, model)
    with st.container():
        person = choose_person(cases, rankings, top_row)
    if ranking := rankings[person]:
        draw_person(View(cases[person], ranking))
    else:
        st.info("This person has no posts that could be read, so there is no score.")
        if cases[person].has_work:
            keep_a_record(cases[person], None)
