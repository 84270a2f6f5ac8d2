"""The view to turn towards the patient: their chosen words, one at a time, and nothing else."""

import re
from functools import partial

import streamlit as st

from core.caseload.case import Case
from core.reports.review.note import passage
from core.reports.shared.pieces import pieces
from core.review import answers
from core.review.work import Item
from core.wording import date_text
from pages.widgets.history.state import Person, page_state, save, start_reading
from pages.widgets.shared.controls import choose, paged
from pages.widgets.shared.messages import markup
from pages.widgets.shared.session import workspace

QUOTATION = """<div class="pl-turned"><p>{{ when }}</p><blockquote dir="auto">
{%- for piece in pieces %}
{%- if piece.kinds %}<b>{{ piece.text }}</b>{% else %}{{ piece.text }}{% endif %}
{%- endfor %}</blockquote>{% for question in questions %}<p>{{ question }}</p>{% endfor %}</div>"""
NO_ANSWER = "Not answered"


def turn_button(person: Person) -> None:
    st.button(
        "Show them their words",
        on_click=partial(setattr, page_state(), "turned_to", person.case.id),
        disabled=not (person.case.items() and person.task.done),
        help="Hides everything but the posts in the note, so that you can turn the screen round.",
    )


def turned_to() -> Case | None:
    """The person towards whom the screen is turned, if any."""
    space, wanted = workspace(), page_state().turned_to
    return next((c for c in (*space.cases.values(), *space.demos.values()) if c.id == wanted), None)


def draw_patient_view(case: Case) -> None:
    with st.container(key="patient"):
        save()
        st.header("Your words", anchor=False)
        person = Person(case, *start_reading([case]))
        paged(case.items(), f"turned-{case.id}", lambda pair: _quotation(person, *pair), size=1)
        st.space("large")
        back = partial(setattr, page_state(), "turned_to", None)
        st.button("Back to the clinician's view", type="tertiary", on_click=back)


def _quotation(person: Person, place: int, item: Item) -> None:
    case, post, name = person.case, person.reading.posts[place], person.case.ids[place]
    text = passage(post, item)
    chosen = [m.span() for q in item.quotes if q != text for m in re.finditer(re.escape(q), text)]
    markup(
        QUOTATION,
        when=f"You wrote this on {date_text(post.date)}:" if post.date else "You wrote:",
        pieces=pieces(text, {"chosen": chosen}),
        questions=answers.questions(post, item),
    )

    def store(answer: str) -> None:
        answers.withdraw_answer(work := case.on(name))
        if work.item and answer != NO_ANSWER and name in case.ids:
            answers.give_answer(work, person.reading.posts[case.ids.index(name)], answer)

    options = [*answers.ANSWERS, NO_ANSWER]
    answer = item.answer if item.answer in options else NO_ANSWER
    key = f"answer-{case.id}-{len(case.appointments)}-{name}"
    choose("How did you mean it?", key, options, answer, store, st.radio)
