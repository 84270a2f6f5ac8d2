"""Before an appointment: what to read, what has changed, and what to write down."""

import streamlit as st

from pages.widgets.history import people
from pages.widgets.history.adding import draw_paste, draw_upload
from pages.widgets.history.keeping import caseload_menu, draw_unlock, locked
from pages.widgets.history.patient import draw_patient_view, turned_to
from pages.widgets.history.people import choose_dates
from pages.widgets.history.person import STYLE, draw_heading, draw_person
from pages.widgets.history.state import (
    DEMO,
    PASTE,
    PEOPLE,
    UPLOAD,
    Person,
    progress_bar,
    save,
    start_reading,
)
from pages.widgets.shared.frame import frame
from pages.widgets.shared.session import workspace

PURPOSE = "What to read before an appointment, and what has changed since the last."

with frame("Read a history", PURPOSE):
    caseload_menu()
st.html(STYLE)
if turned := turned_to():
    draw_patient_view(turned)
    st.stop()

with st.container(gap="xsmall"):
    saving = st.empty()
    with saving:
        save()
    space, case = workspace(), None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        screen = people.choose_screen(PEOPLE if space.store or space.cases or locked() else DEMO)
        if screen == DEMO:
            case = people.choose_demo()
        elif screen == PEOPLE:
            case = people.choose_person(space.people())
        if case:
            choose_dates(case)
    with st.container():
        cases = [*([case] if case else []), *(c for c in space.cases.values() if c is not case)]
        tasks = start_reading(cases)
        unfinished = [task for task in tasks if not task.done]
        everyone = list(map(Person, cases, tasks))
        for each in everyone:
            each.case.reading(each.task.pipeline)  # their summaries come from it
    with st.container(horizontal=True, vertical_alignment="center"):
        if case:
            draw_heading(everyone[0])
        still_reading = st.container(width=380) if unfinished else st.empty()
        if case and screen == PEOPLE:
            people.add_button(case)
    with st.container():
        if case:
            draw_person(everyone[0])
        elif screen == UPLOAD:
            draw_upload()
        elif screen == PASTE:
            draw_paste()
        else:
            if shut := locked():
                draw_unlock()
            if space.cases or not shut:
                people.draw_people(space.people())
    with saving:
        save()
    with still_reading:
        progress_bar(tasks[0] if case else None, unfinished)
