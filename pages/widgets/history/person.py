"""One person: whose posts these are, and then the ways to look at them."""

from core.reports.review import wording
from pages.widgets.history.browsing import draw_over_time, draw_search, draw_signs
from pages.widgets.history.manage import draw_manage
from pages.widgets.history.note import draw_note
from pages.widgets.history.post import post_dialog
from pages.widgets.history.ranking import draw_ranking
from pages.widgets.history.reading import draw_reading_list
from pages.widgets.history.state import FIRST_TAB, TABS, Person
from pages.widgets.shared.controls import draw_tabs
from pages.widgets.shared.messages import markup

STYLE = """<style>
h2.pl-part { font-size: 1.1rem; font-weight: 600; margin: 0; padding: 0 0 .1rem; }
.pl-who { margin: 0; overflow-wrap: anywhere; } .pl-who span { opacity: .82; font-size: .9rem; }
.pl-item { overflow-wrap: anywhere; }
[data-testid="stElementContainer"]:has(.pl-item) { flex: 1 1 12rem; }
.pl-chart tbody td { cursor: pointer; }
[class*="st-key-card-"] { padding: .7rem 1rem .3rem; }
:is([class*="st-key-card-"], .st-key-changes) :is(button, label) p { font-size: .875rem; }
:is([class*="st-key-signs-"], .st-key-changes) button { min-height: 1.7rem; padding-block: 0; }
[class*="st-key-signs-"] { row-gap: 0; column-gap: 1.5rem; }
[class*="st-key-signs-"] button p { text-decoration: underline; text-underline-offset: .2em; }
[class*="st-key-card-urgent"] { border-left: .3rem solid #c2410c; }
[class*="st-key-card-unsure"] { border-style: dashed; }
[class*="st-key-card-sign"] { border: 0; padding: 0; }
.st-key-told [data-testid="stText"] * { font-size: .875rem; }
</style>"""


def draw_heading(person: Person) -> None:
    line = '<p class="pl-who"><strong>{{ name }}</strong> <span>· {{ counts }}</span></p>'
    markup(line, name=person.case.name, counts=" · ".join(wording.coverage(person.reading)))


def draw_person(person: Person) -> None:
    draw_tabs(
        TABS,
        {
            FIRST_TAB: lambda: draw_reading_list(person),
            "Signs": lambda: draw_signs(person),
            "Over time": lambda: draw_over_time(person),
            "Search": lambda: draw_search(person),
            "Note": lambda: draw_note(person),
            "Attention ranking": lambda: draw_ranking(person),
            "Manage": lambda: draw_manage(person.case),
        },
    )
    post_dialog(person)
