"""Drawing a post's result."""

import streamlit as st

from core.phrases.result import Result
from core.reports.phrases import html as post_html
from core.reports.phrases import wording
from core.reports.phrases.changes import changes_html
from pages.widgets.phrases.settings import PAPER, USUAL, apply
from pages.widgets.shared.tables import table

LAYOUTS = {"Overlaid": post_html.overlaid, "Side by side": post_html.side_by_side}
DRIVERS = wording.TITLES["drivers"]
VIEWS = (*LAYOUTS, DRIVERS)
SITUATIONS_SHOWN = 3


def choose_view() -> str:
    """How the phrases are drawn, and which."""
    return st.radio(
        "View",
        VIEWS,
        horizontal=True,
        label_visibility="collapsed",
        key="view",
        persist_state="session",
    )


def score_of(result: Result) -> tuple[str, str]:
    """The score's name and its value, in words."""
    return f"{result.label.say('Stress')} score", wording.percent(result.stress)


def show_stress(result: Result, before: float | None = None) -> None:
    """The score, beside that of the previous wording."""
    title, score = score_of(result)
    with st.container(horizontal=True):
        if before is None:
            st.metric(title, score)
        else:
            st.metric(title, score, f"{100 * (result.stress - before):+z.1f} points", "off")
            st.metric("Previous wording", wording.percent(before))
    st.caption(wording.label_meaning(result))


def show_situation(result: Result) -> None:
    """The likeliest contexts."""
    unclear = wording.has_situations(result) and not wording.clear_context(result.context)
    title = "No clear situation. The nearest:" if unclear else "Which situation it resembles"
    st.html(
        f'<p style="font-size:0.875rem;margin-bottom:0.4rem">{title}</p>'
        + post_html.context_bars(result.context, SITUATIONS_SHOWN)
    )
    if result.context_set == "subreddits":
        st.caption("Every post is forced into one of the paper's three forums.")


def show_changes(before: str, after: str) -> None:
    with st.expander("What changed", type="compact"):
        st.html(changes_html(before, after))


def show_notes(result: Result) -> None:
    for note in result.notes:
        st.info(note)


def show_phrases(result: Result, view: str, key: str = "first") -> None:
    """The whole post. Where the model finds no stress, highlights are hidden, or muted."""
    if view == DRIVERS:
        st.html(post_html.drivers(result))
        return
    post, pick = st.container(), wording.evidence
    if result.readable and not result.stressed and wording.explanations(result):
        label = result.label.say("Show what the search picks anyway (not evidence of stress)")
        pick = wording.explanations if st.toggle(label, key=f"anyway-{key}") else pick
    post.html(LAYOUTS[view](result, pick))


def offer_alpha(result: Result) -> None:
    """One click between stressed phrases and the paper's α."""
    if len(wording.evidence(result)) < 2:
        return
    if result.settings.alpha <= USUAL["alpha"]:
        label, alpha = "Favour the situation (the paper's α = {:g})", PAPER["alpha"]
    else:
        label, alpha = result.label.say("Favour stressed phrases (α = {:g})"), USUAL["alpha"]
    st.button(
        label.format(alpha),
        on_click=apply,
        args=({"alpha": alpha},),
        help=result.label.say(
            "With a high α, the search cares more about the situation than about stress, so a "
            "phrase may not read as stressed on its own."
        ),
    )


def show_search(result: Result, best: Result | None) -> None:
    """Whether the search reached the optimum, with the numbers below."""
    found = wording.explanations(result)
    if not found:
        return
    optimal = wording.explanations(best) if best else {}
    gap = max((optimal[kind].reward - found[kind].reward for kind in optimal), default=None)
    if gap is None:
        st.caption("There are too many possible phrases to check quickly that these are the best.")
    elif gap < 1e-9:
        st.caption("The search reached the best possible phrases for these settings.")
    else:
        st.caption(f"The search fell short of the best possible reward by {gap:.2g}.")
    with st.expander("Details of the search"):
        table(
            (
                "Explanation",
                "Share",
                f"Mean {result.label.name}",
                "Mean entropy",
                "Reward",
                "Best possible",
            ),
            [
                (
                    wording.TERMS[kind].capitalize(),
                    f"{each.share:.0%}",
                    *(f"{value:.3f}" for value in (each.stress, each.entropy, each.reward)),
                    f"{optimal[kind].reward:.3f}" if optimal else "not checked",
                )
                for kind, each in found.items()
            ],
        )
        st.text(wording.describe_settings(result))
