"""Read a person's posts, the most telling first."""

import streamlit as st

from pages.widgets.ranking.choice import choose_kind, choose_person, choose_ranker, source_of
from pages.widgets.ranking.person import draw_person
from pages.widgets.ranking.state import case_of, ranked
from pages.widgets.shared.frame import frame

frame(
    "Read a history",
    "See which of a person's posts the model paid most attention to, and read those first.",
)

top_row = st.container(horizontal=True, gap="medium")
with top_row:
    kind = choose_kind()
    model = choose_ranker()
if source := source_of(kind):
    rankings = ranked(source, model)
    person = choose_person(source, rankings, top_row)
    if ranking := rankings[person]:
        draw_person(ranking, case_of(source, person))
    else:
        st.info("This person has no posts that could be read, so there is no score.")
