"""Before an appointment: what to read, what has changed, and what to write down."""

import streamlit as st

from pages.widgets.history.choice import choose_origin, choose_person, people_from
from pages.widgets.history.dates import choose_dates
from pages.widgets.history.overview import draw_overview
from pages.widgets.history.person import draw_heading, draw_person
from pages.widgets.history.state import person_in_view, progress_bar, start_reading, stop_reading
from pages.widgets.shared.frame import frame

frame("Read a history", "What to read before an appointment, and what has changed since the last.")

with st.container(gap="xsmall"):
    top_row = st.container(horizontal=True, vertical_alignment="bottom")
    with top_row:
        origin = choose_origin()
    if not (cases := people_from(origin)):
        stop_reading()
        st.stop()
    with st.container():
        place = choose_person(cases, top_row)
    with top_row:
        choose_dates(cases[place])
    with st.container():
        jobs = start_reading(cases, place)
        unfinished = [job for job in jobs if not job.done]
        if len(cases) > 1:
            draw_overview(cases, jobs, place)
    person = person_in_view(cases[place], jobs[place])
    with st.container(horizontal=True, vertical_alignment="center"):
        draw_heading(person)
        still_reading = st.container(width=380) if unfinished else st.empty()
    draw_person(person)
    with still_reading:
        progress_bar(person.job, unfinished)
