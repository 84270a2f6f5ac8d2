"""The two layouts under the paste box: one model's reading, or two side by side."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from core.classifiers.classifier import Classifier
from core.phrases.constraints import DRIVER_SHARE, Settings
from core.phrases.result import Result
from core.reports.phrases import wording
from core.reports.signs import html as signs_html
from pages.widgets.phrases import result as parts
from pages.widgets.phrases.work import Work
from pages.widgets.shared.messages import literal


def one_model(work: Work, model: Classifier, settings: Settings) -> Result:
    """The highlighted post comes first, with the score and the signs beside it."""
    with st.spinner("Reading the post…"):
        explainer = work.explainer(model)
    main, aside = st.columns([7, 3], gap="medium")
    with main, st.container(gap="xsmall"):
        view = parts.choose_view()
        result = work.result(explainer, _for_view(settings, view))
        with st.container():
            if not result.stressed:
                parts.show_notes(result)
        parts.show_phrases(result, view)
        if result.stressed and view != parts.DRIVERS:
            parts.offer_alpha(result)
            exact = settings.search == "exact"
            parts.show_search(result, result if exact else explainer.best_possible(result))
    with aside, st.container(key="aside"):
        if result.readable:
            with st.container(border=True):
                previous = work.sheet.previous
                parts.show_stress(result, previous.scores.get(model.checksum) if previous else None)
                if previous:
                    parts.show_changes(previous.text, work.text)
                if result.stressed:
                    parts.show_notes(result)
                parts.show_situation(result)
        st.html(signs_html.the_rest(result.signs))
    return result


def two_models(work: Work, models: Sequence[tuple[str, Classifier]], settings: Settings) -> Result:
    """Each with its title. The first one's result is returned."""
    with st.spinner("Reading the post…"):
        explainers = [work.explainer(model) for _, model in models]
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            view = parts.choose_view()
        results = [work.result(each, _for_view(settings, view)) for each in explainers]
    for place, column in enumerate(st.columns(2, gap="medium")):
        with column:
            result = results[place]
            with st.container(horizontal=True, vertical_alignment="center"):
                st.subheader(literal(models[place][0]), anchor=False)
                if result.readable:
                    st.metric(*parts.score_of(result), width="content")
            parts.show_notes(result)
            parts.show_phrases(result, view, key=str(place + 1))
            if result.readable:
                st.caption(wording.label_meaning(result))
                parts.show_situation(result)
    st.html(signs_html.the_rest(results[0].signs))
    st.caption("The record below is of the model on the left.")
    return results[0]


def _for_view(settings: Settings, view: str) -> Settings:
    """The drivers cost a search of their own, so they are found only when they are in view."""
    return replace(settings, drivers=DRIVER_SHARE if view == parts.DRIVERS else None)
