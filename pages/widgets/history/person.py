"""One person: whose posts these are, and then the ways to look at them."""

import streamlit as st

from core.reports.review import html, wording
from core.reports.shared.escaping import escape
from pages.widgets.history.correct import correction_dialog
from pages.widgets.history.note import draw_note
from pages.widgets.history.over_time import draw_over_time
from pages.widgets.history.ranking import draw_ranking
from pages.widgets.history.reading import draw_reading_list
from pages.widgets.history.search import draw_search
from pages.widgets.history.signs import draw_signs
from pages.widgets.history.state import Person
from pages.widgets.shared.tabs import draw_tabs

LAYOUT = """
h2.pl-part { font-size: 1.1rem; font-weight: 600; margin: 0; padding: 0 0 .1rem; }
.pl-who { margin: 0; overflow-wrap: anywhere; } .pl-who span { opacity: .82; font-size: .9rem; }
[class*="st-key-card-"] { padding: .7rem 1rem .4rem; }
[class*="st-key-card-"] :is(button, label) p { font-size: .875rem; }
[class*="st-key-card-urgent"] { border-left: .3rem solid #c2410c; }
[class*="st-key-card-sign"] { border: 0; padding: 0; }
.st-key-told [data-testid="stText"] * { font-size: .875rem; }
.pl-why.pl-weight { margin: 0; text-align: right; white-space: nowrap; }
:is(.st-key-everyone, [class*="st-key-box-"]) summary { opacity: 1; color: inherit; }
"""


def draw_heading(person: Person) -> None:
    counts = " · ".join(wording.coverage(person.reading))
    st.html(
        f'<style>{html.STYLE}{LAYOUT}</style><p class="pl-who">'
        f"<strong>{escape(person.reading.person)}</strong> <span>· {escape(counts)}</span></p>"
    )


def draw_person(person: Person) -> None:
    draw_tabs(
        "review_view",
        {
            "Reading list": lambda: draw_reading_list(person),
            "Signs": lambda: draw_signs(person),
            "Over time": lambda: draw_over_time(person),
            "Search": lambda: draw_search(person),
            "Note and save": lambda: draw_note(person),
            "Attention ranking": lambda: draw_ranking(person.case, person.job),
        },
    )
    correction_dialog(person)
