"""Drawing a post's result."""

import streamlit as st

from core.phrases.explain import Explainer
from core.phrases.result import STRESSED, Result
from core.phrases.rewording import Rewording
from core.reports.phrases import html as post_html
from core.reports.phrases import wording
from core.reports.phrases.changes import changes_html
from core.reports.shared.escaping import visible
from pages.widgets.phrases.settings import KEPT, apply
from pages.widgets.shared.session import fresh_key
from pages.widgets.shared.tables import table

PROPOSED_ALPHA = 0.5
"""The highest α tried at which phrases of held-out training posts were, to 1%, all stressed."""


def choose_passage(explainer: Explainer, rewording: Rewording | None) -> int:
    """The most stressed passage, or of those just reworded, until the reader picks another."""
    if len(explainer.passages) == 1:
        return 0

    def title(index: int) -> str:
        passage = explainer.passages[index]
        opening = " ".join(explainer.text[passage.start : passage.end].split()[:10])[:80]
        score = f"stress {wording.percent(passage.stress)}" if passage.readable else "no score"
        score = explainer.model.label.say(score)
        return f"{index + 1}. {score}{', reworded' * (index in changed)}: {visible(opening)}…"

    passages = dict(enumerate(explainer.passages))
    changed = [index for index, each in passages.items() if rewording and rewording.changed(each)]
    first = max(changed or passages, key=lambda i: (passages[i].readable, passages[i].stress))
    key = fresh_key(f"passage-{hash((explainer.text, rewording, explainer.model.checksum))}")
    return st.selectbox("Passage", list(passages), first, title, key=key, persist_state="session")


def show_scores(result: Result, rewording: Rewording | None, before: float | None) -> None:
    """The stress beside that of the previous wording, and the context probabilities."""
    stress, context = st.columns(2, border=True)
    name = result.label.say("Stress score")
    with stress:
        with st.container(horizontal=True):
            if before is None:
                st.metric(name, wording.percent(result.stress))
            else:
                change = f"{100 * (result.stress - before):+z.1f} points"
                st.metric(name, wording.percent(result.stress), change, "off")
                st.metric("Previous wording", wording.percent(before))
        st.caption(wording.label_meaning(result))
        if rewording:
            with st.expander("What changed", type="compact"):
                st.html(changes_html(rewording.before, rewording.after))
    with context:
        st.html(
            '<p style="font-size:0.875rem;margin-bottom:0.4rem">Which situation it resembles</p>'
            + post_html.context_bars(result.context)
        )
        if result.context_set == "subreddits":
            st.caption("Every post is forced into one of the paper's three forums.")


def show_phrases(result: Result) -> None:
    """The highlights. Where the model finds no stress they are hidden, and muted on request."""
    shown = wording.evidence(result)
    if result.readable and not result.stressed and wording.explanations(result):
        anyway = st.toggle(
            result.label.say("Show what the search picks anyway (not evidence of stress)")
        )
        shown = wording.explanations(result) if anyway else {}
    if not shown:
        st.html(f'<div class="pl-card">{post_html.highlighted(result, {})}</div>')
        return
    layouts = {"Side by side": post_html.side_by_side, "Overlaid": post_html.overlaid}
    with st.container(horizontal=True, vertical_alignment="center"):
        layout = st.radio(
            "Layout", layouts, horizontal=True, label_visibility="collapsed", key="layout", **KEPT
        )
        calm = any(p.stress < STRESSED for found in shown.values() for p in found.phrases)
        if calm and result.stressed and result.settings.alpha > PROPOSED_ALPHA:
            st.space("stretch")
            st.button(
                result.label.say(f"Favour stressed phrases (α = {PROPOSED_ALPHA:g})"),
                on_click=apply,
                args=({"alpha": PROPOSED_ALPHA},),
                help=result.label.say(
                    "A phrase below does not read as stressed on its own. With a high α, the "
                    "search cares more about the situation than about stress."
                ),
            )
    st.html(layouts[layout](result, shown))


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
