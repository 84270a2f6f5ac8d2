"""Before an appointment: what to read, what has changed, and what to write down."""

from functools import partial

import streamlit as st

from core.reports.review.wording import coverage
from pages.widgets.history import people, state
from pages.widgets.history.adding import draw_paste, draw_upload
from pages.widgets.history.browsing import draw_over_time, draw_search, draw_signs
from pages.widgets.history.keeping import caseload_menu, draw_unlock, locked
from pages.widgets.history.manage import draw_manage
from pages.widgets.history.note import draw_note
from pages.widgets.history.patient import draw_patient_view, turned_to
from pages.widgets.history.post import post_dialog
from pages.widgets.history.ranking import draw_ranking
from pages.widgets.history.reading import draw_reading_list
from pages.widgets.history.state import DEMO, PASTE, PEOPLE, UPLOAD, Person, save
from pages.widgets.shared.controls import draw_tabs
from pages.widgets.shared.frame import frame
from pages.widgets.shared.messages import markup
from pages.widgets.shared.session import workspace

PURPOSE = "What to read before an appointment, and what has changed since the last."
WHO = '<p class="pl-who"><strong>{{ name }}</strong> <span>· {{ counts | join(" · ") }}</span></p>'
TABS = {
    state.FIRST_TAB: draw_reading_list,
    "Signs": draw_signs,
    "Over time": draw_over_time,
    "Search": draw_search,
    "Note": draw_note,
    "Attention ranking": draw_ranking,
    "Manage": draw_manage,
}

with frame("Read a history", PURPOSE):
    caseload_menu()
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
            people.choose_dates(case)
    with st.container():
        cases = [*([case] if case else []), *(c for c in space.cases.values() if c is not case)]
        tasks = state.start_reading(cases)
        unfinished = [task for task in tasks if not task.done]
        everyone = list(map(Person, cases, tasks))
        for each in everyone:
            each.case.reading(each.task.pipeline)  # their summaries come from it
    with st.container(horizontal=True, vertical_alignment="center"):
        if case:
            markup(WHO, name=case.name, counts=coverage(everyone[0].reading))
        still_reading = st.container(width=380) if unfinished else st.empty()
        if case and screen == PEOPLE:
            people.add_button(case)
    with st.container():
        if case:
            draw_tabs(state.TABS, {tab: partial(draw, everyone[0]) for tab, draw in TABS.items()})
            post_dialog(everyone[0])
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
        state.progress_bar(tasks[0] if case else None, unfinished)
